#pragma once

#include "core/assess/evaluation.h"
#include "core/cost/costing.h"

namespace rackwright {

/// Adds the options "Lowest cost", "Balanced" and "Room to grow", each a copy of the active one with every workload
/// served anew from its decision matrix, and shows "Balanced". No two have the same systems, and none is over the
/// budget. An option of such a name with other systems is kept as "NAME (earlier)". The active one is dropped if it
/// changes nothing, and becomes one of the three if it has the same systems.
Result<Plan> proposeThree(const Plan& plan, const Catalog& catalog);

/// How well an option serves one workload.
struct WorkloadSpeed {
    std::string workload;
    /// The most that it gives, "91k tokens/s", and "27 ms a token".
    std::string figure;
    std::string detail;
};

/// What sets one option apart from the others.
struct OptionSummary {
    OptionId id;
    std::string name;
    /// "5 × NVIDIA DGX B200"
    std::string systems;
    Verdict verdict = Verdict::Conditional;
    std::string verdictBadge;
    /// In the order of the plan's workloads.
    std::vector<WorkloadSpeed> speeds;
    cost::Usage added;
    cost::Costing costing;
};

/// Evaluates and prices the option in view.
OptionSummary summariseOption(const Plan& plan, const Catalog& catalog, Date today);

/// The same for every option, in the plan's order.
std::vector<OptionSummary> compareOptions(const Plan& plan, const Catalog& catalog, Date today);

} // namespace rackwright
