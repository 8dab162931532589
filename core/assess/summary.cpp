#include "core/assess/summary.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/findings/rules.h"

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

double countOf(const std::vector<FindingGroup>& groups, Severity severity) {
    return static_cast<double>(std::ranges::count_if(groups, [=](const FindingGroup& group) {
        return group.first().severity == severity && !group.first().waiver;
    }));
}

/// The racks that have an open error of their own, in the site's order.
std::vector<std::string> failingRacks(const Evaluation& evaluation, std::optional<Resource> resource) {
    std::set<RackId> failing;
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& finding = group.first();
        if (finding.severity == Severity::Error && !finding.waiver &&
            resource.value_or(finding.resource) == finding.resource) {
            for (const Subject& subject : group.subjects()) {
                failing.insert(subject.rack.value_or(RackId{}));
            }
        }
    }
    std::vector<std::string> names;
    for (const auto& rack : evaluation.racks) {
        if (failing.contains(rack->rack->id)) {
            names.push_back(rack->rack->name);
        }
    }
    return names;
}

std::string racksText(const std::vector<std::string>& names, const Evaluation& evaluation) {
    return names.size() <= 2 ? listed(names)
                             : (names.size() == evaluation.racks.size() ? "all " : "") +
                                   formatCount(static_cast<double>(names.size()), "rack");
}

/// Of the rooms, and of the coolers that serve them. None where nothing breathes air.
std::optional<Budget> tightestAirflow(const Evaluation& evaluation) {
    const Facility& facility = *evaluation.facility;
    std::vector<Budget> all;
    for (const CoolingPool& pool : facility.cooling.pools) {
        if (pool.kind == PlantKind::Cooler) {
            all.emplace_back(pool.firmFlow()).label = "Airflow (" + pool.subject.name + ")";
        }
    }
    for (std::size_t index = 0; index < facility.rooms.size(); ++index) {
        all.emplace_back(facility.rooms[index].airflow).label =
            facility.rooms.size() > 1 ? "Airflow (" + evaluation.site.rooms[index].name + ")" : "Airflow";
    }
    const Budget& tightest = *std::ranges::max_element(
        all, {}, [](const Budget& budget) { return std::pair(budget.share(), budget.required); });
    return tightest.required > 0 ? std::optional(tightest) : std::nullopt;
}

Headline notReady(const Evaluation& evaluation, const std::vector<FindingGroup>& groups) {
    const FindingGroup& worst = groups.front();
    const Finding& finding = worst.first();
    const double errors = countOf(groups, Severity::Error);
    std::string cause = formatCount(errors, "error") + " to clear";
    const auto shortBudget = std::ranges::find_if(evaluation.budgets, [&](const Budget& budget) {
        return budget.resource == finding.resource && budget.state() == BudgetState::Over;
    });
    const std::vector<std::string> failing = failingRacks(evaluation, std::nullopt);
    bool racksCounted = false;
    if (finding.phase) {
        cause =
            "phase " + std::to_string(*finding.phase) + " fails its " + lowered(labelOf(finding.resource)) + " checks";
    } else if (!finding.rule->cause.empty()) {
        cause = finding.rule->cause;
    } else if (finding.rule == &rules::spaceUnracked) {
        cause = formatCount(static_cast<double>(evaluation.site.unracked.size()), "device has", "devices have") +
                " no rack";
    } else if (shortBudget != evaluation.budgets.end()) {
        cause = lowered(labelOf(finding.resource)) + " is " + shortBudget->marginText();
    } else if (finding.subject.rack && !finding.subject.device) {
        const bool alike = failingRacks(evaluation, finding.resource) == failing;
        cause = (alike ? lowered(labelOf(finding.resource)) + " is over its limit in " : "a limit is exceeded in ") +
                racksText(failing, evaluation);
        racksCounted = true;
    }
    const std::string others =
        errors > 1 ? " " + formatCount(errors - 1, "more error follows.", "more errors follow.") : "";
    return {
        "Not ready: " + cause,
        worst.where(3) + ": " + formatSentence(finding.message) + others +
            (racksCounted || failing.size() < 2 ? "" : " There are errors in " + racksText(failing, evaluation) + ".")};
}

