#include "core/assess/costs/budget_findings.h"

#include "core/assess/costs/plan_takeoff.h"
#include "core/cost/costing.h"
#include "core/workload/workload_inputs.h"

#include <algorithm>
#include <cmath>

namespace rackwright {

BillReview reviewBill(const Plan& plan, const Evaluation& evaluation) {
    const Maybe budget = cost::statedNumber(plan.costs, cost::Term::Budget);
    if (!budget && std::ranges::none_of(plan.workloads,
                                        [](const Workload& workload) { return isStated(workload, Input::Budget); })) {
        return {};
    }
    const cost::Takeoff takeoff = ownedTakeoffOf(plan, evaluation);
    const cost::Terms terms(plan.costs, takeoff.figures);
    const cost::Bill bill = cost::billOf(takeoff.needs, plan.costs, terms);
    BillReview review{cost::checkBill(bill, takeoff.allotments, terms)};
    if (budget) {
        review.bill = Budget{Resource::Other, "Budget",           std::round(inWholeUnits(bill.total())),
                             *budget,         bill.currency.code, bill.unpriced() > 0};
    }
    return review;
}

} // namespace rackwright
