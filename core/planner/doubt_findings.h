#pragma once

#include "core/model/finding.h"
#include "core/model/plan.h"

namespace rackwright {

/// One finding for each question that an imported file left open.
Findings checkDoubts(const Plan& plan);

} // namespace rackwright
