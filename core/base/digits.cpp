#include "core/base/digits.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rackwright {
namespace {

/// Whether every `mark` is followed by exactly three digits.
bool groups(std::string_view number, char mark) {
    for (std::size_t at = number.find(mark); at != std::string_view::npos; at = number.find(mark, at + 1)) {
        if (at == 0 || std::min(number.find_first_not_of("0123456789", at + 1), number.size()) != at + 4) {
            return false;
        }
    }
    return !number.starts_with('0');
}

} // namespace

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    return status == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                             : std::nullopt;
}

std::optional<Digits> readDigits(std::string number) {
    for (const char mark : {' ', '\'', '_'}) {
        if (number.find(mark) != std::string::npos && !groups(number, mark)) {
            return std::nullopt;
        }
        std::erase(number, mark);
    }
    Digits figure;
    if (const std::size_t last = number.find_last_of(".,"); last != std::string::npos) {
        const char mark = number[last];
        const char other = mark == '.' ? ',' : '.';
        const auto named = [](char sign) { return sign == '.' ? DecimalMark::Point : DecimalMark::Comma; };
        const bool repeated = number.find(mark) != last;
        const bool mixed = number.find(other) != std::string::npos;
        if ((repeated && (mixed || !groups(number, mark))) || (mixed && !groups(number, other))) {
            return std::nullopt;
        }
        if (!repeated && !mixed && last <= 3 && groups(number, mark)) {
            figure.doubtfulMark = named(mark);
        } else {
            figure.provenMark = named(repeated ? other : mark);
        }
        std::erase(number, repeated ? mark : other);
        std::ranges::replace(number, ',', '.');
    }
    const std::optional<double> value = plainNumber(number);
    figure.value = value.value_or(0);
    return value ? std::optional(figure) : std::nullopt;
}

std::optional<int> takeNumber(std::string_view& text, int most) {
    text = trimmed(text);
    int number = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (status != std::errc() || number < 1 || number > most) {
        return std::nullopt;
    }
    text = trimmed(text.substr(static_cast<std::size_t>(end - text.data())));
    return number;
}

} // namespace rackwright
