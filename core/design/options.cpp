#include "core/design/options.h"

#include "core/assess/costs/plan_takeoff.h"
#include "core/assess/summary.h"
#include "core/base/format.h"
#include "core/design/deal_budget.h"
#include "core/design/design.h"
#include "core/plan/edits/edits.h"
#include "core/workload/workload_needs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

struct Proposal {
    Aim aim;
    const char* name;
    /// The least demand that it is sized for, over the stated one.
    double headroom;
};

constexpr std::array proposals{Proposal{Aim::LowestOwnershipCost, "Lowest cost", 1},
                               Proposal{Aim::BestRanked, "Balanced", 1.25},
                               Proposal{Aim::BestRanked, "Room to grow", 2}};
/// While an option would repeat an earlier one's hardware, its demand is raised by this factor, up to the most.
constexpr double headroomStep = 1.5;
constexpr double mostHeadroom = 64;

/// The headroom is stated as growth, over as many years as the input allows so that the most of it can be.
Result<Workload> grown(const Workload& workload, double headroom) {
    const double years = fieldOf(workload.kind, Input::GrowthYears)->rule.most;
    const double growth = std::min(std::pow(growthFactor(workload) * headroom, 1 / years) - 1 - 1e-12,
                                   fieldOf(workload.kind, Input::Growth)->rule.most);
    return withInput(workload, "growth_years", formatExact(years)).and_then([&](const Workload& later) {
        return withInput(later, "growth", formatExact(growth));
    });
}

/// Serves every workload of the active option anew.
Result<Plan> designedFor(Aim aim, double headroom, Plan plan, const Catalog& catalog) {
    const std::vector<Workload> stated = plan.workloads;
    for (std::size_t index = 0; index < stated.size(); ++index) {
        if (headroom > 1) {
            plan.workloads[index] = grown(stated[index], headroom).value_or(stated[index]);
        }
        Matrix matrix = rankWithoutBudget(plan, plan.workloads[index], catalog);
        if (headroom > 1 && bestAvailable(matrix) == nullptr) {
            // The workload's own limits leave it no headroom.
            plan.workloads[index] = stated[index];
            matrix = rankWithoutBudget(plan, stated[index], catalog);
        }
        const Candidate* chosen = chosenFor(aim, matrix);
        if (chosen == nullptr) {
            return fail("No system can serve " + inQuotes(stated[index].name) + "; the decision matrix says why");
        }
        Result<Plan> served = useSystem(plan, stated[index].id, chosen->system, catalog);
        if (!served) {
            return served;
        }
        plan = std::move(*served);
    }
    plan.workloads = stated;
    return plan;
}

using SystemCounts = std::map<std::string, int>;

SystemCounts systemsOf(Plan plan, std::optional<OptionId> option) {
    plan.activeOption = option;
    const Site site = siteOf(plan);
    SystemCounts counts;
    for (const Located& located : allDevices(site)) {
        if (located.device->type->accelerators() > 0) {
            ++counts[located.device->type->info.id];
        }
    }
    return counts;
}

/// Adds options one by one, each a copy of the original, within the budget, and unlike those before it.
class Proposer {
public:
    Proposer(Plan plan, const Catalog& catalog)
        : original_(plan.activeOption), plan_(std::move(plan)), catalog_(catalog) {}

    /// One that cannot be made so is left out, with those after it. It refuses if that is the first.
    Result<Plan> run() && {
        for (const Proposal& proposal : proposals) {
            if (const Result<void> added = add(proposal); !added) {
                return earlier_.empty() ? fail(added.error()) : Result<Plan>(std::move(plan_));
            }
        }
        return std::move(plan_);
    }

private:
    Result<void> add(const Proposal& proposal) {
        // A repeat calls for more headroom and an overspend for less, so the two close in on what is between them.
        constexpr double finestStep = 1.03;
        double tooLittle = headroom_;
        std::optional<double> tooMuch;
        Error refusal{"No further design differs from the others"};
        for (double headroom = std::max(proposal.headroom, headroom_);
             headroom <= mostHeadroom && (!tooMuch || *tooMuch > tooLittle * finestStep);
             headroom = tooMuch ? std::sqrt(tooLittle * *tooMuch) : headroom * headroomStep) {
            Result<Plan> designed = addOption(plan_, original_).and_then([&](const Plan& added) {
                return keptToBudget(proposal.aim, [&](Aim aim) { return designedFor(aim, headroom, added, catalog_); });
            });
            if (!designed) {
                return fail(designed.error());
            }
            SystemCounts systems = systemsOf(*designed, designed->activeOption);
            if (const std::optional<Budget> bill = overspendOf(*designed)) {
                const Currency currency{bill->unit};
                refusal = {fmt::format("No design is within the budget of {}: the cheapest comes to {}. Raise the "
                                       "budget, lower the demand, or allow more vendors",
                                       currency.exact(moneyOf(bill->available)),
                                       currency.exact(moneyOf(bill->required)))};
                tooMuch = headroom;
            } else if (std::ranges::count(earlier_, systems) > 0) {
                tooLittle = headroom;
            } else {
                earlier_.push_back(std::move(systems));
                plan_ = std::move(*designed);
                headroom_ = headroom;
                return {};
            }
        }
        return fail(refusal);
    }

    std::optional<OptionId> original_;
    Plan plan_;
    const Catalog& catalog_;
    std::vector<SystemCounts> earlier_;
    /// Of the last option that was added.
    double headroom_ = 1;
};

