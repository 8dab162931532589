#pragma once

#include "core/plan/edits/bulk_edits.h"
#include "tests/support/plans.h"

// Finding things by name, and editing at random as the Racks and Floor pages do.
namespace rackwright::test {

/// Having no such device fails the test.
DeviceId deviceNamed(const Plan& plan, std::string_view name);

/// "A01 U1–8" as the rack is labelled, or "unracked", or "absent".
std::string whereIs(const Plan& plan, std::string_view name);

std::vector<std::string> rackNames(const Plan& plan);

/// Adds a device whose lowest unit is at that position.
Plan withDeviceAt(const Plan& plan, std::size_t rack, std::string_view type, double position, Face face = Face::Front);

/// Any one edit of a selection of devices or racks, or of a floor, which may be refused.
Result<Plan> randomEditorEdit(const Plan& plan, std::mt19937& random);

} // namespace rackwright::test
