#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace rackwright {

/// One value of an enumeration, with its stable key for files and its label for people.
template <class Enum>
struct Named {
    Enum value;
    std::string_view key;
    std::string_view label;
};

/// Specialise this beside an enumeration, as an array of Named, to give it the functions below.
template <class Enum>
inline constexpr auto namesOf = nullptr;

template <class Enum>
constexpr const Named<Enum>& nameOf(Enum value) {
    for (const Named<Enum>& name : namesOf<Enum>) {
        if (name.value == value) {
            return name;
        }
    }
    return namesOf<Enum>.front();
}

template <class Enum>
constexpr std::string_view keyOf(Enum value) {
    return nameOf(value).key;
}

template <class Enum>
constexpr std::string_view labelOf(Enum value) {
    return nameOf(value).label;
}

template <class Enum>
constexpr std::optional<Enum> fromKey(std::string_view key) {
    for (const Named<Enum>& name : namesOf<Enum>) {
        if (name.key == key) {
            return name.value;
        }
    }
    return std::nullopt;
}

template <class Enum>
std::vector<std::string_view> allKeys() {
    std::vector<std::string_view> keys;
    for (const Named<Enum>& name : namesOf<Enum>) {
        keys.push_back(name.key);
    }
    return keys;
}

template <class Enum>
constexpr bool isOneOf(Enum value, std::initializer_list<Enum> values) {
    return std::ranges::count(values, value) > 0;
}

} // namespace rackwright
