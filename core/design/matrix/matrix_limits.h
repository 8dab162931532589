#pragma once

#include "core/design/matrix/matrix.h"

namespace rackwright {

void ruleOut(Candidate& candidate, Standing standing, std::string verdict, std::string reason);

/// Rules a candidate out by the first hard limit that it breaks, of the deal or of its workload. An unknown figure
/// breaks its limit.
void applyLimits(Candidate& candidate, const Equipment& system, const Accelerator& chip, const Matrix& matrix);

} // namespace rackwright
