#pragma once

#include "core/plan/plan.h"

namespace rackwright {

/// What becomes of planned equipment that has a place already. Existing and locked equipment never moves.
enum class Placed { Stays, IsRearranged };

/// Completes the option in view around its planned systems, as its choices say: storage, management nodes and every
/// network, racked within each rack's limits, in build phases, with any PDUs, CDUs and blanking panels.
/// The same plan always gives the same result. With the baseline in view, it works on the first option.
Result<Plan> designCluster(const Plan& plan, const Catalog& catalog, Placed placed = Placed::Stays);

/// New hardware is never part of the site as it stands, so a plan that shows its baseline turns to its first option.
Plan withOptionInView(Plan plan);

/// Adds so many of a type, and racks them within every rack's limits.
Result<Plan> addSystems(const Plan& plan, std::string_view typeId, int count, const Catalog& catalog);

/// With a fabric over all systems, storage, both management networks and management nodes switched on.
ClusterChoices withEverything(ClusterChoices choices);

/// Whether it, or its rack, is locked. `rack` is null for an unracked device.
bool isPinned(const Device& device, const Rack* rack);

} // namespace rackwright
