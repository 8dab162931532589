#pragma once

#include "core/base/result.h"
#include "core/plan/site.h"

// Which units of a rack are taken. Editing, checking and drawing all use this one geometry.
namespace rackwright {

/// The number of the lowest unit that a slot occupies: 1 for the bottom one.
double positionOf(const Slot& slot);

HalfUnits nearestHalfUnits(double units);

/// How a rack's units are labelled.
struct Ruler {
    int units = defaultRackUnits;
    bool topDown = false;
    /// An Open Rack, whose units are 48 mm.
    bool openUnits = false;

    std::string unitName() const { return openUnits ? "OU" : "U"; }
    /// The lowest label that a slotted device covers.
    double numberOf(const Device& device) const;
    /// The reverse: where the underside of a device of that height is.
    HalfUnits bottomAt(double number, HalfUnits height) const;
};

/// From a rack's limits, as limitsOf gives them.
Ruler rulerOf(const RackLimits& limits);

/// "U18–25", "U41 left", "U3 bay 2", "0U", or "no position" for a device whose units are not known.
std::string spanText(const Device& device, const Ruler& ruler = {});

/// The chassis whose bay a device's slot names, if the rack holds one there.
const Device* chassisOf(const Device& device, const Rack& rack);
std::vector<const Device*> childrenOf(const Device& chassis, const Rack& rack);

/// Whether two devices of one rack claim the same space.
bool collide(const Device& one, const Device& other);

/// Refuses a device that could not stand at its slot, naming what is in the way. The rack may already hold it.
Result<void> checkRoomFor(const Device& device, const Rack& rack, const Standards& standards);

/// The slot nearest to `bottom` that lies inside the rack, on a whole unit unless the device is fractional.
/// None for a device that takes no units. One that goes in a chassis gets the first free bay of the one there.
std::optional<Slot> snappedSlot(const Device& device, const Rack& rack, const Standards& standards, double bottomUnits,
                                Face face);

enum class SearchFrom { Bottom, Top };

/// The device, moved to the first free place in the rack; none if there is no such place.
std::optional<Device> inFreeSlot(Device device, const Rack& rack, const Standards& standards, SearchFrom from);

/// The nearest free slot above or below the device's own, passing over whatever is in the way.
std::optional<Slot> nextFreeSlot(Device device, const Rack& rack, const Standards& standards, bool upwards);

/// The slot whose lowest unit has this number, to the nearest half unit.
Slot slotAt(double position, Face face);

/// The rack's devices from the top down, and then those with no slot.
std::vector<const Device*> fromTheTop(const Rack& rack);

/// Units that are taken on either face.
HalfUnits usedHeight(const Rack& rack);

/// The tallest full-depth device that would still go in.
HalfUnits largestGap(const Rack& rack, const Standards& standards);

} // namespace rackwright
