#pragma once

#include "core/facility/floor/floor_layout.h"
#include "core/plan/plan.h"

#include <set>

// Edits of a room's floor. Whatever was only assumed to stand somewhere is first fixed where it was drawn, so that
// moving one thing never rearranges the rest. Where existing things stand is a fact, shared by every option.
namespace rackwright {

using ThingIds = std::set<ThingId>;
using Things = std::vector<FloorThing>;

/// The new room's id is the returned plan's `lastId`.
Result<Plan> addRoom(const Plan& plan);
/// Refuses the last room, and one that holds racks in any option.
Result<Plan> removeRoom(const Plan& plan, RoomId room);
Result<Plan> setFloor(const Plan& plan, RoomId room, Floor floor);

/// Moves the east and south walls, with the doors and the plant that stand against them.
Result<Plan> resizeRoom(const Plan& plan, RoomId room, double width, double height);

/// Makes the assumed positions stated ones, from when on they are checked.
Result<Plan> fixLayout(const Plan& plan, RoomId room);
/// Forgets where these things stand, so that they are laid out automatically. With another room, they go there.
Result<Plan> releaseThings(const Plan& plan, const ThingIds& things, std::optional<RoomId> room = {});

/// Gives things these areas and facings, and fixtures these names. Refuses what is locked, and a new overlap of
/// equipment.
Result<Plan> placeThings(const Plan& plan, RoomId room, const Things& things);
/// Why placeThings would refuse to put one thing on another; empty if it would not.
std::string clashBetween(const FloorThing& moved, const FloorThing& other);

/// A thing of the usual size for its kind, with its corner at the origin.
FloorThing specimenOf(ThingKind kind, const Standards& standards);
/// Its id is the returned plan's `lastId`.
Result<Plan> addThing(const Plan& plan, RoomId room, const FloorThing& thing);
/// Copies of racks and plant are laid out automatically, and those of fixtures stand beside the originals.
/// The copies have every id above the old `lastId`.
Result<Plan> duplicateThings(const Plan& plan, RoomId room, const Things& things);
/// The devices of a rack stay in the plan, unracked.
Result<Plan> removeThings(const Plan& plan, RoomId room, const ThingIds& things);

struct RowLayout {
    RowPattern pattern;
    /// With none, the rows that the racks' names give.
    std::optional<int> racksInRow;
};

/// The room's racks, or only the chosen ones, as they would stand; and then their containment.
Things rowsAsLaidOut(const Site& site, const FloorPlan& floor, const ThingIds& chosen, const RowLayout& layout);
/// The aisles that the racks ask for, starting where the first of them stands now.
RowLayout usualLayout(const FloorPlan& floor, const ThingIds& chosen);
/// It replaces the containment that stood among them. What the rows run into is a finding, not a refusal.
Result<Plan> layOutRows(const Plan& plan, RoomId room, const ThingIds& chosen, const RowLayout& layout);

} // namespace rackwright
