#pragma once

#include "core/findings/finding.h"
#include "core/plan/edits/draft.h"
#include "core/plan/edits/edits.h"

#include <tl/expected.hpp>

namespace rackwright {

/// The device in the free place where it belongs: light switches high, everything else low. Only space is asked,
/// but a heavy device is never left high up over light ones.
tl::expected<Device, Finding> settled(const Device& device, const Rack& rack, const Standards& standards);

/// The rack with the device settled in it, or the error that adding it would raise.
tl::expected<Rack, Finding> withDevice(const Rack& rack, const Device& device, const Standards& standards);

/// Where withDevice would put it; none if the rack cannot take it.
std::optional<Place> placeIn(const Rack& rack, const Device& device, const Standards& standards);

/// Whether any rack that takes one would take the other instead.
bool interchangeable(const Device& one, const Device& other);

/// Racks the devices, heaviest first, in the first racks that take them or else evenly, as the option's choices say.
/// It adds racks if the site allows.
/// No rack's limit is broken, and no other tenant's rack is used: what no rack can take is left unracked. Accelerator
/// systems go where the rooms and the plant carry them if that can be done, and otherwise in the first racks too.
void placeDevices(Draft& draft, std::vector<Device> devices);

/// Places whatever the plan holds unracked. Refuses if none of it can be placed.
Result<Plan> placeUnracked(const Plan& plan);

/// Why automatic placement would leave each of the site's unracked devices so; none for one that it would rack.
/// `tenant` is whose they are unless they say.
std::vector<std::optional<Finding>> obstaclesToUnracked(const Site& site, std::string_view tenant);

/// Heavy and in the upper half, with less than half of what is beneath it heavy too.
bool isTopHeavy(const Device& device, const Rack& rack, const Standards& standards);

Finding inAnotherTenantsRack();

/// Whether a rack that refuses `one` is sure to refuse `other`, which is like it but draws no less.
bool asksNoLess(const Device& other, const Device& one);

} // namespace rackwright
