#include "core/planner/works.h"

#include "core/planner/fixes.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rackwright {
namespace {

using cost::Allowance;
using cost::Need;

void addFor(cost::Needs& works, Need need, const FindingGroup& group, const std::string& purpose) {
    need.category = cost::Category::Works;
    need.cause = group.first().severity == Severity::Error ? Need::Cause::Error : Need::Cause::Warning;
    need.note = purpose + ": " + group.where(2) + (need.note.empty() ? "" : " · " + need.note);
    cost::addTo(works, std::move(need));
}

bool isOpen(const Finding& finding) {
    return !finding.waiver && finding.severity != Severity::NotAssessed;
}

/// Applies the first fix that works for the first finding not yet tried, and notes what it builds.
std::optional<Plan> mendOne(const Plan& plan, const Evaluation& evaluation, std::set<std::size_t>& tried,
                            cost::Needs& works) {
    for (const FindingGroup& group : evaluation.findings) {
        if (!isOpen(group.first()) || !tried.insert(likenessOf(group.first())).second) {
            continue;
        }
        for (const Fix fix : group.first().fixes) {
            if (Result<Plan> mended = applyFix(plan, evaluation, group, fix)) {
                for (Need& need : cost::facilityNeeds(evaluation.site, siteOf(*mended))) {
                    addFor(works, std::move(need), group, std::string(labelOf(fix)));
                }
                return std::move(*mended);
            }
        }
    }
    return std::nullopt;
}

std::optional<Allowance> capacityFor(const Finding& finding) {
    if (finding.rule == "power.room") {
        return Allowance::PowerCapacity;
    }
    if (finding.rule == "air.room") {
        return Allowance::AirCapacity;
    }
    const bool liquid = finding.rule == "liquid.room" || finding.rule == "liquid.missing";
    return liquid ? std::optional(Allowance::LiquidCapacity) : std::nullopt;
}

bool concernsFacility(Resource resource) {
    return resource == Resource::Power || resource == Resource::AirCooling || resource == Resource::LiquidCooling ||
           resource == Resource::Weight;
}

void addUnmended(cost::Needs& works, const Evaluation& evaluation) {
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& finding = group.first();
        if (finding.waiver || finding.severity != Severity::Error || !concernsFacility(finding.resource)) {
            continue;
        }
        if (const std::optional<Allowance> capacity = capacityFor(finding); capacity && finding.margin()) {
            const double missing = (*finding.required - *finding.available) * static_cast<double>(group.size()) /
                                   evaluation.site.standards.plannable();
            addFor(works, cost::needOf(*capacity, static_cast<int>(std::ceil(std::min(missing, 1e9)))), group,
                   "The shortfall");
        } else {
            addFor(works, cost::needOf(Allowance::Unpriced, 1), group, finding.action);
        }
    }
}

} // namespace

cost::Needs requiredWorks(const Plan& plan, const Evaluation& evaluation) {
    constexpr int mostFixes = 40;
    cost::Needs works;
    std::set<std::size_t> tried;
    Plan mended = plan;
    Evaluation after = evaluation;
    for (int count = 0; count < mostFixes; ++count) {
        std::optional<Plan> next = mendOne(mended, after, tried, works);
        if (!next) {
            break;
        }
        mended = std::move(*next);
        after = evaluate(mended, &after);
    }
    addUnmended(works, after);
    std::ranges::stable_sort(works, {}, &Need::cause);
    return works;
}

cost::Needs facilityChanges(const Plan& plan, const Evaluation& evaluation) {
    cost::Needs changes = cost::facilityNeeds(plan.baseline, evaluation.site);
    for (cost::Need& need : requiredWorks(plan, evaluation)) {
        cost::addTo(changes, std::move(need));
    }
    return changes;
}

} // namespace rackwright
