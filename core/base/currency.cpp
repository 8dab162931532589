#include "core/base/currency.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

constexpr const char* unknownText = "Unknown";

/// Other currencies share their symbols, so they go by their codes.
std::string prefixOf(const std::string& code, double amount) {
    static const std::array locales{QLocale("en_US"), QLocale("en_IE"), QLocale("en_GB")};
    const auto own = std::ranges::find(locales, code, [](const QLocale& locale) {
        return locale.currencySymbol(QLocale::CurrencyIsoCode).toStdString();
    });
    return (amount < 0 ? "−" : "") + (own != locales.end() ? own->currencySymbol().toStdString() : code + "\u00A0");
}

} // namespace

std::optional<Money> moneyOf(Maybe wholeUnits) {
    constexpr double most = 1e14;
    return wholeUnits && std::abs(*wholeUnits) < most ? std::optional(money(*wholeUnits)) : std::nullopt;
}

Maybe amountOf(std::optional<Money> amount) {
    return amount ? Maybe(inWholeUnits(*amount)) : std::nullopt;
}

Result<std::string> parseCurrency(std::string_view text) {
    const QString code = QString::fromUtf8(trimmed(text)).toUpper();
    if (!code.contains(QRegularExpression("^[A-Z]{3}$"))) {
        return fail(inQuotes(text) + " is not a three-letter currency code, such as USD or EUR");
    }
    return code.toStdString();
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
    if (!wholeUnits) {
        return unknownText;
    }
    const double size = std::abs(*wholeUnits);
    int decimals = size >= 1000 ? 0 : 2;
    if (size > 0 && size < 1) {
        decimals = std::min(8, 2 - static_cast<int>(std::floor(std::log10(size))));
    }
    return prefixOf(code, *wholeUnits) + formatNumber(size, decimals);
}

} // namespace rackwright
