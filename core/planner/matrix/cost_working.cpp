#include "core/planner/matrix/cost_working.h"

#include "core/model/base/format.h"
#include "core/planner/design.h"
#include "core/planner/matrix/matrix_words.h"
#include "core/planner/options.h"

namespace rackwright {

Working explainCost(const Matrix& matrix, const Candidate& candidate) {
    const cost::Currency& currency = matrix.terms.currency;
    const auto beyond = [&](std::optional<Money> whole, std::optional<Money> part) {
        return currency.exact(cost::moneyOf(cost::amountOf(whole) - cost::amountOf(part)));
    };
    return {{formatCount(candidate.servers, "server") +
                 (candidate.switches > 0 ? " and " + formatCount(candidate.switches, "switch", "switches") : ""),
             currency.exact(candidate.price)},
            {"Racks, services and tax", beyond(candidate.capital, candidate.price)},
            {"Running them", beyond(candidate.cost, candidate.capital)},
            {costHeading(matrix) + " in the matrix", currency.exact(candidate.cost)}};
}

Working explainWholeCost(const Plan& plan, const Matrix& matrix, const Candidate& candidate, const Catalog& catalog) {
    const std::string label = "Total on the Costs page";
    const Result<Plan> designed = useSystem(plan, matrix.workload.id, candidate.system, catalog);
    if (!designed) {
        return {{label, designed.error().message}};
    }
    const cost::Costing costing = summariseOption(*designed, catalog, {}).costing;
    const Money total = costing.ownership.total;
    const auto shown = [&](Money amount) {
        return (costing.ownership.incomplete ? "≥ " : "") + costing.currency().exact(amount);
    };
    Working working;
    if (candidate.cost && costing.currency().code == matrix.terms.currency.code) {
        working.push_back({"Storage and all else planned", shown(total - *candidate.cost)});
    }
    working.push_back({label, shown(total)});
    return working;
}

} // namespace rackwright
