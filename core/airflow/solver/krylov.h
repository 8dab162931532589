#pragma once

#include "core/airflow/solver/multigrid.h"
#include "core/base/progress.h"

namespace rackwright::air {

struct Goal {
    /// What may be left of the equations, as the root of the sum of squares.
    double residual = 0;
    int mostSteps = 0;
    /// Asked before each step.
    Progress progress;
};

struct Convergence {
    bool converged = false;
    int steps = 0;
};

/// Improves `x` by conjugate gradients. Every link must have its like in the other direction.
Convergence solveSymmetric(const Network& network, Multigrid& multigrid, const Values& source, Values& x,
                           const Goal& goal);

/// Improves `x` by conjugate residuals, which never lets the residual grow.
Convergence solveGeneral(const Network& network, Multigrid& multigrid, const Values& source, Values& x,
                         const Goal& goal);

} // namespace rackwright::air
