#pragma once

#include "core/facility/floor/floor_plan.h"
#include "core/findings/finding.h"

#include <map>
#include <memory>

namespace rackwright {

/// The nearest thing or wall straight ahead of one side of a box.
struct Obstacle {
    double distance = 0;
    /// Null for a wall.
    const FloorThing* thing = nullptr;
};

/// Judges things against the rest of a floor, which must outlive it.
class FloorJudge {
public:
    /// The things that `absent` accepts are left out, as those being dragged are.
    explicit FloorJudge(const FloorPlan& plan, const std::function<bool(const FloorThing&)>& absent = {});

    /// Overlaps, walls, aisles, service space and exhaust. The thing may stand elsewhere than the plan has it.
    Findings check(const FloorThing& thing) const;
    std::optional<Obstacle> obstacleAhead(const FloorThing& thing, Facing side, double reach) const;
    /// The other things that overlap an area.
    std::vector<const FloorThing*> around(const FloorThing& thing, const Box& area) const;

private:
    /// The free floor on one side of a rack, as far as its air is taken to reach.
    Box airOf(const FloorThing& rack, Facing side) const;
    std::optional<Finding> checkSide(const FloorThing& thing, bool front) const;
    std::optional<Finding> checkExhaust(const FloorThing& rack) const;

    const FloorPlan& plan_;
    BoxIndex index_;
};

/// Only stated places are judged, so a floor that was laid out automatically raises nothing.
Findings checkFloor(const FloorPlan& plan);

using FloorFindings = std::map<RoomId, std::shared_ptr<const Findings>>;

/// For every room. One whose floor is as it was in `before` keeps its findings from `earlier`.
FloorFindings checkFloors(const Site& site, const Site* before = nullptr, const FloorFindings& earlier = {});

} // namespace rackwright
