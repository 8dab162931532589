#include "core/planner/options.h"

#include "core/model/base/format.h"
#include "core/model/edits/edits.h"
#include "core/planner/design.h"
#include "core/planner/matrix/matrix.h"
#include "core/planner/plan_takeoff.h"
#include "core/planner/summary.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

enum class Aim { LowestCost, Balanced, RoomToGrow };

constexpr std::array aims{std::pair(Aim::LowestCost, "Lowest cost"), std::pair(Aim::Balanced, "Balanced"),
                          std::pair(Aim::RoomToGrow, "Room to grow")};

/// The demand that "Balanced" and "Room to grow" are sized for, over the stated one.
constexpr double someHeadroom = 1.25;
constexpr double roomToGrow = 2;

/// Of the candidates that stand as well as the first, the one that suits the aim; null if none can be racked.
const Candidate* choose(const Matrix& matrix, Aim aim) {
    const Candidate* best = bestAvailable(matrix);
    if (best == nullptr || aim != Aim::LowestCost) {
        return best;
    }
    const Candidate* cheapest = best;
    for (const Candidate& candidate : matrix.candidates) {
        if (candidate.standing == best->standing && candidate.cost &&
            (!cheapest->cost || candidate.cost < cheapest->cost)) {
            cheapest = &candidate;
        }
    }
    return cheapest;
}

Result<Workload> grown(const Workload& workload, double headroom) {
    const double factor =
        std::pow(1 + *numberOf(workload, Input::Growth), *numberOf(workload, Input::GrowthYears)) * headroom;
    constexpr double years = 2;
    return withInput(workload, "growth_years", formatExact(years)).and_then([&](const Workload& later) {
        return withInput(later, "growth", formatExact(std::min(std::pow(factor, 1 / years) - 1 - 1e-12, 10.0)));
    });
}

/// Serves every workload of the active option anew.
Result<Plan> designedFor(Aim aim, Plan plan, const Catalog& catalog) {
    const std::vector<Workload> stated = plan.workloads;
    for (std::size_t index = 0; index < stated.size(); ++index) {
        if (aim != Aim::LowestCost) {
            plan.workloads[index] =
                grown(stated[index], aim == Aim::Balanced ? someHeadroom : roomToGrow).value_or(stated[index]);
        }
        const Matrix matrix = rankSystems(plan, plan.workloads[index], plan.catalog.over(catalog));
        const Candidate* chosen = choose(matrix, aim);
        if (chosen == nullptr && aim == Aim::LowestCost) {
            return fail("No system can serve " + inQuotes(stated[index].name) + "; the decision matrix says why");
        }
        Result<Plan> served = chosen != nullptr ? useSystem(plan, stated[index].id, chosen->system, catalog) : plan;
        if (!served) {
            return served;
        }
        plan = std::move(*served);
    }
    plan.workloads = stated;
    return plan;
}

/// None where it is incomplete.
std::optional<Money> totalOf(Plan plan, OptionId option, const Catalog& catalog) {
    plan.activeOption = option;
    const cost::Ownership owned = cost::costingOf(takeoffOf(plan, evaluate(plan), catalog), plan.costs, {}).ownership;
    return owned.incomplete ? std::nullopt : std::optional(owned.total);
}

WorkloadSpeed speedOf(const Workload& workload, const std::vector<Assignment>& assignments) {
    WorkloadSpeed speed{workload.name, "Not served"};
    double rate = 0;
    double scale = 0;
    const Sizing* sized = nullptr;
    for (const Assignment& assignment : assignments) {
        if (assignment.workload != nullptr && assignment.workload->id == workload.id && assignment.sizing) {
            sized = &*assignment.sizing;
            rate += sized->rate ? sized->rate->value * assignment.scale() : 0;
            scale += assignment.scale();
        }
    }
    if (sized == nullptr || scale <= 0) {
        return speed;
    }
    speed.figure = rate > 0 ? formatScaled(rate) + " " + std::string(rateUnitOf(workload.kind)) : "Served";
    if (sized->jobTime) {
        speed.detail = "finishes in about " + formatDuration(sized->jobTime->value * (sized->rate->value / rate));
    } else if (sized->timePerToken) {
        speed.detail = formatDuration(sized->timePerToken->value) + " a token" + (scale > 1 ? " or better" : "");
    }
    return speed;
}

std::string systemsIn(const std::vector<Assignment>& assignments) {
    std::map<std::string, int> counts;
    for (const Assignment& assignment : assignments) {
        counts[assignment.system->info.name()] += assignment.count;
    }
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        parts.push_back(formatNumber(count) + " × " + name);
    }
    return parts.empty() ? "No accelerators" : listed(parts, 3);
}

} // namespace

Result<Plan> proposeThree(const Plan& plan, const Catalog& catalog) {
    if (plan.workloads.empty()) {
        return fail("Add a workload first: the three options come from its decision matrix");
    }
    Result<Plan> proposed = plan;
    for (const auto& [aim, name] : aims) {
        proposed = proposed.and_then([&](const Plan& soFar) { return addOption(soFar, plan.activeOption); })
                       .and_then([&, which = aim](const Plan& added) { return designedFor(which, added, catalog); });
    }
    if (!proposed) {
        return proposed;
    }
    std::vector<Option>& options = proposed->options;
    std::vector<Option> added(options.end() - std::ssize(aims), options.end());
    // The matrix counts no storage or works, which can turn the order round.
    if (const std::optional<Money> balanced = totalOf(*proposed, added[1].id, catalog);
        balanced && balanced < totalOf(*proposed, added[0].id, catalog)) {
        std::swap(added[0], added[1]);
    }
    options.resize(options.size() - aims.size());
    for (std::size_t index = 0; index < aims.size(); ++index) {
        added[index].name = aims.at(index).second;
        std::erase_if(options,
                      [&](const Option& option) { return lowered(option.name) == lowered(added[index].name); });
    }
    options.insert(options.end(), added.begin(), added.end());
    proposed->activeOption = added[1].id;
    return proposed;
}

std::vector<OptionSummary> compareOptions(const Plan& plan, const Catalog& catalog, cost::Date today) {
    std::vector<OptionSummary> summaries;
    Plan shown = plan;
    for (const Option& option : plan.options) {
        shown.activeOption = option.id;
        const Evaluation evaluation = evaluate(shown);
        const std::vector<Assignment> assignments = assignmentsOf(shown, evaluation);
        const cost::Takeoff takeoff = takeoffOf(shown, evaluation, catalog);
        OptionSummary& summary = summaries.emplace_back(OptionSummary{option.id,
                                                                      option.name,
                                                                      systemsIn(assignments),
                                                                      evaluation.verdict,
                                                                      verdictBadge(evaluation),
                                                                      {},
                                                                      takeoff.added,
                                                                      cost::costingOf(takeoff, plan.costs, today)});
        for (const Workload& workload : plan.workloads) {
            summary.speeds.push_back(speedOf(workload, assignments));
        }
    }
    return summaries;
}

} // namespace rackwright
