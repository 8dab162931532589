#include "core/base/currency.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rackwright::cost {
namespace {

constexpr const char* unknownText = "Unknown";

std::string prefixOf(const std::string& code, double amount) {
    const std::string sign = amount < 0 ? "−" : "";
    if (code == "USD") {
        return sign + "$";
    }
    if (code == "EUR") {
        return sign + "€";
    }
    return sign + (code == "GBP" ? "£" : code + "\u00A0");
}

} // namespace

std::optional<Money> moneyOf(double wholeUnits) {
    constexpr double most = 1e14;
    return std::abs(wholeUnits) < most ? std::optional(money(wholeUnits)) : std::nullopt;
}

double amountOf(std::optional<Money> amount) {
    return amount ? inWholeUnits(*amount) : unknown;
}

std::optional<double> known(double value) {
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Result<std::string> parseCurrency(std::string_view text) {
    std::string code = lowered(trimmed(text));
    if (code.size() != 3 || !std::ranges::all_of(code, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
        return fail(inQuotes(text) + " is not a three-letter currency code, such as USD or EUR");
    }
    std::ranges::transform(code, code.begin(), [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
    return code;
}

std::string Currency::exact(std::optional<Money> amount) const {
    return amount && amount->base % 100 == 0
               ? prefixOf(code, inWholeUnits(*amount)) + formatNumber(std::abs(inWholeUnits(*amount)))
               : withCents(amount);
}

std::string Currency::withCents(std::optional<Money> amount) const {
    return amount ? prefixOf(code, inWholeUnits(*amount)) + formatNumber(std::abs(inWholeUnits(*amount)), 2)
                  : unknownText;
}

std::string Currency::scaled(std::optional<Money> amount) const {
    return amount ? prefixOf(code, inWholeUnits(*amount)) + formatScaled(std::abs(inWholeUnits(*amount))) : unknownText;
}

std::string Currency::rate(std::optional<double> wholeUnits) const {
    if (!wholeUnits || !std::isfinite(*wholeUnits)) {
        return unknownText;
    }
    const double size = std::abs(*wholeUnits);
    int decimals = size >= 1000 ? 0 : 2;
    if (size > 0 && size < 1) {
        decimals = std::min(8, 2 - static_cast<int>(std::floor(std::log10(size))));
    }
    return prefixOf(code, *wholeUnits) + formatNumber(size, decimals);
}

} // namespace rackwright::cost
