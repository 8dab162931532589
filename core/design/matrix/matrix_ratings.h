#pragma once

#include "core/design/matrix/matrix.h"
#include "core/workload/workload_needs.h"

namespace rackwright {

/// Fills in a sized and costed candidate's ratings, the figures behind them, and its risks.
void rateCandidate(Candidate& candidate, const Equipment& system, const Accelerator& chip, const Matrix& matrix,
                   const Needs& needs);

/// The factors of a candidate's risks, multiplied together.
double riskFactorOf(const Candidate& candidate);

/// The weighted geometric mean of a candidate's ratings, times its risk factor.
double scoreOf(const Candidate& candidate, const PerCriterion& weights);

} // namespace rackwright