Headline withoutErrors(const Evaluation& evaluation, const std::vector<FindingGroup>& groups) {
    const std::string verdict(labelOf(evaluation.verdict));
    if (evaluation.load.devices == 0) {
        return {verdict + ": nothing is racked yet", "There is no load to check against the site's limits."};
    }
    std::optional<Budget> tightest;
    for (const Budget& budget : budgetTable(evaluation)) {
        const bool counts = budget.state() != BudgetState::NotAssessed && budget.resource != Resource::Space;
        if (counts && (!tightest || budget.share() > tightest->share())) {
            tightest = budget;
        }
    }
    std::vector<std::string> open;
    if (const double warnings = countOf(groups, Severity::Warning); warnings > 0) {
        open.push_back(formatCount(warnings, "warning"));
    }
    if (const double unknowns = countOf(groups, Severity::NotAssessed); unknowns > 0) {
        open.push_back(formatCount(unknowns, "check") + " not assessed");
    }
    const std::string conditions = open.empty() ? "" : " Still open: " + listed(open) + ".";
    const auto waivedErrors = std::ranges::count_if(
        groups, [](const FindingGroup& group) { return group.first().severity == Severity::Error; });
    const std::string outage = singleFailureText(evaluation);
    if (waivedErrors > 0) {
        return {verdict + ", with " + formatCount(static_cast<double>(waivedErrors), "error") + " waived" +
                    (outage.empty() ? "" : ": " + outage),
                "The findings say who accepted each, and why." + conditions};
    }
    if (!outage.empty()) {
        return {verdict + ": " + outage,
                (tightest ? "Closest to its limit: " + tightest->label + ", with " + tightest->marginText() + "."
                          : "No budget could be assessed.") +
                    conditions};
    }
    if (!tightest) {
        return {verdict + ": no budget could be assessed",
                "The site's limits, or some loads, are not known." + conditions};
    }
    const bool peaks = std::ranges::any_of(
        groups, [](const FindingGroup& group) { return group.first().rule->nature == RuleNature::Transient; });
    return {verdict + (peaks ? ": only brief peaks exceed a stated limit" : ": no stated limit is exceeded"),
            "Closest to its limit: " + tightest->label + ", with " + tightest->marginText() + "." + conditions};
}

} // namespace

std::string singleFailureText(const Evaluation& evaluation) {
    const std::vector<FailureCase>& cases = evaluation.facility->sweep.cases;
    const auto worst = std::ranges::max_element(cases, {}, [](const FailureCase& failure) {
        return std::pair(failure.outcomes.down, failure.outcomes.atRisk);
    });
    if (worst->outcomes.down > 0) {
        return "a single failure stops " + formatCount(worst->outcomes.down, "device");
    }
    return worst->outcomes.atRisk > 0
               ? "a single failure puts " + formatCount(worst->outcomes.atRisk, "device") + " at risk"
               : "";
}

Headline headlineOf(const Evaluation& evaluation) {
    const std::vector<FindingGroup>& groups = evaluation.findings;
    return evaluation.verdict == Verdict::NotReady ? notReady(evaluation, groups) : withoutErrors(evaluation, groups);
}

std::string verdictBadge(const Evaluation& evaluation) {
    const std::vector<FindingGroup>& groups = evaluation.findings;
    std::string verdict(labelOf(evaluation.verdict));
    switch (evaluation.verdict) {
    case Verdict::NotReady: return verdict + " · " + formatCount(countOf(groups, Severity::Error), "error");
    case Verdict::Conditional:
        return verdict + " · " +
               formatNumber(countOf(groups, Severity::Warning) + countOf(groups, Severity::NotAssessed)) + " open";
    default: return verdict;
    }
}

