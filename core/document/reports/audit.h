#pragma once

#include "core/document/document.h"

namespace rackwright {

/// The readiness audit of the plan's active option. `evaluation` must be of that same plan.
Document readinessAudit(const Plan& plan, const Evaluation& evaluation, const std::string& date);

} // namespace rackwright
