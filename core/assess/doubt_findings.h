#pragma once

#include "core/findings/finding.h"
#include "core/plan/plan.h"

namespace rackwright {

/// One finding for each question that an imported file left open.
Findings checkDoubts(const Plan& plan);

} // namespace rackwright
