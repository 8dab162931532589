#pragma once

#include "core/facility/floor/floor_edits.h"

// Perforated tiles and ceiling returns: those of a typical room, and the edits that make them the user's own.
namespace rackwright::air {

/// The share of a tile, a grate or a return that is open.
double openShareOf(ThingKind vent);

/// A tile before the rack, or a grate where a tile would give it too little of `kilogramsPerSecond`.
FloorThing tileBefore(const FloorThing& rack, double kilogramsPerSecond, Length tile);
FloorThing returnOver(const Box& area);

/// Makes assumed tiles and returns into fixtures, which can be dragged.
Result<Plan> withAssumedVents(const Plan& plan, RoomId room);

/// Adds a fixture as addThing does. The first tile or return fixes the assumed ones of its sort where they are drawn,
/// or else all the air would go through that one.
Result<Plan> addThingAmongVents(const Plan& plan, RoomId room, const FloorThing& thing);

} // namespace rackwright::air
