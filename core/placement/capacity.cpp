#include "core/placement/capacity.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/placement/fit_search.h"
#include "core/placement/placement.h"

#include <algorithm>

namespace rackwright {

Capacity capacityOfEmptyRack(const Device& sample, const Standards& standards) {
    // Side-channel devices take no units, so nothing else need ever stop them.
    constexpr int mostInOneRack = 200;
    Rack rack;
    Device device = sample;
    for (int count = 0; count < mostInOneRack; ++count) {
        // Ids below zero cannot clash with the plan's.
        device.id = {-1 - count};
        auto fuller = withDevice(rack, device, standards);
        if (!fuller) {
            return {count, fuller.error().resource, fuller.error().message};
        }
        rack = std::move(*fuller);
    }
    return {mostInOneRack};
}

Trial tryAdding(const Site& site, const RackAssessments& racks, const Device& sample, int count, bool allOrNone,
                const Waivers& waivers) {
    const fitting::Seating seating = fitting::seat(site, racks, sample, count, allOrNone, waivers);
    const Finding& blocker = seating.blocker;
    if (seating.count == count) {
        return {
            static_cast<int>(std::ranges::count_if(seating.slots, [](const auto& slots) { return !slots.empty(); }))};
    }
    if (seating.countByRacks == count) {
        return {seating.racksByRacks,
                Capacity{seating.count, blocker.resource,
                         (blocker.subject.plant ? blocker.subject.name + ": " : "") + blocker.message}};
    }
    if (const Capacity empty = capacityOfEmptyRack(sample, site.standards); empty.count == 0) {
        return {seating.racksByRacks, Capacity{seating.count, empty.limit, "No rack takes one. " + empty.reason}};
    }
    if (seating.countByRacks == 0 && site.standards.mayAddRacks) {
        return {0, Capacity{0, blocker.resource, "No rack takes one. " + blocker.message}};
    }
    return {seating.racksByRacks,
            Capacity{seating.count, blocker.resource,
                     "The racks take " + formatNumber(seating.countByRacks) + " of the " + formatNumber(count) +
                         " needed, limited by " + lowered(labelOf(blocker.resource))}};
}

} // namespace rackwright
