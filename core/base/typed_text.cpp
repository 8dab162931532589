#include "core/base/typed_text.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace rackwright {

std::string typedText(double value, const NumberRule& rule, const Notation& notation) {
    const ShownUnit unit = rule.shownIn(notation.units);
    std::string text = formatForField(withoutConversionNoise(unit.of(value), rule), {.unit = unit.name});
    if (rule.unit == "fraction") {
        text = formatForField(value * 100, {}) + "%";
    } else if (rule.whole) {
        text = formatReadably(value, rule);
    }
    std::ranges::replace(text, '.', notation.decimalComma ? ',' : '.');
    return text;
}

Result<double> readTyped(std::string_view text, const NumberRule& rule, const Notation& notation) {
    if (rule.unit != "fraction") {
        return parseTyped(text, rule, notation);
    }
    // "55%", "55" and "0.55" all give 0.55. Less than one per cent needs its sign.
    const bool hasSign = text.ends_with('%');
    const NumberRule percent{.least = rule.least * 100, .most = rule.most * 100, .unit = "%"};
    return parseTyped(text, {.least = -percent.most, .unit = percent.unit}, notation)
        .and_then([&](double typed) { return checkNumber(hasSign || typed >= 1 ? typed : typed * 100, percent); })
        .map([&](double figure) { return std::clamp(figure / 100, rule.least, rule.most); });
}

std::string typedText(std::string_view value, const Field& field, const Notation& notation) {
    const Result<double> number = parseNumber(value, {.least = -HUGE_VAL, .most = HUGE_VAL, .unit = field.rule.unit});
    return field.isNumeric() && number ? typedText(*number, field.rule, notation) : field.shown(value);
}

Result<std::string> readTyped(std::string_view text, const Field& field, const Notation& notation) {
    text = trimmed(text);
    if (text.empty()) {
        return "";
    }
    if (field.isNumeric()) {
        return readTyped(text, field.rule, notation).map([&](double value) {
            return formatBeyondDoubt(value, field.rule);
        });
    }
    const auto bare = [](std::string_view words) {
        std::string letters = lowered(words);
        std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '/'; });
        return letters;
    };
    std::vector<std::string_view> labels;
    for (const Choice& choice : field.choices) {
        labels.emplace_back(choice.label);
        if (bare(choice.label) == bare(text) || bare(choice.key) == bare(text)) {
            return choice.key;
        }
    }
    return field.checked(text).map_error(
        [&](const Error& error) { return labels.empty() ? error : unknownChoice(text, labels); });
}

} // namespace rackwright
