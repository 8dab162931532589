#include "core/design/deal_budget.h"

#include "core/assess/evaluation.h"
#include "core/cost/terms.h"
#include "core/design/matrix/matrix_ratings.h"

#include <algorithm>

namespace rackwright {

const Candidate* chosenFor(Aim aim, const Matrix& matrix) {
    const Candidate* best = bestAvailable(matrix);
    if (best == nullptr || aim == Aim::BestRanked) {
        return best;
    }
    const auto amount = aim == Aim::LowestPrice ? &Candidate::price : &Candidate::cost;
    // Hardware that is old, unlicensed, unmeasured or in need of liquid that the site may lack is no bargain.
    const double leastRiskFactor = std::min(0.9, riskFactorOf(*best));
    // Liquid that the site may lack calls for works just as a shortfall does.
    const Standing worst = best->liquidInDoubt ? std::max(best->standing, Standing::OverSiteBudget) : best->standing;
    const Candidate* cheapest = best;
    for (const Candidate& candidate : matrix.candidates) {
        if (candidate.standing <= worst && candidate.*amount && riskFactorOf(candidate) >= leastRiskFactor &&
            (!(cheapest->*amount) || candidate.*amount < cheapest->*amount)) {
            cheapest = &candidate;
        }
    }
    return cheapest;
}

Matrix rankWithoutBudget(Plan plan, const Workload& workload, const Catalog& library) {
    plan.costs.terms.erase(cost::fieldOf(cost::Term::Budget)->key);
    return rankSystems(plan, workload, plan.catalog.over(library));
}

std::optional<Budget> overspendOf(const Plan& plan) {
    if (!cost::statedNumber(plan.costs, cost::Term::Budget)) {
        return std::nullopt;
    }
    std::optional<Budget> bill = evaluate(plan).bill;
    return bill && bill->state() == BudgetState::Over ? bill : std::nullopt;
}

Result<Plan> keptToBudget(Aim aim, const std::function<Result<Plan>(Aim)>& design) {
    Result<Plan> wanted = design(aim);
    const std::optional<Budget> over = wanted ? overspendOf(*wanted) : std::nullopt;
    if (!over) {
        return wanted;
    }
    Result<Plan> cheap = design(Aim::LowestPrice);
    const std::optional<Budget> stillOver = cheap ? overspendOf(*cheap) : over;
    return !stillOver || stillOver->required < over->required ? cheap : wanted;
}

} // namespace rackwright
