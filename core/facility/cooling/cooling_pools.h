#pragma once

#include "core/facility/power/chain_state.h"

namespace rackwright {

/// Coolers, or CDUs, that serve the same racks and so stand in for each other.
struct CoolingPool {
    PlantKind kind = PlantKind::Cooler;
    /// Their room or zone, or the site.
    Subject subject;
    /// With their types' figures, and a CDU's capacity at the site's approach.
    std::vector<Plant> units;
    Power heat;
    /// The part of `heat` that comes from lights, people and electrical losses.
    Power otherHeat;
    Flow flow;
    bool partial = false;
    int racks = 0;
    std::optional<double> headroom;
    Units shownIn;

    Resource resource() const { return kind == PlantKind::Cooler ? Resource::AirCooling : Resource::LiquidCooling; }
    /// "Coolers of Hall 1"
    std::string name() const;
    bool rejectsToAir() const;
    /// Against the units that are not out. With any of them unrated, there is no limit.
    Budget heatBudget(const Outages& outages) const;
    Budget flowBudget(const Outages& outages) const;
    /// With the largest unit out, or as they are where there is only one.
    Budget firmHeat() const;
    Budget firmFlow() const;
};

struct CoolingPools {
    std::vector<CoolingPool> pools;
    /// For each group of racks.
    std::vector<MaybeIndex> airPool;
    std::vector<MaybeIndex> liquidPool;
    /// Each group's load, with what liquid-to-air CDUs return to the room moved from liquid to air.
    std::vector<Load> loads;
};

CoolingPools poolsOf(const Site& site, const ChainState& normal);

Findings checkPools(const CoolingPools& cooling);

} // namespace rackwright
