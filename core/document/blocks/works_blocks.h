#pragma once

#include "core/assess/evaluation.h"
#include "core/document/document.h"

// Facility works: those that the option plans, and those that its findings still call for.
namespace rackwright {

/// For the audit, with their cost and lead time.
struct WorksAccount {
    /// A few sentences for beside the verdict, and the section behind them. Both are empty if there are no works.
    std::vector<Block> summary;
    std::vector<Block> section;
    /// What must be done, with its cost and its lead time. Empty if nothing must.
    std::string decision;
};

WorksAccount worksAccountOf(const Plan& plan, const Evaluation& evaluation);

/// For the install pack, without prices: what the findings call for and the option does not plan.
std::vector<Block> unplannedWorksBlocks(const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
