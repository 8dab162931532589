#pragma once

#include "core/document/drawings/shading.h"
#include "core/facility/floor/floor_plan.h"

// A room as boxes that stand on its floor, in millimetres. room_picture.h draws it from any side.

namespace rackwright {

/// A run of like equipment, as it shows on a rack's front or rear.
struct Band {
    double bottom = 0;
    double top = 0;
    Ink ink = Ink::None;
    bool front = true;
    bool rear = true;
};

struct Solid {
    FloorThing thing;
    double height = 0;
    RackShade shade;
    std::vector<Band> bands;
};

class RoomScene {
public:
    RoomScene() = default;

    /// With no overlay's shades, racks show as existing or planned. Equipment has the colour of its kind, or else of
    /// its phase.
    RoomScene(const Site& site, const FloorPlan& floor, const std::function<RackShade(RackId)>& shadeOf = {},
              bool byPhase = false);

    const std::vector<Spot>& outline() const { return outline_; }
    const std::vector<Solid>& solids() const { return solids_; }

    /// Tiles, doors and keep-outs, which lie on the floor.
    const std::vector<FloorThing>& marks() const { return marks_; }
    const Box& bounds() const { return bounds_; }

    /// The furthest first, for someone who stands far off in that direction.
    std::vector<const Solid*> fromTheBack(Spot towardsViewer) const;

private:
    /// A line that parts some solids into two sets, of which the nearer can hide the other and never the reverse.
    struct Cut {
        std::size_t middle = 0;
        bool eastWest = true;
    };

    void divide(std::size_t first, std::size_t end);

    std::vector<Spot> outline_;
    std::vector<Solid> solids_;
    std::vector<FloorThing> marks_;
    Box bounds_;
    /// In the order in which `divide` makes them.
    std::vector<Cut> cuts_;
};

} // namespace rackwright