std::vector<Budget> budgetTable(const Evaluation& evaluation) {
    std::vector<Budget> table = evaluation.budgets;
    const auto addWorst = [&](Budget RackBudgets::* which, const char* label) {
        // A rack that cannot be assessed outranks any that passes, so that the row never claims too much.
        const auto worst = std::ranges::max_element(evaluation.racks, {}, [&](const auto& assessment) {
            const Budget& budget = assessment->budgets.*which;
            const bool loaded = budget.required > 0 || budget.partial;
            return std::tuple(budget.state() == BudgetState::Over, budget.state() == BudgetState::NotAssessed && loaded,
                              budget.share(), budget.required);
        });
        if (worst != evaluation.racks.end() && (which != &RackBudgets::line || (*worst)->budgets.busiestCircuit)) {
            table.push_back((*worst)->budgets.*which);
            table.back().label = std::string(label) + " (" + (*worst)->rack->name + ")";
        }
    };
    // The site's row shows one unit of the power chain, and other kinds may be overloaded too.
    std::map<PlantKind, Budget> overloaded;
    const Facility& facility = *evaluation.facility;
    for (std::size_t index = 0; index < facility.sweep.units.size(); ++index) {
        Budget load = facility.sweep.units[index].load.budget;
        load.label = std::string(labelOf(load.resource)) + " (" + load.label + ")";
        if (load.state() == BudgetState::Over) {
            Budget& worst = overloaded.try_emplace(facility.chain.units[index].plant.kind, load).first->second;
            worst = load.share() > worst.share() ? load : worst;
        }
    }
    for (const auto& [kind, load] : overloaded) {
        if (load != table.front()) {
            table.push_back(load);
        }
    }
    if (const std::optional<Budget> airflow = tightestAirflow(evaluation)) {
        table.push_back(*airflow);
    }
    addWorst(&RackBudgets::power, "Rack power");
    addWorst(&RackBudgets::line, "Busiest phase");
    addWorst(&RackBudgets::air, "Rack air cooling");
    addWorst(&RackBudgets::weight, "Rack weight");
    if (std::ranges::any_of(evaluation.racks,
                            [](const auto& rack) { return rack->budgets.floor.available.has_value(); })) {
        addWorst(&RackBudgets::floor, "Floor load");
    }
    return table;
}

std::vector<EquipmentLine> equipmentOf(const Site& site) {
    using Key = std::tuple<std::string_view, bool, std::optional<Power>, std::optional<Mass>>;
    std::map<Key, EquipmentLine> byType;
    for (const auto& [device, rack] : allDevices(site)) {
        const Key key{device->type->info.id, device->planned(), device->draw(), device->ownMass};
        auto entry = byType.find(key);
        if (entry == byType.end()) {
            entry = byType.emplace(key, EquipmentLine{.sample = *device}).first;
        }
        ++entry->second.count;
        if (rack != nullptr) {
            entry->second.load += loadOf(*device);
        } else {
            ++entry->second.unracked;
        }
    }
    std::vector<EquipmentLine> lines;
    for (auto& [key, line] : byType) {
        lines.push_back(std::move(line));
    }
    std::ranges::stable_sort(lines, std::greater(), [](const EquipmentLine& line) {
        return std::pair(line.sample.planned(), line.sample.draw().value_or(Power{}) * line.count);
    });
    return lines;
}

std::string scopeOf(const Site& site) {
    std::vector<EquipmentLine> lines = equipmentOf(site);
    std::erase_if(lines, [](const EquipmentLine& line) { return line.sample.type->style == "blanking"; });
    const bool anyPlanned = !lines.empty() && lines.front().sample.planned();
    std::vector<std::string> parts;
    int others = 0;
    int existing = 0;
    for (const EquipmentLine& line : lines) {
        if (line.sample.planned() == anyPlanned && parts.size() < 2) {
            parts.push_back(formatNumber(line.count) + " × " + line.sample.type->info.name());
        } else {
            (line.sample.planned() == anyPlanned ? others : existing) += line.count;
        }
    }
    if (others > 0) {
        parts.push_back(formatCount(others, "other device"));
    }
    const std::string racks = formatCount(static_cast<double>(allRacks(site).size()), "rack");
    return parts.empty() ? racks + " with no equipment"
                         : listed(parts) + (site.unracked.empty() ? " in " : ", for ") + racks +
                               (existing > 0 ? ", beside " + formatCount(existing, "existing device") : "");
}

} // namespace rackwright
