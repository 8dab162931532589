#pragma once

#include "core/document/document.h"

namespace rackwright {

/// What the installers of the plan's active option work from. `evaluation` must be of that same plan.
Document installPack(const Plan& plan, const Evaluation& evaluation, const std::string& date);

} // namespace rackwright
