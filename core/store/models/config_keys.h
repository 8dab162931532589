#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rackwright {

/// Reads checked values from one JSON object. The first fault is kept in `error` and a harmless value
/// returned, so that a caller reads all it needs and checks once. A null counts as absent.
class ConfigKeys {
public:
    /// Spellings of one key, the usual one first.
    using Names = std::initializer_list<const char*>;

    ConfigKeys(const nlohmann::json& object, std::string prefix, std::optional<Error>& error)
        : object_(object), prefix_(std::move(prefix)), error_(error) {}

    const nlohmann::json* find(const char* name) const {
        asked_.insert(name);
        const auto found = object_.find(name);
        return found == object_.end() || found->is_null() ? nullptr : &*found;
    }

    const nlohmann::json& object() const { return object_; }
    bool wasAskedFor(const std::string& name) const { return asked_.contains(name); }

    void refuse(const char* name, const std::string& cause) const {
        if (!error_) {
            error_ = Error{cause}.at(prefix_ + name);
        }
    }

    std::optional<std::int64_t> whole(Names names, std::int64_t most, std::int64_t least = 1) const {
        asked_.insert(names.begin(), names.end());
        for (const char* name : names) {
            if (const nlohmann::json* value = find(name)) {
                const double number = value->is_number() ? value->get<double>() : std::nan("");
                if (number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
                    number == std::floor(number)) {
                    return static_cast<std::int64_t>(number);
                }
                expected(name, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
                return least;
            }
        }
        return std::nullopt;
    }

    std::int64_t required(Names names, std::int64_t most) const {
        const std::optional<std::int64_t> value = whole(names, most);
        if (!value) {
            refuse(*names.begin(), "missing");
        }
        return value.value_or(1);
    }

    /// The first of those keys that holds a list, or null.
    const nlohmann::json* anyList(Names names) const {
        for (const char* name : names) {
            if (const nlohmann::json* value = find(name); value != nullptr && value->is_array()) {
                return value;
            }
        }
        return nullptr;
    }

    /// A whole number that may be zero, and is when absent.
    std::int64_t orZero(Names names, std::int64_t most) const { return whole(names, most, 0).value_or(0); }

    std::optional<bool> flag(const char* name) const {
        const nlohmann::json* value = typed(name, &nlohmann::json::is_boolean, "true or false");
        return value != nullptr ? std::optional(value->get<bool>()) : std::nullopt;
    }

    std::optional<std::string> text(const char* name) const {
        const nlohmann::json* value = typed(name, &nlohmann::json::is_string, "text");
        return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
    }

    const nlohmann::json* list(const char* name) const { return typed(name, &nlohmann::json::is_array, "a list"); }

    std::optional<ConfigKeys> section(const char* name) const {
        const nlohmann::json* value = typed(name, &nlohmann::json::is_object, "an object");
        return value != nullptr ? std::optional(ConfigKeys(*value, prefix_ + name + ".", error_)) : std::nullopt;
    }

    void expected(const char* name, const std::string& what) const {
        const nlohmann::json& value = *find(name);
        const std::string found =
            value.is_string() ? "the text " + inQuotes(value.get<std::string>()) : inQuotes(value.dump());
        refuse(name, "expected " + what + ", not " + found);
    }

private:
    const nlohmann::json* typed(const char* name, bool (nlohmann::json::*isRight)() const noexcept,
                                const char* what) const {
        const nlohmann::json* value = find(name);
        if (value != nullptr && !(value->*isRight)()) {
            expected(name, what);
            return nullptr;
        }
        return value;
    }

    const nlohmann::json& object_;
    std::string prefix_;
    std::optional<Error>& error_;
    mutable std::set<std::string> asked_;
};

} // namespace rackwright
