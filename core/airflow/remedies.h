#pragma once

#include "core/airflow/estimate.h"
#include "core/plan/plan.h"

namespace rackwright::air {

/// A cheap guess at what would help a hot spot, from where its warmth comes. Empty for a rack that is not one.
std::string adviceFor(const RoomEstimate& estimate, const RackInlet& rack);

/// An edit that was tried on a copy of the plan, and what the room was like after it.
struct Remedy {
    enum class Kind { Blanking, Containment, Tile, Move };

    Kind kind = Kind::Blanking;
    /// "Blank the open units of A01"
    std::string title;
    Plan plan;
    /// The rack's inlet that is nearest its limit.
    double celsius = 0;
    int hotSpots = 0;
};

int hotSpotsOf(const RoomEstimate& estimate);

/// Solves the room again with each edit that could help the rack, and returns those that do, best first.
/// `estimate` must be of that plan and those outages.
std::vector<Remedy> tryRemedies(const Plan& plan, const Catalog& catalog, const Outages& outages,
                                const RoomEstimate& estimate, RackId rack, SolveOptions options = {});

} // namespace rackwright::air
