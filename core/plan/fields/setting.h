#pragma once

#include "core/base/parse.h"
#include "core/catalog/catalog.h"

#include <functional>

// One table of settings for each kind of thing drives its brief keys, its rows in the plan file, its form and its
// place in the audit, so a new figure is declared once.
namespace rackwright {

struct SettingInfo {
    enum class Form { Number, Choice, Item, Text };

    /// As in a brief, with a dot for each level.
    std::string_view key;
    std::string_view label;
    /// What holds when it is left out; empty where that is "not assessed".
    std::string_view assumed;
    Form form = Form::Number;
    NumberRule rule;
    /// Keys and labels.
    std::vector<std::pair<std::string_view, std::string_view>> choices;
    ItemKind itemKind = ItemKind::Rack;

    /// A stated value as people read it: "25 kW", "Rear doors", "APC AP8886".
    std::string shown(const std::string& value, const Catalog& catalog) const;
};

template <class Owner>
struct Setting : SettingInfo {
    /// Empty when it is not stated. `write` takes it back exactly.
    std::function<std::string(const Owner&)> read;
    /// Empty text clears it.
    std::function<Result<void>(Owner&, std::string_view, const Catalog&)> write;
    /// Takes the second owner's value if the first states none.
    std::function<void(Owner&, const Owner&)> inherit;
};

template <class Owner>
using Settings = std::vector<Setting<Owner>>;

/// Null for an unknown key.
template <class Owner>
const Setting<Owner>* findSetting(const Settings<Owner>& settings, std::string_view key) {
    for (const Setting<Owner>& setting : settings) {
        if (setting.key == key) {
            return &setting;
        }
    }
    return nullptr;
}

} // namespace rackwright
