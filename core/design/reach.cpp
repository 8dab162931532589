#include "core/design/reach.h"

#include "core/assess/costs/plan_takeoff.h"
#include "core/assess/hosting/deal_limits.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/cost/bill.h"
#include "core/design/cluster/cluster_design.h"
#include "core/design/design.h"
#include "core/plan/edits/draft.h"
#include "core/plan/edits/edits.h"
#include "core/workload/workload_inputs.h"

#include <cmath>

namespace rackwright {
namespace {

constexpr double leastFactor = 0.001;
constexpr double mostFactor = 100'000;
/// The search ends once this much more no longer holds.
constexpr double fineStep = 1.02;

/// Down to three digits, which a client can repeat.
double plainFactor(double factor) {
    const double step = std::pow(10, std::floor(std::log10(factor)) - 2);
    return *withoutNoise(std::floor(factor / step + 1e-9) * step);
}

/// The largest factor up to `most` that holds, from one that does.
double raisedFrom(double holding, double most, double firstStep, const std::function<bool(double)>& holds) {
    double failing = 0;
    for (double step = firstStep; failing == 0 && holding < most; step *= step) {
        const double tried = std::min(most, plainFactor(holding * step));
        (holds(tried) ? holding : failing) = tried;
    }
    while (failing > holding * fineStep) {
        const double middle = plainFactor(std::sqrt(holding * failing));
        if (middle <= holding) {
            break;
        }
        (holds(middle) ? holding : failing) = middle;
    }
    return holding;
}

/// The same from nothing; zero if not even the least holds.
double largestThatHolds(const std::function<bool(double)>& holds) {
    for (const double start : {1.0, 0.1, leastFactor}) {
        if (holds(start)) {
            return raisedFrom(start, mostFactor, 2, holds);
        }
    }
    return 0;
}

/// Only the counts are worked out, and nothing is racked.
bool servesAt(double factor, const Plan& plan, const Hosts& hosts,
              const std::function<bool(const Workload&)>& grows = {}) {
    const Result<Plan> more = scaleDemand(plan, factor, grows);
    return more && servesAll(hostingOf(more->workloads, hosts, designSizer(plan, plan.catalog)), more->workloads);
}

/// Each workload asks for no more availability than it has on those hosts.
Plan asAvailableAs(Plan plan, const Hosting& hosting) {
    for (Workload& workload : plan.workloads) {
        const Hosted* hosted = hosting.find(workload.id);
        for (const Resilience less : {Resilience::Survives, Resilience::None}) {
            if (hosted != nullptr && !meets(resilienceOf(workload), hosted->withOneLost.value_or(0))) {
                workload = *withInput(workload, "availability", keyOf(less));
            }
        }
    }
    return plan;
}

/// What a design takes of the means, as a share of them; infinite where that is not known.
struct Gauge {
    const Plan& plan;
    const Evaluation& evaluation;

    double operator()(Money budget) const {
        const cost::Takeoff takeoff = ownedTakeoffOf(plan, evaluation);
        const cost::Bill bill = cost::billOf(takeoff.needs, plan.costs, cost::Terms(plan.costs, takeoff.figures));
        return bill.unpriced() > 0 ? HUGE_VAL : bill.total() / budget;
    }
    double operator()(Power power) const {
        const cost::Usage added = ownedTakeoffOf(plan, evaluation).added;
        return added.unknownDraws > 0 ? HUGE_VAL : added.reserved / power;
    }
    double operator()(GpuCount count) const { return ownedTakeoffOf(plan, evaluation).added.accelerators / count.gpus; }
    double operator()(const NamedServers& /*servers*/) const { return 0; }
};

/// The first error of power, cooling, space or weight that is not among those which the site has already.
std::optional<std::string> newSiteError(const Evaluation& evaluation, const std::set<FindingKey>& known) {
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& first = group.first();
        const auto isNew = [&](const Finding* finding) { return !known.contains(identityOf(*finding)); };
        if (first.severity == Severity::Error && !first.waiver &&
            !isOneOf(first.resource, {Resource::Network, Resource::Storage, Resource::Other}) &&
            std::ranges::any_of(group.parts, isNew)) {
            return formatSentence(first.message);
        }
    }
    return std::nullopt;
}

std::set<FindingKey> errorsAsItStands(Plan plan) {
    plan.activeOption.reset();
    std::set<FindingKey> known;
    for (const Finding& finding : flattened(evaluateDesign(plan).findings)) {
        if (finding.severity == Severity::Error) {
            known.insert(identityOf(finding));
        }
    }
    return known;
}

class Reacher {
public:
    /// With `siteErrors`, a design fits only if it adds no error to those.
    Reacher(const Plan& plan, const Means& means, const Catalog& library,
            const std::set<FindingKey>* siteErrors = nullptr)
        : plan_(withOptionInView(plan)), means_(means), library_(library), siteErrors_(siteErrors) {}

