#pragma once

#include "core/plan/edits/facility_edits.h"
#include "core/plan/fields/field_of.h"

namespace rackwright {

/// A regular hall, as an engineer would describe it in a few sentences. What is left out is not made.
struct HallOutline {
    std::optional<int> rows;
    std::optional<int> racksInRow;
    std::optional<Redundancy> redundancy;
    std::optional<Power> upsModule;
    std::optional<int> upsModules;
    std::optional<bool> generator;
    std::optional<bool> buswaysByRow;
    std::optional<Current> buswayRating;
    std::optional<int> coolers;
    std::optional<Power> coolerCapacity;
    std::optional<Flow> coolerAirflow;
    std::optional<bool> planned;
};

/// Their keys start with "hall.".
const FieldsOf<HallOutline>& hallFields();

/// Adds its racks and plant to a room. A room that has racks keeps them, and its rows are those that their names give.
/// Refuses to add a second power chain.
Result<Plan> buildHall(const Plan& plan, RoomId room, const HallOutline& outline);

} // namespace rackwright
