#pragma once

#include "core/plan/fields/setting.h"
#include "core/plan/limits.h"

// Private to the files that declare tables of settings.
namespace rackwright::settings {

struct Words {
    std::string_view key;
    std::string_view label;
    std::string_view assumed;
};

/// The shortest figure that, times `unit`, gives `amount` back.
std::string exactText(double amount, double unit);

template <class Owner, class T, class Print, class Parse>
Setting<Owner> custom(SettingInfo info, std::optional<T> Owner::* member, Print print, Parse parse) {
    const auto write = [=](Owner& owner, std::string_view text, const Catalog& catalog) -> Result<void> {
        if (trimmed(text).empty()) {
            (owner.*member).reset();
            return {};
        }
        return parse(text, catalog).map([&](T value) { owner.*member = std::move(value); });
    };
    const auto inherit = [=](Owner& own, const Owner& other) {
        if (!(own.*member)) {
            own.*member = other.*member;
        }
    };
    return {std::move(info),
            [=](const Owner& owner) { return owner.*member ? print(*(owner.*member)) : std::string(); }, write,
            inherit};
}

/// A plain number, or a count.
template <class Owner, class T>
Setting<Owner> number(Words words, std::optional<T> Owner::* member, const NumberRule& rule) {
    return custom(
        {.key = words.key, .label = words.label, .assumed = words.assumed, .rule = rule}, member,
        [](T value) { return exactText(value, 1); },
        [=](std::string_view text, const Catalog&) {
            return parseNumber(text, rule).map([](double value) { return static_cast<T>(value); });
        });
}

/// `unit` is one of the rule's unit.
template <class Owner, class Amount>
Setting<Owner> amount(Words words, std::optional<Amount> Owner::* member, const NumberRule& rule, Amount unit) {
    return custom(
        {.key = words.key, .label = words.label, .assumed = words.assumed, .rule = rule}, member,
        [=](Amount value) { return exactText(value.base, unit.base); },
        [=](std::string_view text, const Catalog&) {
            return parseNumber(text, rule).map([=](double value) { return unit * value; });
        });
}

template <class Owner, class Enum>
Setting<Owner> choice(Words words, std::optional<Enum> Owner::* member) {
    SettingInfo info{words.key, words.label, words.assumed, SettingInfo::Form::Choice};
    for (const Named<Enum>& name : namesOf<Enum>) {
        info.choices.emplace_back(name.key, name.label);
    }
    return custom(
        std::move(info), member, [](Enum value) { return std::string(keyOf(value)); },
        [](std::string_view text, const Catalog&) { return parseChoice<Enum>(text); });
}

template <class Owner>
Setting<Owner> flag(Words words, std::optional<bool> Owner::* member) {
    return custom(
        {words.key, words.label, words.assumed, SettingInfo::Form::Choice, {}, {{"yes", "Yes"}, {"no", "No"}}}, member,
        [](bool value) { return std::string(value ? "yes" : "no"); },
        [](std::string_view text, const Catalog&) { return parseFlag(text); });
}

template <class Owner>
Setting<Owner> item(Words words, OptionalType Owner::* member, ItemKind kind) {
    const auto parse = [kind](std::string_view id, const Catalog& catalog) {
        return catalog.findEquipment(id).and_then([kind](const Shared<Equipment>& type) -> Result<Shared<Equipment>> {
            if (type->info.kind != kind) {
                return fail(type->info.name() + " is not a " + std::string(keyOf(kind)));
            }
            return type;
        });
    };
    return custom(
        {words.key, words.label, words.assumed, SettingInfo::Form::Item, {}, {}, kind}, member,
        [](const Shared<Equipment>& type) { return type->info.id; }, parse);
}

/// Adds the settings of one member of Owner to Owner's own.
template <class Owner, class Part>
void include(Settings<Owner>& all, Part Owner::* part, const Settings<Part>& settings) {
    for (const Setting<Part>& inner : settings) {
        const SettingInfo& info = inner;
        all.push_back({info, [=](const Owner& owner) { return inner.read(owner.*part); },
                       [=](Owner& owner, std::string_view text, const Catalog& catalog) {
                           return inner.write(owner.*part, text, catalog);
                       },
                       [=](Owner& own, const Owner& other) { inner.inherit(own.*part, other.*part); }});
    }
}

} // namespace rackwright::settings
