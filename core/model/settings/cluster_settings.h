#pragma once

#include "core/model/plan.h"
#include "core/model/settings/setting.h"

namespace rackwright {

/// Their keys start with "fabric.", "networks.", "storage." and "placement.".
const Settings<ClusterChoices>& clusterSettings();

/// For the option in view. It changes no equipment: designing the cluster does that.
Result<Plan> setClusterChoices(const Plan& plan, const ClusterChoices& choices);

} // namespace rackwright
