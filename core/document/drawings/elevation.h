#pragma once

#include "core/document/drawings/drawing.h"
#include "core/facility/rules/rack_rules.h"
#include "core/plan/occupancy.h"

namespace rackwright {

/// Where things are in the drawing of a rack: its name above, the cabinet, and its meters below.
class RackGeometry {
public:
    static constexpr double width = 42;
    static constexpr double unit = 3;

    /// The part of a chassis's width that its bays take.
    static constexpr double bayShare = 0.68;

    explicit RackGeometry(int units, Face face = Face::Front) : units_(units), face_(face) {}

    Face face() const { return face_; }

    double height() const;
    Box cabinet() const;
    /// The opening that devices go in.
    Box well() const;
    Box meters() const;
    /// A slotted device is in the well; any other shares the side channel with the rack's other such devices.
    Box boxOf(const Device& device, const Rack& rack) const;
    /// How many units `y` is above the rack's floor.
    double unitsAt(double y) const { return (well().bottom() - y) / unit; }
    /// The half of the rack that `x` is in, as it would be named from the front.
    Side sideAt(double x) const;

private:
    int units_;
    Face face_;
};

struct ElevationStyle {
    Face face = Face::Front;
    /// Replaces the rack's name, for a drawing that stands for several racks. Devices then show only their model.
    std::string sharedTitle;
    /// Off for a rack that is drawn too small to read.
    bool detailed = true;
    /// With none, each device has the colour of its kind.
    std::function<Ink(const Device&)> inkOf;
};

/// The rack's name, cabinet and devices.
Drawing drawElevation(const Rack& rack, const RackBudgets& budgets, const ElevationStyle& style = {});

/// For a rack that is drawn a few pixels wide: its cabinet, and each run of devices of one colour as one block.
void addSilhouette(Drawing& drawing, const Rack& rack, const RackGeometry& geometry, Spot corner,
                   const std::function<Ink(const Device&)>& inkOf);

/// The meters that go beneath it. With `before`, the part that a pending change adds is drawn paler.
Drawing drawMeters(const RackBudgets& budgets, const RackBudgets* before = nullptr);

/// The outline of a device where it would land.
Drawing drawGhost(const Device& device, const Box& box, Tone tone, const Ruler& ruler);

/// The device at a point of the elevation, if any. One on the face shown hides one behind it.
const Device* deviceAt(const Rack& rack, const RackGeometry& geometry, Spot spot);

} // namespace rackwright
