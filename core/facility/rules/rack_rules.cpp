#include "core/facility/rules/rack_rules.h"

#include "core/facility/rules/rack_checks.h"
#include "core/plan/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

using checks::InRack;

void checkDevice(InRack& in, const Device& device) {
    checks::devicePower(in, device);
    checks::deviceCooling(in, device);
    checks::deviceStructure(in, device);
    checks::deviceRecord(in, device);
}

/// Devices of which the rules say the same, and the findings of the first of them.
struct AlikeDevices {
    const Device* first;
    int suppliesLeft;
    std::size_t firstFinding;
    std::size_t endFinding;

    bool includes(const Device& device, int left) const {
        return first->type.sameAs(device.type) && suppliesLeft == left && first->cap == device.cap &&
               first->cords == device.cords && first->ownDraw == device.ownDraw && first->measured == device.measured &&
               first->mass().has_value() == device.mass().has_value() && first->ownHeight == device.ownHeight &&
               first->slot.has_value() == device.slot.has_value();
    }
};

} // namespace

Findings breaches(const Rack& rack, const RackBudgets& budgets) {
    InRack in{rack, budgets};
    checks::powerBreaches(in);
    checks::coolingBreaches(in);
    checks::structureBreaches(in);
    return std::move(in.findings);
}

Findings errorsWith(const Device& device, const Rack& rack, const RackBudgets& budgets) {
    InRack in{rack, budgets, breaches(rack, budgets)};
    checkDevice(in, device);
    if (budgets.cording && budgets.cording->limits.outlets) {
        const auto index = std::ranges::find(rack.devices, device.id, &Device::id) - rack.devices.begin();
        checks::deviceSupplies(in, device, checks::worstLosses(in).at(static_cast<std::size_t>(index)));
    }
    std::erase_if(in.findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
    return std::move(in.findings);
}

Findings checkRack(const Rack& rack, const RackBudgets& budgets, const Standards& standards) {
    InRack in{rack, budgets, breaches(rack, budgets)};
    checks::powerCautions(in, standards);
    checks::coolingCautions(in);
    checks::structureCautions(in, standards.route);
    const std::vector<checks::WorstLoss> losses = checks::worstLosses(in);
    // An inventory may put a whole store of unlike devices in one rack.
    constexpr std::ptrdiff_t mostKindsCompared = 64;
    std::vector<AlikeDevices> kinds;
    for (std::size_t index = 0; index < rack.devices.size(); ++index) {
        const Device& device = rack.devices[index];
        if (const Result<void> room = checkRoomFor(device, rack, standards); !room) {
            in.note(device, {rules::spaceConflict, "It cannot stand there: " + room.error().message,
                             "Move the device to free rack units"});
        }
        const int left = losses[index].consumer != nullptr ? losses[index].left : -1;
        const auto kind = std::find_if(kinds.end() - std::min(std::ssize(kinds), mostKindsCompared), kinds.end(),
                                       [&](const AlikeDevices& other) { return other.includes(device, left); });
        if (kind != kinds.end()) {
            for (std::size_t found = kind->firstFinding; found < kind->endFinding; ++found) {
                in.findings[found].alike.push_back(subjectOf(device, rack));
            }
            continue;
        }
        const std::size_t first = in.findings.size();
        checks::deviceSupplies(in, device, losses[index]);
        checkDevice(in, device);
        kinds.push_back({&device, left, first, in.findings.size()});
    }
    return std::move(in.findings);
}

double speedUnder(const PowerCap& cap) {
    // Switching power goes with the cube of the clock. The share that does not switch is an assumption.
    constexpr double steadyShare = 0.25;
    return std::cbrt(std::clamp((cap.limit / cap.rated - steadyShare) / (1 - steadyShare), 0.0, 1.0));
}

} // namespace rackwright
