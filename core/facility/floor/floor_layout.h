#pragma once

#include "core/facility/floor/floor_plan.h"

namespace rackwright {

using ThingRows = std::vector<std::vector<FloorThing*>>;

struct RowPattern {
    /// The north-west corner of the first row.
    Spot origin;
    /// Of the first row. The rest alternate, so that fronts meet fronts and rears meet rears.
    Facing facing = Facing::North;
    double coldAisle = 0;
    double hotAisle = 0;
    /// ColdAisle or HotAisle, to enclose each such aisle that has a row on both sides.
    std::optional<ThingKind> containment;
};

/// Stands the racks shoulder to shoulder with their fronts in line, and returns the containment between them.
std::vector<FloorThing> standInRows(const ThingRows& rows, const RowPattern& pattern);

/// The widest aisles that these racks ask for, rounded up to half a tile.
RowPattern patternFor(const ThingRows& rows, Length tile);

/// Finds a place for every thing that is Assumed. `rows` holds all of the plan's racks.
void layOutTheRest(FloorPlan& plan, const ThingRows& rows, bool contained);

/// From the origin to just beyond everything's service space, in whole tiles.
Box roomAround(const FloorPlan& plan);

} // namespace rackwright
