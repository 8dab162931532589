#pragma once

#include "core/assess/evaluation.h"

namespace rackwright {

/// The bill against each workload's budget. A plan that states none is not priced.
Findings checkBudgets(const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