    /// Ranking is slow, so the systems that one ranking chose are pushed as far as they go before the next.
    DemandMet run() {
        std::optional<Trial> best = start();
        if (!best) {
            return {.note = refusal_};
        }
        constexpr double beyond = 1.1;
        for (push(*best); best->factor < mostFactor; push(*best)) {
            std::optional<Trial> other = tried(best->factor * beyond, {});
            if (!other || !other->fits()) {
                break;
            }
            best = std::move(other);
        }
        return {best->factor, std::move(best->plan)};
    }

private:
    struct Trial {
        double factor = 0;
        Plan plan;
        Systems systems;
        /// Of the means.
        double share = 0;
        Hosts hosts;
        bool overloadsSite = false;

        bool fits() const { return !exceeds(share, 1) && !overloadsSite; }
    };

    Aim aim() const {
        if (std::holds_alternative<Money>(means_)) {
            return Aim::LowestPrice;
        }
        return std::holds_alternative<Power>(means_) ? Aim::LeastPower : Aim::FewestGpus;
    }

    /// None if it leaves a workload unserved.
    std::optional<Trial> tried(double factor, Systems systems) {
        Result<Plan> designed = scaleDemand(plan_, factor).and_then([&](const Plan& scaledPlan) {
            return serveEveryWorkload(scaledPlan, aim(), library_, systems);
        });
        if (!designed) {
            refusal_ = formatSentence(designed.error().message);
            return std::nullopt;
        }
        const Evaluation evaluation = evaluateDesign(*designed);
        for (const Workload& workload : designed->workloads) {
            if (const Hosted* hosted = evaluation.hosting->find(workload.id); hosted == nullptr || !hosted->served()) {
                refusal_ = "No system can serve " + inQuotes(workload.name) + "; the decision matrix says why.";
                return std::nullopt;
            }
        }
        const double share = std::visit(Gauge{*designed, evaluation}, means_);
        return Trial{
            factor, std::move(*designed),      std::move(systems),
            share,  evaluation.hosting->hosts, siteErrors_ != nullptr && newSiteError(evaluation, *siteErrors_)};
    }

    std::optional<Trial> start() {
        for (double factor = 1;;) {
            std::optional<Trial> trial = tried(factor, {});
            if (trial && trial->fits()) {
                return trial;
            }
            if (trial && std::isinf(trial->share)) {
                refusal_ = "The design has an item with no price or no draw, so it cannot be held to that. Give the "
                           "missing figures, or the exchange rate.";
                return std::nullopt;
            }
            if (trial) {
                refusal_ =
                    "Even the smallest design for these workloads takes " + formatPercent(trial->share) + " of that.";
            }
            if (factor <= leastFactor) {
                return std::nullopt;
            }
            // What does not shrink with the demand is most of a small bill, so each guess is bolder.
            factor = std::max(leastFactor,
                              plainFactor(factor * std::min(factor, 0.5) / (trial ? std::max(trial->share, 1.0) : 10)));
        }
    }

    /// To the most that its own systems reach.
    void push(Trial& best) {
        const Systems systems = best.systems;
        raisedFrom(best.factor, mostFactor, std::clamp(1 / best.share, 1.2, 1000.0), [&](double factor) {
            // Most steps need no more servers, and then the design stands as it is.
            if (Result<Plan> same = scaleDemand(plan_, factor);
                same && servesAt(1, withDemandOf(best.plan, *same), best.hosts)) {
                roomy_ = std::max(roomy_, factor);
                return true;
            }
            std::optional<Trial> trial = tried(factor, systems);
            if (trial && trial->fits()) {
                best = std::move(*trial);
            }
            return best.factor == factor;
        });
        // More demand can still need more storage, so the last word is a whole design's.
        const double roomy = std::exchange(roomy_, 0);
        const auto holds = [&](double factor) {
            std::optional<Trial> trial = factor <= roomy ? tried(factor, systems) : std::nullopt;
            best = trial && trial->fits() ? std::move(*trial) : best;
            return best.factor == factor;
        };
        if (roomy > best.factor && !holds(roomy)) {
            raisedFrom(best.factor, roomy, 2, holds);
        }
    }

    static Plan withDemandOf(Plan plan, const Plan& other) {
        plan.workloads = other.workloads;
        return plan;
    }

