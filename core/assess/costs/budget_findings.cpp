#include "core/assess/costs/budget_findings.h"

#include "core/assess/costs/plan_takeoff.h"
#include "core/cost/costing.h"
#include "core/workload/workload_inputs.h"

#include <algorithm>

namespace rackwright {

Findings checkBudgets(const Plan& plan, const Evaluation& evaluation) {
    if (std::ranges::none_of(plan.workloads,
                             [](const Workload& workload) { return numberOf(workload, Input::Budget).has_value(); })) {
        return {};
    }
    const cost::Takeoff takeoff = ownedTakeoffOf(plan, evaluation);
    const cost::Terms terms(plan.costs, takeoff.figures);
    return cost::checkBill(cost::billOf(takeoff.needs, plan.costs, terms), takeoff.allotments, terms);
}

} // namespace rackwright
