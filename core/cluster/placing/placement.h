#pragma once

#include "core/model/edits/draft.h"
#include "core/model/edits/edits.h"
#include "core/model/finding.h"

#include <tl/expected.hpp>

namespace rackwright {

/// The device in the free place where it belongs: light switches high, everything else low. Only space is asked.
tl::expected<Device, Finding> settled(const Device& device, const Rack& rack, const Standards& standards);

/// The rack with the device settled in it, or the error that adding it would raise.
tl::expected<Rack, Finding> withDevice(const Rack& rack, const Device& device, const Standards& standards);

/// Where withDevice would put it; none if the rack cannot take it.
std::optional<Place> placeIn(const Rack& rack, const Device& device, const Standards& standards);

/// Whether any rack that takes one would take the other instead.
bool interchangeable(const Device& one, const Device& other);

/// Racks the devices, heaviest first, in the first racks that take them or else evenly, as the option's choices say.
/// It adds racks if the site allows.
/// No rack's limit is broken: what no rack can take is left unracked. Room budgets do not stop it.
void placeDevices(Draft& draft, std::vector<Device> devices);

/// Places whatever the plan holds unracked. Refuses if none of it can be placed.
Result<Plan> placeUnracked(const Plan& plan);

/// Why automatic placement leaves a device of this kind unracked; none if it would not.
std::optional<Finding> obstacleTo(const Device& device, const Site& site);

} // namespace rackwright
