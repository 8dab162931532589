#include "core/base/arithmetic.h"

#include "core/base/format.h"

// Qt defines this on Windows, and muparser would take it to mean that it was built for wide strings.
#undef _UNICODE
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <regex>

namespace rackwright {
namespace {

constexpr std::size_t longestSum = 200;

/// Spells out the signs that people type, so that only ASCII operators and named units are left.
std::string spelledOut(std::string text) {
    static const std::array<std::pair<std::regex, const char*>, 16> spellings{{
        {std::regex("×"), "*"},
        {std::regex("÷"), "/"},
        {std::regex("−"), "-"},
        {std::regex(R"(″|”|''|")"), " in"},
        {std::regex(R"((′|’|')(?!\d{3}))"), " ft "},
        {std::regex(" ?⅛"), ".125"},
        {std::regex(" ?¼"), ".25"},
        {std::regex(" ?⅜"), ".375"},
        {std::regex(" ?½"), ".5"},
        {std::regex(" ?⅝"), ".625"},
        {std::regex(" ?¾"), ".75"},
        {std::regex(" ?⅞"), ".875"},
        {std::regex(R"(([\d.]+) *ft[ -]+(\d+) +(\d+/\d+) *(in)?)"), "($1 ft+$2 in+$3 in)"},
        {std::regex(R"(([\d.]+) *ft(?: +| *-)([\d.]+) *in)"), "($1 ft+$2 in)"},
        {std::regex(R"(([\d.]+) *ft +([\d.]+) *$)"), "($1 ft+$2 in)"},
        {std::regex(R"((\d+) +(\d+/\d+) *in)"), "($1 in+$2 in)"},
    }};
    for (const auto& [pattern, spelling] : spellings) {
        text = std::regex_replace(text, pattern, spelling);
    }
    return text;
}

/// Hands the sum to muparser, with each figure in the unit of a bare number. A unit becomes a factor, so "1/2 in" is
/// half an inch.
Result<double> sumOf(const std::string& text, const NumberRule& rule, double bareUnit) {
    // A slash before a letter is part of a unit, as in "L/min".
    static const std::regex token(R"(([-+*/() ])|((?:[\d.,_' ]|[eE][-+]?\d)+)((?:[^-+*/()]|/[^\d .(])*)|.+)");
    const NumberRule any{.most = 1e300, .unit = rule.unit};
    const NumberRule whole{.most = 1e300, .whole = rule.whole, .unit = rule.unit, .money = rule.money};
    std::string sum;
    for (auto part = std::sregex_iterator(text.begin(), text.end(), token); part != std::sregex_iterator(); ++part) {
        if ((*part)[1].matched) {
            sum += part->str();
            continue;
        }
        if (!(*part)[2].matched) {
            return fail(inQuotes(part->str()) + " does not belong in the sum");
        }
        const std::string suffix(trimmed(part->str(3)));
        const Result<double> grouped = parseNumber(part->str(2), whole);
        const Result<double> number = grouped ? grouped : parseNumber(part->str(2), any);
        const Result<double> unit = parseNumber("1 " + suffix, whole);
        if (!number || !unit) {
            return fail(number ? inQuotes(suffix) + " is not a unit that this field takes" : number.error().message);
        }
        sum += formatExact(*number) + (suffix.empty() ? "" : "*unit*" + formatExact(*unit / bareUnit));
    }
    try {
        double unit = 1;
        mu::Parser parser;
        parser.DefineVar("unit", &unit);
        parser.SetExpr(sum);
        const auto with = [&](double factor) {
            unit = factor;
            return parser.Eval();
        };
        if (!std::isfinite(with(1))) {
            return fail("it divides by zero");
        }
        // A sum of lengths grows in step with its units, and an area does not.
        if (std::abs(with(3) - 2 * with(2) + with(1)) > 1e-9 * (1 + std::abs(with(3)))) {
            return fail("only one of the numbers in a product may have a unit");
        }
        return with(1) * bareUnit;
    } catch (const mu::ParserError& error) {
        return fail(error.GetCode() == mu::ecMISSING_PARENS ? "a bracket is not closed"
                                                            : "a number is missing from the sum");
    }
}

/// Takes the currency's sign or code out of an amount, and says whether there was one. Another currency is refused.
Result<bool> takeCurrency(std::string& typed, const std::string& currency) {
    static const std::regex mark(R"(\$|€|£|\b[A-Za-z]{3}(?![A-Za-z]))");
    static const std::map<std::string, std::string> codes{{"$", "USD CAD AUD NZD SGD HKD"}, {"€", "EUR"}, {"£", "GBP"}};
    for (auto found = std::sregex_iterator(typed.begin(), typed.end(), mark); found != std::sregex_iterator();
         ++found) {
        const std::string meant = codes.contains(found->str()) ? codes.at(found->str()) : found->str();
        if (lowered(meant).find(lowered(currency)) == std::string::npos) {
            return fail(inQuotes(typed) + " is not an amount of " + currency + ", which is the currency of this field");
        }
    }
    const std::size_t length = typed.size();
    typed = trimmed(std::regex_replace(typed, mark, ""));
    return typed.size() != length;
}

/// A temperature scale has an offset, so its unit is that of the whole sum.
Result<double> temperatureOf(const std::string& typed, bool fahrenheit) {
    static const std::regex shape(R"((.*?) *(?:°)? *([CcFf]?))");
    std::smatch parts;
    std::regex_match(typed, parts, shape);
    const bool converts = parts.length(2) > 0 ? lowered(parts.str(2)) == "f" : fahrenheit;
    return sumOf(parts.str(1), {}, 1)
        .map([&](double value) { return converts ? (value - 32) / 1.8 : value; })
        .map_error([&](const Error&) { return Error{inQuotes(typed) + " is not a temperature"}; });
}

} // namespace

Result<double> parseTyped(std::string_view text, const NumberRule& rule, const Notation& notation) {
    if (text.size() > longestSum) {
        return parseNumber(text, rule);
    }
    std::string typed(trimmed(text));
    const Result<bool> signedAmount =
        rule.money || rule.unit == "USD" ? takeCurrency(typed, rule.unit == "USD" ? "USD" : notation.currency) : false;
    if (!signedAmount) {
        return fail(signedAmount.error());
    }
    if (notation.decimalComma && !rule.whole && typed.find('.') == std::string::npos) {
        std::ranges::replace(typed, ',', '.');
    } else if (static const std::regex doubtful(R"([1-9]\d{0,2}\.\d{3}\D*)");
               notation.decimalComma && std::regex_match(typed, doubtful)) {
        return fail(
            inQuotes(typed) +
            " could have a decimal point or a thousands separator; write a decimal comma, or leave the point out");
    } else if (static const std::regex grouping(R"(([1-9]\d{0,2}),(\d{3})(?![\d,]))");
               !notation.decimalComma && (notation.units.imperial || *signedAmount)) {
        // Nobody who writes "3,750 lb" or "$1,200" this way means a decimal comma.
        typed = std::regex_search(typed, grouping) ? std::regex_replace(typed, std::regex(R"(,(?=\d{3}(?!\d)))"), "")
                                                   : typed;
    }
    typed = spelledOut(typed);

    const auto checked = [&](double value) { return checkNumber(value, rule, notation.units); };
    if (rule.unit == "°C") {
        return temperatureOf(typed, notation.units.imperial).and_then(checked);
    }
    static const std::regex isSum(R"([*()]|/ *[\d.(]|[^eE][-+])");
    const double bareUnit = 1 / rule.shownIn(notation.units).factor;
    const bool bare = !typed.empty() && isDigit(typed.back());
    if (std::regex_search(typed, isSum) || (bareUnit != 1 && bare)) {
        return sumOf(typed, rule, bareUnit).and_then(checked);
    }
    NumberRule unbounded = rule;
    unbounded.least = -HUGE_VAL;
    unbounded.most = HUGE_VAL;
    return parseNumber(typed, unbounded).and_then(checked);
}

} // namespace rackwright
