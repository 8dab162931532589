#pragma once

#include "core/base/maybe.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

// How every command writes its JSON.
namespace rackwright::json {

using Json = nlohmann::ordered_json;

/// A number without the noise of binary sums, whole where it is whole, and null where it is unknown.
inline Json figure(std::optional<double> value) {
    if (!value) {
        return nullptr;
    }
    const double rounded = *withoutNoise(value);
    return rounded == std::trunc(rounded) && std::abs(rounded) < 1e15 ? Json(std::llround(rounded)) : Json(rounded);
}

template <class Amount>
Json figure(const std::optional<Amount>& amount, double (*inUnit)(Amount)) {
    return amount ? figure(inUnit(*amount)) : Json();
}

/// Null where it is empty.
inline Json textOrNull(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

inline std::string printed(const Json& document) {
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace rackwright::json
