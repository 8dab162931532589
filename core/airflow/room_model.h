#pragma once

#include "core/airflow/rack_air.h"
#include "core/facility/floor/floor_plan.h"

namespace rackwright::air {

/// A room ready to solve, with what its result is judged by.
struct RoomModel {
    std::string name;
    Hall hall;
    /// For the first cabinets of the hall; any others are not racks.
    std::vector<RackFacts> racks;
    /// The racks that have no place on the floor.
    std::vector<std::string> leftOut;
    /// None for bare geometry.
    std::optional<FloorPlan> floor;
    /// The tiles and returns of a typical room, where this one states none.
    std::vector<FloorThing> assumedVents;
    /// Sentences.
    std::vector<std::string> assumptions;
    Units shownIn;
};

/// Needs nothing beyond the floor plan: whatever is not stated is assumed, and listed.
/// A cooler that is among the outages, or out for maintenance, moves no air.
RoomModel modelOf(const Site& site, const Room& room, const Outages& outages = {});

/// For bare geometry.
RoomModel modelOf(std::string name, Hall hall);

/// A box of the floor plan, in the metres of a hall.
Cuboid cuboidOver(const Box& area, Span heights);
Box footprintOf(const Cuboid& body);

} // namespace rackwright::air
