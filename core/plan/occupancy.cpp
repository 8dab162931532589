#include "core/plan/occupancy.h"

#include "core/base/format.h"

#include <algorithm>

namespace rackwright {
namespace {

HalfUnits topOf(const Device& device) {
    return device.slot->bottom + device.height();
}

int stepOf(const Device& device) {
    return device.height().base % 2 == 0 ? 2 : 1;
}

/// The bottom and top of each slotted device, lowest first.
std::vector<std::pair<HalfUnits, HalfUnits>> spansOf(const Rack& rack) {
    std::vector<std::pair<HalfUnits, HalfUnits>> spans;
    for (const Device& device : rack.devices) {
        if (device.slot) {
            spans.emplace_back(device.slot->bottom, topOf(device));
        }
    }
    std::ranges::sort(spans);
    return spans;
}

const Device* blockerOf(const Device& device, const Rack& rack) {
    const auto blocks = [&](const Device& other) { return other.id != device.id && collide(device, other); };
    const auto found = std::ranges::find_if(rack.devices, blocks);
    return found == rack.devices.end() ? nullptr : &*found;
}

bool isChild(const Device& device) {
    return device.type->chassis.mounting == Mounting::Bay;
}

bool hasOpenUnits(const Equipment& type) {
    return type.rating.unitPitch > millimetres(46);
}

std::optional<Slot> freeBayIn(const Device& chassis, Device child, const Rack& rack) {
    child.slot = chassis.slot;
    for (int bay = 1; child.slot && bay <= chassis.type->chassis.bays.value_or(0); ++bay) {
        child.slot->bay = bay;
        if (blockerOf(child, rack) == nullptr) {
            return child.slot;
        }
    }
    return std::nullopt;
}

/// What the kind of rack, or the want of a chassis, rules out.
Result<void> checkMounting(const Device& device, const Rack& rack, const Standards& standards) {
    if (!device.type->goesInRack()) {
        return fail(device.type->info.name() + " is not mounted in a rack");
    }
    if (isChild(device) && chassisOf(device, rack) == nullptr) {
        return fail(device.type->info.model + " goes in a free bay of a chassis");
    }
    if (hasOpenUnits(*device.type) && !device.type->fillsRack()) {
        if (const OptionalType cabinet = limitsOf(rack, standards).cabinet; cabinet && !hasOpenUnits(**cabinet)) {
            return fail(device.type->info.model + " needs an Open Rack, and " + rack.name + " is a 19-inch one");
        }
    }
    return {};
}

} // namespace

HalfUnits nearestHalfUnits(double units) {
    return {static_cast<int>(std::lround(units * 2))};
}

double Ruler::numberOf(const Device& device) const {
    return topDown ? units - inRackUnits(topOf(device)) + 1 : positionOf(*device.slot);
}

HalfUnits Ruler::bottomAt(double number, HalfUnits height) const {
    const HalfUnits offset = nearestHalfUnits(number - 1);
    return topDown ? rackUnits(units) - offset - height : offset;
}

Ruler rulerOf(const RackLimits& limits) {
    return {limits.units.value_or(defaultRackUnits), limits.numbering == Numbering::TopDown,
            limits.cabinet && hasOpenUnits(**limits.cabinet)};
}

const Device* chassisOf(const Device& device, const Rack& rack) {
    if (!device.slot || device.slot->bay == 0) {
        return nullptr;
    }
    Slot holder = *device.slot;
    holder.bay = 0;
    const auto found = std::ranges::find_if(rack.devices, [&](const Device& other) {
        return other.slot == holder && other.type->chassis.bays >= device.slot->bay;
    });
    return found == rack.devices.end() ? nullptr : &*found;
}

std::vector<const Device*> childrenOf(const Device& chassis, const Rack& rack) {
    std::vector<const Device*> children;
    for (std::size_t index = 0; chassis.type->chassis.bays && index < rack.devices.size(); ++index) {
        if (const Device* holder = chassisOf(rack.devices[index], rack);
            holder != nullptr && holder->id == chassis.id) {
            children.push_back(&rack.devices[index]);
        }
    }
    return children;
}

double positionOf(const Slot& slot) {
    return inRackUnits(slot.bottom) + 1;
}

std::string spanText(const Device& device, const Ruler& ruler) {
    if (!device.slot) {
        return device.height() == HalfUnits{} ? "0U" : "no position";
    }
    if (device.slot->bay > 0) {
        // Its slot is the underside of its chassis, whichever way the units run.
        const double unit = ruler.topDown ? ruler.units - inRackUnits(device.slot->bottom) : positionOf(*device.slot);
        return ruler.unitName() + formatUpTo(unit, 1) + " bay " + std::to_string(device.slot->bay);
    }
    const double first = ruler.numberOf(device);
    const double last = std::ceil(first - 1 + inRackUnits(device.height()));
    return ruler.unitName() + formatUpTo(first, 1) + (last <= first ? "" : "–" + formatNumber(last)) +
           (device.type->chassis.halfWidth ? " " + std::string(keyOf(device.slot->side)) : "");
}

bool collide(const Device& one, const Device& other) {
    if (one.type->fillsRack() || other.type->fillsRack()) {
        return true;
    }
    if (!one.slot || !other.slot) {
        return false;
    }
    if (one.slot->bay > 0 || other.slot->bay > 0) {
        return one.slot == other.slot;
    }
    if (one.type->chassis.halfWidth && other.type->chassis.halfWidth && one.slot->side != other.slot->side) {
        return false;
    }
    const bool sameDepth =
        one.type->chassis.fullDepth || other.type->chassis.fullDepth || one.slot->face == other.slot->face;
    return sameDepth && one.slot->bottom < topOf(other) && other.slot->bottom < topOf(one);
}

Result<void> checkRoomFor(const Device& device, const Rack& rack, const Standards& standards) {
    if (Result<void> mountable = checkMounting(device, rack, standards); !mountable) {
        return mountable;
    }
    const auto span = [&](const Device& placed) { return spanText(placed, rulerOf(limitsOf(rack, standards))); };
    if (const Device* blocker = blockerOf(device, rack)) {
        if (device.type->fillsRack()) {
            return fail(device.type->info.model + " needs an empty rack, and " + rack.name + " holds " + blocker->name);
        }
        return fail(blocker->name +
                    (blocker->type->fillsRack() ? " fills " + rack.name : " is in the way at " + span(*blocker)));
    }
    const HalfUnits height = heightOf(rack, standards);
    if (device.slot && !device.type->fillsRack() && (device.slot->bottom < HalfUnits{} || topOf(device) > height)) {
        return fail(span(device) + " lies outside " + rack.name + ", which is " + formatHeight(height) + " high");
    }
    return {};
}

std::optional<Slot> snappedSlot(const Device& device, const Rack& rack, const Standards& standards, double bottomUnits,
                                Face face) {
    for (std::size_t index = 0; isChild(device) && index < rack.devices.size(); ++index) {
        const Device& chassis = rack.devices[index];
        if (chassis.slot && inRackUnits(chassis.slot->bottom) <= bottomUnits &&
            bottomUnits < inRackUnits(topOf(chassis))) {
            if (const std::optional<Slot> bay = freeBayIn(chassis, device, rack)) {
                return bay;
            }
        }
    }
    if (device.height() == HalfUnits{}) {
        return std::nullopt;
    }
    if (device.type->fillsRack()) {
        return Slot{};
    }
    const int step = stepOf(device);
    const double highest = std::max(0, (heightOf(rack, standards) - device.height()).base);
    const double wanted = std::round(bottomUnits * 2 / step) * step;
    return Slot{HalfUnits{static_cast<int>(std::clamp(wanted, 0.0, highest))}, face};
}

std::optional<Device> inFreeSlot(Device device, const Rack& rack, const Standards& standards, SearchFrom from) {
    if (isChild(device)) {
        for (const Device& chassis : rack.devices) {
            if (device.slot = freeBayIn(chassis, device, rack); device.slot) {
                return device;
            }
        }
        return std::nullopt;
    }
    if (!checkMounting(device, rack, standards)) {
        return std::nullopt;
    }
    if (device.height() == HalfUnits{} || device.type->fillsRack()) {
        device.slot = snappedSlot(device, rack, standards, 0, Face::Front);
        return blockerOf(device, rack) == nullptr ? std::optional(device) : std::nullopt;
    }
    const int highest = (heightOf(rack, standards) - device.height()).base;
    for (int offset = 0; offset <= highest; offset += stepOf(device)) {
        device.slot = Slot{HalfUnits{from == SearchFrom::Bottom ? offset : highest - offset}};
        if (device.type->chassis.halfWidth && blockerOf(device, rack) != nullptr) {
            device.slot->side = Side::Right;
        }
        if (blockerOf(device, rack) == nullptr) {
            return device;
        }
    }
    return std::nullopt;
}

std::optional<Slot> nextFreeSlot(Device device, const Rack& rack, const Standards& standards, bool upwards) {
    const HalfUnits step{upwards ? stepOf(device) : -stepOf(device)};
    const HalfUnits height = heightOf(rack, standards);
    while (device.slot && (upwards ? topOf(device) + step <= height : device.slot->bottom + step >= HalfUnits{})) {
        device.slot->bottom += step;
        if (checkRoomFor(device, rack, standards)) {
            return device.slot;
        }
    }
    return std::nullopt;
}

Slot slotAt(double position, Face face) {
    return {nearestHalfUnits(position - 1), face};
}

std::vector<const Device*> fromTheTop(const Rack& rack) {
    std::vector<const Device*> devices;
    for (const Device& device : rack.devices) {
        devices.push_back(&device);
    }
    std::ranges::stable_sort(devices, std::greater(),
                             [](const Device* device) { return device->slot ? positionOf(*device->slot) : 0; });
    return devices;
}

HalfUnits usedHeight(const Rack& rack) {
    HalfUnits used;
    HalfUnits reached;
    for (const auto& [bottom, top] : spansOf(rack)) {
        used += std::max(HalfUnits{}, top - std::max(bottom, reached));
        reached = std::max(reached, top);
    }
    return used;
}

HalfUnits largestGap(const Rack& rack, const Standards& standards) {
    const HalfUnits height = heightOf(rack, standards);
    HalfUnits largest;
    HalfUnits reached;
    for (const auto& [bottom, top] : spansOf(rack)) {
        largest = std::max(largest, std::min(bottom, height) - reached);
        reached = std::max(reached, top);
    }
    return std::max(largest, height - reached);
}

} // namespace rackwright
