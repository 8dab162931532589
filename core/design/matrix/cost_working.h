#pragma once

#include "core/design/matrix/matrix.h"

// From a candidate's price to its cost in the matrix, and on to the total of the Costs page.
namespace rackwright {

/// The price, what else is bought, and the running costs, which sum to the candidate's cost.
Working explainCost(const Matrix& matrix, const Candidate& candidate);

/// What the matrix leaves out, and what the option in view would cost with this candidate in it. It designs that
/// option, so it is slow.
Working explainWholeCost(const Plan& plan, const Matrix& matrix, const Candidate& candidate, const Catalog& catalog);

} // namespace rackwright
