#pragma once

#include "core/plan/fields/field_of.h"
#include "core/plan/plan.h"

namespace rackwright {

/// Their keys start with "fabric.", "networks.", "storage." and "placement.".
const FieldsOf<ClusterChoices>& clusterFields();

/// For the option in view. It changes no equipment: designing the cluster does that.
Result<Plan> setClusterChoices(const Plan& plan, const ClusterChoices& choices);

} // namespace rackwright