    Plan plan_;
    const Means& means_;
    const Catalog& library_;
    const std::set<FindingKey>* siteErrors_;
    std::string refusal_;
    /// The most for which the best design's servers were enough.
    double roomy_ = 0;
};

/// The option in view with those servers in place of all that was planned for the workloads, and no others free.
Result<Plan> withOnly(const Plan& plan, const NamedServers& servers, const Catalog& library) {
    Draft draft(withOptionInView(plan));
    std::set<DeviceId> replaced;
    for (const Host& host : hostsOf(draft.plan())) {
        if (host.planned) {
            replaced.insert(host.device);
        }
    }
    draft.takeAll([&](const Device& device) { return replaced.contains(device.id); });
    ClusterChoices choices = *draft.site().cluster;
    if (std::ranges::any_of(hostsOf(draft.site(), {}), [](const Host& host) { return !host.planned; })) {
        choices.pool.existing = false;
    }
    draft.site().cluster = Shared(choices);
    return addSystems(std::move(draft).finish(), servers.type, servers.count, library);
}

/// The deal keeps its own budget unless a greater one was asked about, and the option is no longer one that was
/// proposed.
Plan asAnswerTo(const Plan& asked, Plan answer) {
    const Maybe own = cost::statedNumber(asked.costs, cost::Term::Budget);
    if (!own || own >= cost::statedNumber(answer.costs, cost::Term::Budget)) {
        answer.costs = asked.costs;
    }
    Option& option = *std::ranges::find(answer.options, *answer.activeOption, &Option::id);
    return std::exchange(option.proposal, {}).key.empty()
               ? answer
               : renameOption(answer, option.id, "Tailored").value_or(answer);
}

Result<DemandMet> reachOfServers(const Plan& plan, const NamedServers& servers, const Catalog& library) {
    const Result<Shared<Equipment>> type = plan.catalog.over(library).findEquipment(servers.type);
    if (!type || (*type)->accelerators() == 0) {
        return fail(type ? Error{(*type)->info.name() + " has no accelerators"} : type.error());
    }
    Result<Plan> equipped = withOnly(plan, servers, library);
    if (!equipped) {
        return fail(equipped.error());
    }
    const Hosts hosts = hostsOf(*equipped);
    DemandMet reach{largestThatHolds([&](double factor) { return servesAt(factor, *equipped, hosts); })};
    const Plan least = *scaleDemand(*equipped, leastFactor);
    const Sizer sizer = designSizer(least, least.catalog);
    if (reach.factor == 0) {
        equipped = asAvailableAs(*equipped, hostingOf(least.workloads, hosts, sizer));
        reach.factor = largestThatHolds([&](double factor) { return servesAt(factor, *equipped, hosts); });
        reach.note = "So few servers cannot keep every service running with one of them lost.";
    }
    if (reach.factor == 0) {
        reach.note = "So few servers cannot hold all of these workloads.";
        for (const Workload& workload : least.workloads) {
            if (const Result<Sizing> sizing = sizer.sharing(workload, **type); !sizing) {
                reach.note = formatSentence(sizing.error().at(workload.name).message);
            }
        }
        return reach;
    }
    return scaleDemand(*equipped, reach.factor)
        .and_then([&](const Plan& scaledPlan) { return designCluster(scaledPlan, library); })
        .map([&](Plan designed) {
            reach.plan = std::move(designed);
            return std::move(reach);
        });
}

/// Money buys no more than the site can take, though the client will want to know what works on the site would free.
DemandMet heldToSite(DemandMet unheld, const Plan& asked, const Means& budget, const Catalog& library) {
    const std::set<FindingKey> known = errorsAsItStands(asked);
    const std::optional<std::string> error =
        unheld.plan ? newSiteError(evaluateDesign(*unheld.plan), known) : std::nullopt;
    if (!error) {
        return unheld;
    }
    DemandMet held = Reacher(asked, budget, library, &known).run();
    if (!held.plan) {
        unheld.note =
            "The site takes not even the smallest design for these workloads, so this answer needs works on it.";
        return unheld;
    }
    if (held.factor < unheld.factor) {
        held.note = "The site takes no more. The money alone would meet " + formatUpTo(unheld.factor, 3) +
                    " times the stated demand, with this error: " + *error;
    }
    return held;
}

} // namespace

Result<DemandMet> reachOf(const Plan& plan, const Means& means, const Catalog& library) {
    if (plan.workloads.empty()) {
        return fail("Add a workload first: the answer is how much of its demand is met");
    }
    if (const auto* servers = std::get_if<NamedServers>(&means)) {
        return reachOfServers(plan, *servers, library).map([&](DemandMet met) {
            for (const Finding& breach : met.plan ? checkDealLimits(*met.plan, hostsOf(*met.plan)) : Findings()) {
                met.note += (met.note.empty() ? "" : " ") + formatSentence(breach.message);
            }
            if (met.plan) {
                met.plan = asAnswerTo(plan, std::move(*met.plan));
            }
            return met;
        });
    }
    Plan asked = plan;
    if (const auto* budget = std::get_if<Money>(&means)) {
        asked.costs.terms[cost::fieldOf(cost::Term::Budget)->key] =
            formatBeyondDoubt(inWholeUnits(*budget), cost::fieldOf(cost::Term::Budget)->rule);
    }
    DemandMet met = Reacher(asked, means, library).run();
    if (std::holds_alternative<Money>(means)) {
        met = heldToSite(std::move(met), asked, means, library);
    }
    if (met.plan) {
        met.plan = asAnswerTo(plan, std::move(*met.plan));
    }
    return met;
}

double headroomOf(const Plan& plan, const std::function<bool(const Workload&)>& grows) {
    const Hosts hosts = hostsOf(plan);
    const Hosting hosting = hostingOf(plan.workloads, hosts, designSizer(plan, plan.catalog));
    const Plan asked = asAvailableAs(plan, hosting);
    const auto holds = [&](double factor) { return servesAt(factor, asked, hosts, grows); };
    return !plan.workloads.empty() && servesAll(hosting, asked.workloads) ? raisedFrom(1, mostHeadroom, 1.5, holds) : 0;
}

} // namespace rackwright
