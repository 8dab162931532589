#include "core/design/cluster/phasing.h"

#include "core/network/wiring.h"
#include "core/plan/bounds.h"

#include <algorithm>

namespace rackwright {
namespace {

bool isPlannedSystem(const Device& device) {
    return device.planned() && device.type->accelerators() > 0;
}

void setPhase(Draft& draft, const std::set<DeviceId>& devices, int phase) {
    draft.changeDevices(devices, [phase](Device& device) { device.phase = phase; });
}

/// Whether an earlier design left phases behind. Those that an inventory gave are the user's, and are kept.
bool hasOwnPhases(const Site& site) {
    bool later = false;
    for (const auto& [device, rack] : allDevices(site)) {
        if (device->phase > 1 && device->record) {
            return false;
        }
        later = later || device->phase > 1;
    }
    return later;
}

/// Gives the last phase.
int phaseSystems(Draft& draft, const PlacementChoices& choices) {
    int racks = 0;
    int phase = 1;
    draft.changeRacks([](const Rack& rack) { return std::ranges::any_of(rack.devices, &Device::planned); },
                      [&](Rack& rack) {
                          if (std::ranges::any_of(rack.devices, isPlannedSystem) && racks++ >= *choices.pilotRacks) {
                              const int later =
                                  choices.phaseRacks ? (racks - 1 - *choices.pilotRacks) / *choices.phaseRacks : 0;
                              phase = std::min(2 + later, static_cast<int>(bounds::phase.most));
                          }
                          for (Device& device : rack.devices) {
                              device.phase = isPlannedSystem(device) ? phase : std::min(device.phase, 1);
                          }
                      });
    return phase;
}

/// The switches that have links by this phase, and are set for a later one.
std::set<DeviceId> switchesDueBy(const Site& site, int phase) {
    const Members members = membersOf(site);
    std::vector<bool> due(members.size());
    for (const Network& network : wire(members, *site.cluster, phase)) {
        for (const Link& link : network.links) {
            due[static_cast<std::size_t>(link.from)] = due[static_cast<std::size_t>(link.to)] = true;
        }
    }
    std::set<DeviceId> switches;
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (due[index] && members[index].device->phase > phase) {
            switches.insert(members[index].device->id);
        }
    }
    return switches;
}

} // namespace

void assignPhases(Draft& draft) {
    PlacementChoices choices = draft.site().cluster->placement;
    if (!choices.pilotRacks && !hasOwnPhases(draft.site())) {
        return;
    }
    choices.pilotRacks = choices.pilotRacks.value_or(std::numeric_limits<int>::max());
    const int last = phaseSystems(draft, choices);
    std::set<DeviceId> later;
    for (const auto& [device, rack] : allDevices(draft.site())) {
        if (device->planned() && (device->tier || rack == nullptr)) {
            later.insert(device->id);
        }
    }
    setPhase(draft, later, last);
    for (int phase = 1; phase < last; ++phase) {
        // A switch that comes forward needs management ports, which may bring another forward.
        for (std::set<DeviceId> due; !(due = switchesDueBy(draft.site(), phase)).empty();) {
            setPhase(draft, due, phase);
        }
    }
    draft.changeRacks(
        [](const Rack& rack) { return rack.planned() && !rack.devices.empty(); },
        [](Rack& rack) { rack.phase = std::max(1, std::ranges::min(rack.devices, {}, &Device::phase).phase); });
}

} // namespace rackwright
