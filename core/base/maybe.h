#pragma once

#include <cmath>
#include <optional>

// Sums in which one unknown figure makes the result unknown.
namespace rackwright {

using Maybe = std::optional<double>;

inline Maybe operator+(Maybe one, Maybe other) {
    return one && other ? Maybe(*one + *other) : std::nullopt;
}
inline Maybe operator-(Maybe one, Maybe other) {
    return one && other ? Maybe(*one - *other) : std::nullopt;
}
inline Maybe operator*(Maybe one, Maybe other) {
    return one && other ? Maybe(*one * *other) : std::nullopt;
}
/// Unknown for a divisor of zero.
inline Maybe operator/(Maybe one, Maybe other) {
    return one && other && *other != 0 ? Maybe(*one / *other) : std::nullopt;
}
inline Maybe rounded(Maybe value) {
    return value ? Maybe(std::round(*value)) : std::nullopt;
}

/// To six decimals, which leaves out the noise of binary sums.
inline Maybe withoutNoise(Maybe value) {
    return rounded(value * 1e6) / 1e6;
}

} // namespace rackwright
