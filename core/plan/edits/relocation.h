#pragma once

#include "core/plan/edits/draft.h"
#include "core/plan/edits/edits.h"

// Moving and copying several devices at once. Either all of them find their places, or the edit is refused.
namespace rackwright {

using DeviceIds = std::set<DeviceId>;
using RackIds = std::set<RackId>;

/// A device on its way to a place, with whatever is in its bays.
struct Relocation {
    Device device;
    Place place;
    std::vector<Device> children;

    /// The device and its children, with the slots that they have at `place`.
    std::vector<Device> unpacked() const;
};

using Relocations = std::vector<Relocation>;

/// The chosen devices at their present places, rack by rack. A chassis takes its children, chosen or not.
Relocations relocationsOf(const Site& site, const DeviceIds& chosen);

/// Every device in them, children included.
DeviceIds idsIn(const Relocations& relocations);

/// Refuses what is locked, or is in a locked rack.
Result<void> checkUnlocked(const Site& site, const DeviceIds& devices);

/// Puts devices that are in no list yet in their places. One with no slot goes to the lowest free units.
Result<void> deliver(Draft& draft, Relocations relocations);

Result<Plan> moveToPlaces(const Plan& plan, Relocations relocations);

/// The devices may be another plan's, whose types are in `catalog`. The copies have every id above the old `lastId`.
Result<Plan> copyToPlaces(const Plan& plan, Relocations relocations, const Catalog& catalog);

/// Turns devices into new ones of the draft's plan, without what is true of the originals alone, such as a serial
/// number.
Result<void> renew(Draft& draft, const std::vector<Device*>& devices, const Catalog& catalog);

} // namespace rackwright
