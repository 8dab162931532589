#pragma once

#include "core/facility/rack_budgets.h"
#include "core/findings/finding.h"

namespace rackwright {

/// An error for each budget that is exceeded.
Findings breaches(const Rack& rack, const RackBudgets& budgets);

/// The rack's breaches, and each way in which one of its devices cannot work there: voltage, temperature, depth.
/// Placement and dragging ask only this.
Findings errorsWith(const Device& device, const Rack& rack, const RackBudgets& budgets);

/// Everything that the rules find in one rack: its breaches, and what concerns its devices.
Findings checkRack(const Rack& rack, const RackBudgets& budgets, const Standards& standards);

/// The share of its full speed that a capped accelerator keeps on compute-bound work. It is an estimate.
double speedUnder(const PowerCap& cap);

} // namespace rackwright
