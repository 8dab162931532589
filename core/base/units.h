#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace rackwright {

/// An amount of one dimension. Build it with `kilowatts(3)` and the like; read it with `inKilowatts`.
template <class Dimension, class Number = double>
struct Quantity {
    Number base{};

    constexpr auto operator<=>(const Quantity&) const = default;
    constexpr Quantity operator+(Quantity other) const { return {base + other.base}; }
    constexpr Quantity operator-(Quantity other) const { return {base - other.base}; }
    constexpr Quantity operator*(Number factor) const { return {base * factor}; }
    constexpr Quantity operator/(Number divisor) const { return {base / divisor}; }
    constexpr double operator/(Quantity other) const {
        return static_cast<double>(base) / static_cast<double>(other.base);
    }
    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
};

using Power = Quantity<struct WattUnit>;
using ApparentPower = Quantity<struct VoltAmpereUnit>;
using Voltage = Quantity<struct VoltUnit>;
using Current = Quantity<struct AmpereUnit>;
using Mass = Quantity<struct KilogramUnit>;
using Length = Quantity<struct MillimetreUnit>;
/// Of air or of coolant.
using Flow = Quantity<struct CubicMetrePerSecondUnit>;
using Bytes = Quantity<struct ByteUnit>;
using Duration = Quantity<struct SecondUnit>;
/// Exact, in hundredths of the currency's unit.
using Money = Quantity<struct CentUnit, std::int64_t>;
/// A height in a rack, or a distance above its floor.
using HalfUnits = Quantity<struct HalfRackUnit, int>;

inline constexpr double bytesPerGibibyte = 1024.0 * 1024.0 * 1024.0;

// clang-format off
constexpr Power watts(double value) { return {value}; }
constexpr Power kilowatts(double value) { return {value * 1000}; }
constexpr double inWatts(Power power) { return power.base; }
constexpr double inKilowatts(Power power) { return power.base / 1000; }

constexpr ApparentPower voltAmperes(double value) { return {value}; }
constexpr double inVoltAmperes(ApparentPower power) { return power.base; }
constexpr Voltage volts(double value) { return {value}; }
constexpr double inVolts(Voltage voltage) { return voltage.base; }
constexpr Current amperes(double value) { return {value}; }
constexpr double inAmperes(Current current) { return current.base; }

constexpr Mass kilograms(double value) { return {value}; }
constexpr double inKilograms(Mass mass) { return mass.base; }
constexpr Length millimetres(double value) { return {value}; }
inline constexpr Length rackUnitPitch = millimetres(44.45);
constexpr double inMillimetres(Length length) { return length.base; }
constexpr Length metres(double value) { return {value * 1000}; }
constexpr double inMetres(Length length) { return length.base / 1000; }

constexpr Flow cubicMetresPerHour(double value) { return Flow{1.0 / 3600} * value; }
constexpr Flow cubicFeetPerMinute(double value) { return Flow{0.028316846592 / 60} * value; }
constexpr Flow litresPerMinute(double value) { return Flow{1.0 / 60'000} * value; }
constexpr double inCubicMetresPerHour(Flow flow) { return flow / cubicMetresPerHour(1); }
constexpr double inLitresPerMinute(Flow flow) { return flow / litresPerMinute(1); }

constexpr Bytes bytes(double value) { return {value}; }
constexpr Bytes gibibytes(double value) { return {value * bytesPerGibibyte}; }
constexpr double inBytes(Bytes size) { return size.base; }
constexpr double inGibibytes(Bytes size) { return size.base / bytesPerGibibyte; }

constexpr Duration seconds(double value) { return {value}; }
constexpr Duration milliseconds(double value) { return {value / 1000}; }
constexpr Duration minutes(double value) { return {value * 60}; }
constexpr Duration days(double value) { return {value * 86400}; }
constexpr double inSeconds(Duration time) { return time.base; }
constexpr double inMilliseconds(Duration time) { return time.base * 1000; }
constexpr double inMinutes(Duration time) { return time.base / 60; }
constexpr double inDays(Duration time) { return time.base / 86400; }

inline Money money(double wholeUnits) { return {std::llround(wholeUnits * 100)}; }
constexpr double inWholeUnits(Money amount) { return static_cast<double>(amount.base) / 100; }

constexpr HalfUnits rackUnits(int units) { return {units * 2}; }
constexpr double inRackUnits(HalfUnits height) { return height.base / 2.0; }
// clang-format on

/// Whether a load is over a limit by more than the rounding error of adding it up.
constexpr bool exceeds(double load, double limit) {
    return load > limit + (limit < 0 ? -limit : limit) * 1e-9 + 1e-9;
}

template <class Dimension>
constexpr bool exceeds(Quantity<Dimension> load, Quantity<Dimension> limit) {
    return exceeds(load.base, limit.base);
}

} // namespace rackwright
