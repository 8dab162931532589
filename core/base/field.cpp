#include "core/base/field.h"

#include "core/base/calendar.h"

namespace rackwright {
namespace {

Result<std::string> checkedChoice(std::string_view text, const Choices& choices) {
    std::vector<std::string_view> keys;
    for (const Choice& choice : choices) {
        if (normalisedKey(choice.key, '-') == normalisedKey(text, '-')) {
            return choice.key;
        }
        keys.emplace_back(choice.key);
    }
    return fail(unknownChoice(text, keys));
}

} // namespace

Result<std::string> Field::checked(std::string_view text) const {
    switch (type) {
    case FieldType::Number:
    case FieldType::Amount:
        return parseNumber(text, rule).map([&](double value) { return formatBeyondDoubt(value, rule); });
    case FieldType::Day: return parseDate(text).map(isoDate);
    case FieldType::Choice: return checkedChoice(text, choices);
    case FieldType::Flag:
    case FieldType::YesOrNo: return parseFlag(text).map([](bool yes) { return std::string(yes ? "yes" : "no"); });
    case FieldType::List:
        return wordsInList(text).empty() ? Result<std::string>(fail("the list is empty"))
                                         : joined(wordsInList(text), ", ");
    case FieldType::Text:
    case FieldType::Item: break;
    }
    return std::string(trimmed(text));
}

std::string Field::shown(std::string_view value, Units units) const {
    if (const auto choice = std::ranges::find(choices, value, &Choice::key); choice != choices.end()) {
        return choice->label;
    }
    if (type == FieldType::Day) {
        return parseDate(value).map(formatDate).value_or("");
    }
    const Result<double> number = parseNumber(value, {.least = -HUGE_VAL, .most = HUGE_VAL, .unit = rule.unit});
    if (!isNumeric() || !number) {
        return std::string(value);
    }
    const ShownUnit unit = rule.shownIn(units);
    return formatReadably(withoutConversionNoise(unit.of(*number), rule), {.whole = rule.whole, .unit = unit.name});
}

std::vector<std::string> wordsInList(std::string_view list) {
    std::vector<std::string> words = split(list, ',');
    std::erase(words, "");
    return words;
}

Field declare::ofType(FieldType type, const Words& words, const NumberRule& rule, Choices choices) {
    Field field{.key = std::string(words.key),
                .label = std::string(words.label),
                .type = type,
                .rule = rule,
                .choices = std::move(choices),
                .help = std::string(words.help)};
    if (type == FieldType::Flag || type == FieldType::YesOrNo) {
        field.choices = {{"yes", "Yes"}, {"no", "No"}};
    }
    std::visit(
        [&]<class Usual>(const Usual& usual) {
            if constexpr (std::is_arithmetic_v<Usual>) {
                field.assumed = formatBeyondDoubt(usual, rule);
            } else if constexpr (std::is_same_v<Usual, Otherwise>) {
                field.otherwise = usual.words;
            } else {
                field.assumed = usual;
            }
        },
        words.usual);
    return field;
}

} // namespace rackwright
