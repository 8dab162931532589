#pragma once

#include "core/facility/rack_budgets.h"

#include <bitset>

// Limits that a rack leaves out are reported once for its room, and not for each rack.
namespace rackwright {

inline constexpr std::size_t unstatedKinds = 10;
using Unstated = std::bitset<unstatedKinds>;
using UnstatedCounts = std::array<int, unstatedKinds>;

Unstated unstatedIn(const Rack& rack, const RackBudgets& budgets, const Route& route);
Findings checkUnstated(const Room& room, const UnstatedCounts& racks);

} // namespace rackwright
