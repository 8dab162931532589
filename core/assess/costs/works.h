#pragma once

#include "core/assess/evaluation.h"
#include "core/cost/needs.h"

namespace rackwright {

/// What must be built to clear the open findings, found by trying their fixes on a copy of the plan.
/// A room's shortfall is an allowance by the kW, and an error of the facility that has neither is left unpriced.
struct Works {
    cost::Needs needs;
    /// The site once those that clear errors are done.
    Site cleared;
    /// They rack or cord planned equipment otherwise, which costs nothing.
    bool rearranges = false;
    /// The errors that are left with no price, one for each subject.
    Findings unresolved;
};
Works requiredWorks(const Plan& plan, const Evaluation& evaluation);

/// Those, after the racks, feeds, plant and moves that the option plans.
Works facilityChanges(const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
