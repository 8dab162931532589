#pragma once

#include "core/assess/evaluation.h"
#include "core/placement/capacity.h"
#include "tests/support/plans.h"

// Building sites, and asking what the rules say of them.
namespace rackwright::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Of the findings that are open, once for each group.
std::vector<std::string> rulesOf(const Plan& plan, Severity severity);
/// The first of that rule; having none fails the test.
Finding findingOf(const Plan& plan, std::string_view rule);

Plan withRoom(const Plan& plan, const RoomLimits& limits);
Plan withStandards(const Plan& plan, const std::function<void(Standards&)>& change);
/// Puts them in one rack, from the bottom up.
Plan withDevices(const Plan& plan, const std::vector<Device>& devices, std::size_t rack = 0);

std::vector<Device> devicesOf(std::string_view type, std::size_t count);
/// A 1U device with one supply, and one with two of which it needs one.
Device singleCorded(double draw);
Device dualCorded(double draw);

CircuitLoad busiestCircuit(const std::vector<Device>& devices, const Feeds& feeds, double powerFactor);

Trial trialOf(const Site& site, std::string_view type, int count);

} // namespace rackwright::test
