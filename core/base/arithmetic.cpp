#include "core/base/arithmetic.h"

#include <algorithm>
#include <array>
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

/// A number, and what its unit is worth in the rule's, if it has one.
struct Term {
    double number = 0;
    std::optional<double> unit;
};

class SumReader {
public:
    SumReader(std::string_view text, const NumberRule& rule, double bareUnit)
        : rest_(text), rule_(rule), bareUnit_(bareUnit) {}

    Result<double> read() {
        const Term total = sum();
        if (!trimmed(rest_).empty()) {
            refuse(inQuotes(trimmed(rest_)) + " does not belong in the sum");
        }
        return problem_ ? fail(*problem_) : Result<double>(valueOf(total));
    }

private:
    double valueOf(const Term& term) const { return term.number * term.unit.value_or(bareUnit_); }

    void refuse(const std::string& cause) { problem_ = problem_.value_or(Error{cause}); }

    bool takes(char sign) {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    Term sum() {
        Term total = product();
        for (bool adds = takes('+'); adds || takes('-'); adds = takes('+')) {
            Term next = product();
            next.number *= adds ? 1 : -1;
            total =
                total.unit || next.unit ? Term{valueOf(total) + valueOf(next), 1} : Term{total.number + next.number};
        }
        return total;
    }

    /// A unit belongs to the whole product, so "1/2 in" is half an inch.
    Term product() {
        Term total = factor();
        for (bool times = takes('*'); times || takes('/'); times = takes('*')) {
            const Term next = factor();
            if (total.unit && next.unit) {
                refuse("only one of the numbers in a product may have a unit");
            } else if (!times && next.number == 0) {
                refuse("it divides by zero");
            }
            total = {times ? total.number * next.number : total.number / next.number,
                     total.unit ? total.unit : next.unit};
        }
        return total;
    }

    Term factor() {
        if (takes('-')) {
            const Term term = factor();
            return {-term.number, term.unit};
        }
        if (!takes('(')) {
            return operand();
        }
        const Term inner = sum();
        if (!takes(')')) {
            refuse("a bracket is not closed");
        }
        return inner;
    }

    Term operand() {
        // A slash before a letter is part of a unit, as in "L/min".
        static const std::regex shape(R"(((?:[\d.,_' ]|[eE][-+]?\d)+)((?:[^-+*/()]|/[^\d .(])*))");
        std::cmatch parts;
        if (!std::regex_search(rest_.data(), rest_.data() + rest_.size(), parts, shape,
                               std::regex_constants::match_continuous)) {
            refuse("a number is missing from the sum");
            return {};
        }
        rest_.remove_prefix(static_cast<std::size_t>(parts.length()));
        const NumberRule any{.most = 1e300, .unit = rule_.unit};
        const NumberRule whole{.most = 1e300, .whole = rule_.whole, .unit = rule_.unit};
        const std::string suffix(trimmed(parts.str(2)));
        const Result<double> grouped = parseNumber(parts.str(1), whole);
        const Result<double> number = grouped ? grouped : parseNumber(parts.str(1), any);
        const Result<double> unit = parseNumber("1 " + suffix, whole);
        if (!number || !unit) {
            refuse(number ? inQuotes(suffix) + " is not a unit that this field takes" : number.error().message);
            return {};
        }
        return {*number, suffix.empty() ? std::nullopt : std::optional(*unit)};
    }

    std::string_view rest_;
    NumberRule rule_;
    double bareUnit_;
    std::optional<Error> problem_;
};

} // namespace

Result<double> parseTyped(std::string_view text, const NumberRule& rule, const Notation& notation) {
    if (text.size() > longestSum) {
        return parseNumber(text, rule);
    }
    std::string typed(trimmed(text));
    if (notation.decimalComma && typed.find('.') == std::string::npos) {
        std::ranges::replace(typed, ',', '.');
    } else if (static const std::regex doubtful(R"([1-9]\d{0,2}\.\d{3}\D*)");
               notation.decimalComma && std::regex_match(typed, doubtful)) {
        return fail(
            inQuotes(typed) +
            " could have a decimal point or a thousands separator; write a decimal comma, or leave the point out");
    }
    typed = spelledOut(typed);
    static const std::regex isSum(R"([*()]|/ *[\d.(]|[^eE][-+])");
    const bool bare = !typed.empty() && typed.back() >= '0' && typed.back() <= '9';
    if (!std::regex_search(typed, isSum) && (notation.bareUnit == 1 || !bare)) {
        return parseNumber(typed, rule);
    }
    return SumReader(typed, rule, notation.bareUnit).read().and_then([&](double value) {
        return checkNumber(value, rule);
    });
}

} // namespace rackwright
