#pragma once

#include "core/base/measures.h"
#include "core/base/parse.h"

#include <algorithm>
#include <variant>

// The one way to declare something that a user states. Its key in a brief, its text in a plan file, its row in a form
// and its line in the manual all follow from this.
namespace rackwright {

enum class FieldType {
    Text,
    /// Words divided by commas.
    List,
    Number,
    /// Money. What is assumed is in US dollars.
    Amount,
    Day,
    Choice,
    /// A tick box: left out, it is no.
    Flag,
    YesOrNo,
    /// The id of a catalog item of one kind.
    Item,
};

struct Choice {
    std::string key;
    std::string label;
};

using Choices = std::vector<Choice>;

/// A value is held as the text that `checked` gives, and empty text is one that is not stated.
struct Field {
    /// As in a brief, with a dot for each level.
    std::string key;
    std::string label;
    FieldType type = FieldType::Text;
    NumberRule rule;
    Choices choices;
    /// For an Item, the key of its kind.
    std::string_view itemKind;
    /// The value that holds when it is left out, or else words for what does. With neither, it is not assessed.
    std::string assumed;
    std::string otherwise;
    std::string help;
    /// The heading that it stands under, if its list has any.
    std::string section;

    bool isNumeric() const { return type == FieldType::Number || type == FieldType::Amount; }

    /// The one spelling of what someone typed, or why it is refused.
    Result<std::string> checked(std::string_view text) const;
    /// As people read it: "2,048", "2B", "25%", "1 day", "Rear doors".
    std::string shown(std::string_view value, Units units = {}) const;
    /// The same for what holds when it is left out.
    std::string shownDefault(Units units = {}) const { return assumed.empty() ? otherwise : shown(assumed, units); }
};

/// The trimmed words of a List.
std::vector<std::string> wordsInList(std::string_view list);

/// Null for an unknown key.
template <class Fields>
const typename Fields::value_type* findField(const Fields& fields, std::string_view key) {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace rackwright

// What tables of fields are written with.
namespace rackwright::declare {

/// A default that is no one value, such as "By the method".
struct Otherwise {
    std::string_view words;
};

struct Words {
    std::string_view key;
    std::string_view label;
    /// A number is in the rule's unit, and text is the key of a choice.
    std::variant<std::string_view, int, double, Otherwise> usual;
    std::string_view help;
};

Field ofType(FieldType type, const Words& words, const NumberRule& rule = {}, Choices choices = {});

inline Field number(const Words& words, const NumberRule& rule) {
    return ofType(FieldType::Number, words, rule);
}

inline Field choice(const Words& words, Choices choices) {
    return ofType(FieldType::Choice, words, {}, std::move(choices));
}

template <class Enum>
Choices choicesOf() {
    Choices choices;
    for (const Named<Enum>& name : namesOf<Enum>) {
        choices.push_back({std::string(name.key), std::string(name.label)});
    }
    return choices;
}

} // namespace rackwright::declare