/// None where it is incomplete.
std::optional<Money> totalOf(Plan plan, OptionId option, const Catalog& catalog) {
    plan.activeOption = option;
    const cost::Ownership owned = summariseOption(plan, catalog, {}).costing.ownership;
    return owned.incomplete ? std::nullopt : std::optional(owned.total);
}

bool changesNothing(const Option& option) {
    return option == Option{.id = option.id, .name = option.name, .cluster = option.cluster};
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
    speed.figure =
        rate > 0 ? formatScaled(rate) + " " + std::string(traitsOf(workload.kind).output.rateUnit) : "Served";
    std::vector<std::string> details;
    if (sized->jobTime && sized->rate && rate > 0) {
        details.push_back("finishes in about " + formatDuration(sized->jobTime->value * (sized->rate->value / rate)));
        if (scale == 1 && sized->spares == 0 && sized->gpusAtWork() < sized->gpus) {
            details.push_back("on " + formatNumber(sized->gpusAtWork()) + " of " + formatCount(sized->gpus, "GPU"));
        }
    } else if (sized->timePerToken && scale >= 1) {
        details.push_back(formatDuration(sized->timePerToken->value) + " a token" + (scale > 1 ? " or better" : ""));
    }
    if (scale != 1) {
        details.push_back(scale < 1 ? "short of the demand" : formatUpTo(scale, 1) + " × the servers needed");
    }
    speed.detail = fmt::format("{}", fmt::join(details, ", "));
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

std::string earlierName(const std::string& name, const std::vector<Option>& options) {
    std::string earlier = name + " (earlier)";
    for (int number = 2;
         std::ranges::count(options, lowered(earlier), [](const Option& option) { return lowered(option.name); }) > 0;
         ++number) {
        earlier = name + " (earlier " + std::to_string(number) + ")";
    }
    return earlier;
}

} // namespace

Result<Plan> proposeThree(const Plan& plan, const Catalog& catalog) {
    if (plan.workloads.empty()) {
        return fail("Add a workload first: the three options come from its decision matrix");
    }
    Result<Plan> proposed = Proposer(plan, catalog).run();
    if (!proposed) {
        return proposed;
    }
    const Plan designs = *proposed;
    std::vector<Option>& options = proposed->options;
    std::vector<Option> added(options.begin() + std::ssize(plan.options), options.end());
    // The matrix only estimates most of its prices, which can turn the order round.
    if (const std::optional<Money> second = added.size() > 1 ? totalOf(*proposed, added[1].id, catalog) : std::nullopt;
        second && second < totalOf(*proposed, added[0].id, catalog)) {
        std::swap(added[0], added[1]);
    }
    const Option* original = activeOptionOf(plan);
    const auto twin = std::ranges::find(added, systemsOf(plan, plan.activeOption),
                                        [&](const Option& option) { return systemsOf(*proposed, option.id); });
    const bool absorbed = original != nullptr && (twin != added.end() || changesNothing(*original));
    if (original != nullptr && twin != added.end()) {
        // It may have been arranged by hand.
        *twin = *original;
    }
    options = plan.options;
    const auto isNamesake = [&](const Option& option) {
        return std::ranges::any_of(
            proposals, [&](const Proposal& proposal) { return lowered(option.name) == lowered(proposal.name); });
    };
    std::erase_if(options, [&](const Option& option) { return absorbed && option.id == original->id; });
    for (Option& fresh : added) {
        const auto same =
            std::ranges::find_if(options, [&, systems = systemsOf(designs, fresh.id)](const Option& option) {
                return isNamesake(option) && option.cluster == fresh.cluster && systemsOf(plan, option.id) == systems;
            });
        if (same != options.end()) {
            fresh = *same;
            options.erase(same);
        }
    }
    // An earlier proposal that differs may hold the user's own work, so it stays under another name.
    for (Option& option : options) {
        if (isNamesake(option)) {
            option.name = earlierName(option.name, options);
        }
    }
    for (std::size_t index = 0; index < added.size(); ++index) {
        added[index].name = proposals.at(index).name;
    }
    options.insert(options.end(), added.begin(), added.end());
    proposed->activeOption = added.at(added.size() > 1 ? 1 : 0).id;
    return proposed;
}

OptionSummary summariseOption(const Plan& plan, const Catalog& catalog, Date today) {
    const Option* option = activeOptionOf(plan);
    const Evaluation evaluation = evaluate(plan);
    const std::vector<Assignment> assignments = assignmentsOf(plan, evaluation);
    const cost::Takeoff takeoff = takeoffOf(plan, evaluation, catalog);
    OptionSummary summary{.id = option != nullptr ? option->id : OptionId{},
                          .name = option != nullptr ? option->name : "",
                          .systems = systemsIn(assignments),
                          .verdict = evaluation.verdict,
                          .verdictBadge = verdictBadge(evaluation),
                          .added = takeoff.added,
                          .costing = cost::costingOf(takeoff, plan.costs, today)};
    for (const Workload& workload : plan.workloads) {
        summary.speeds.push_back(speedOf(workload, assignments));
    }
    return summary;
}

std::vector<OptionSummary> compareOptions(const Plan& plan, const Catalog& catalog, Date today) {
    std::vector<OptionSummary> summaries;
    Plan shown = plan;
    for (const Option& option : plan.options) {
        shown.activeOption = option.id;
        summaries.push_back(summariseOption(shown, catalog, today));
    }
    return summaries;
}

} // namespace rackwright
