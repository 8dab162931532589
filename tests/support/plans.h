#pragma once

#include "core/plan/edits/edits.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>

#include <random>

namespace rackwright::test {

Shared<Equipment> typeOf(std::string_view id);

Feeds feedsOf(int sources, double voltage, double rating, int phases = 3);

/// A plan whose baseline has that many empty racks under these limits, with its option active.
Plan planWithRacks(int count, const RackLimits& limits = {}, ElectricalCode code = ElectricalCode::Iec);

RackId rackAt(const Plan& plan, std::size_t index);

/// Adds devices to the lowest free units of a rack.
Plan filled(Plan plan, std::size_t rack, std::string_view type, int count = 1);

/// The plan's last new device.
DeviceId lastDevice(const Plan& plan);

// The edits of many things, for just one.
/// The copy has a new name, and its id is the returned plan's `lastId`.
Result<Plan> copyDevice(const Plan& plan, DeviceId id, const Place& place);
Result<Plan> moveDevice(const Plan& plan, DeviceId id, const Place& place);
/// Replaces a device's name, workload and own figures with those of `changed`.
Result<Plan> describeDevice(const Plan& plan, const Device& changed);
Result<Plan> removeDevice(const Plan& plan, DeviceId id);
Result<Plan> renameRack(const Plan& plan, RackId id, std::string_view name);
/// Its devices stay in the plan, unracked.
Result<Plan> removeRack(const Plan& plan, RackId id);

/// Designs a brief that is given as text.
Result<Plan> designed(std::string_view brief);

/// Any one edit of racks, devices or options, which may be refused.
Result<Plan> randomEdit(const Plan& plan, std::mt19937& random);

} // namespace rackwright::test
