#pragma once

#include "core/facility/cooling/cooling_pools.h"

namespace rackwright {

/// One part of the site's mean draw over a year.
struct EnergyPart {
    std::string label;
    Power power;
    std::string basis;
};

inline constexpr double usualUtilisation = 0.6;

/// What the plan's costs and workloads say of how the site is used.
struct EnergyUse {
    double utilisation = usualUtilisation;
    /// Each replaces the site's own figure in a year's energy and carbon.
    std::optional<double> pue;
    std::optional<double> carbonKilogramsPerKilowattHour;
};

/// A design estimate, with IT metered at its inputs. It is never a measured PUE.
struct Energy {
    /// IT first. Empty with no IT load.
    std::vector<EnergyPart> parts;
    Power it;
    Power total;
    double target = usual::pueTarget;
    /// Some draws are unknown.
    bool partial = false;
    /// None unless the plan says how heat is rejected.
    std::optional<double> waterLitres;
    std::optional<double> carbonKilograms;

    /// It outranks the design PUE in a year's energy.
    std::optional<double> statedPue;

    /// The site's mean draw, which a year's energy and the costs rest on.
    Power mean() const { return statedPue ? it * *statedPue : total; }
    std::optional<double> pue() const { return it > Power{} ? std::optional(total / it) : std::nullopt; }
};

double kilowattHoursAYear(Power mean);

Energy energyOf(const Site& site, const PowerChain& chain, const CoolingPools& cooling, const EnergyUse& use);

/// A warning where the design PUE misses its target, once the plan says how heat is rejected.
Findings checkEnergy(const Energy& energy, const EnergyBasis& basis);

} // namespace rackwright
