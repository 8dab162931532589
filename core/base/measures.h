#pragma once

#include "core/base/names.h"
#include "core/base/units.h"

#include <string>

// Figures are always metric. They are converted only as they become text, and so are rounded once.
namespace rackwright {

enum class UnitSystem { Metric, Imperial };

template <>
inline constexpr auto namesOf<UnitSystem> = std::to_array<Named<UnitSystem>>({
    {UnitSystem::Metric, "metric", "Metric"},
    {UnitSystem::Imperial, "imperial", "Imperial"},
});

/// One ton of refrigeration is 12,000 Btu/h.
inline constexpr double kilowattsPerTon = 3.516852842;

/// A metric unit as it is shown.
struct ShownUnit {
    std::string_view name;
    double factor = 1;
    double offset = 0;

    double of(double metric) const { return metric * factor + offset; }
};

/// How weights, lengths, flows and temperatures are written.
struct Units {
    bool imperial = false;
    /// Kilowatts are shown as tons of cooling.
    bool tons = false;

    /// For what a room or its plant removes. A rack's heat stays in kW, as the trade quotes it everywhere.
    Units forCooling() const { return {imperial, imperial}; }

    ShownUnit unit(std::string_view metric) const;
    /// "1,200 kg/m²", or "246 psf".
    std::string measure(double value, std::string_view metricUnit, int decimals = 0) const;
    /// "130 kg", "7.4 kg"
    std::string mass(Mass mass) const;
    /// "18.5 kg": fine enough to be multiplied by a count.
    std::string fineMass(Mass mass) const { return measure(inKilograms(mass), "kg", 1); }

    bool operator==(const Units&) const = default;
};

} // namespace rackwright
