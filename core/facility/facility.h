#pragma once

#include "core/facility/cooling/energy.h"
#include "core/facility/failures.h"
#include "core/facility/rules/room_rules.h"
#include "core/facility/rules/service_rules.h"

namespace rackwright {

/// All that the racks share: rooms, the power chain and the cooling, in every single failure.
struct Facility {
    PowerChain chain;
    CoolingPools cooling;
    /// In the order of the site's rooms.
    std::vector<RoomBudgets> rooms;
    /// Of every room, as the rooms see it: heat that liquid-to-air CDUs return counts as air.
    Load load;
    Sweep sweep;
    /// The same on what is left, if anything is out for maintenance.
    std::optional<Sweep> maintenance;
    Energy energy;
    /// Before waivers, and without those of single racks.
    Findings findings;
};

/// `racks` are in the order of the site's, and stand in for them.
/// A site that is only part built is told what plant the whole of it `describes`.
Facility assessFacility(const Site& site, RackAssessments racks, std::optional<Described> describes = {},
                        const EnergyUse& use = {});

} // namespace rackwright
