#include "core/assess/checklist.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/findings/raising.h"
#include "core/network/cluster_review.h"

#include <algorithm>

namespace rackwright {
namespace {

struct Row {
    std::string id;
    std::string area;
    std::string applies;
    std::string text;
    /// The plan answers it by having workloads, or by the findings on these topics. Otherwise a person does.
    bool byWorkloads = false;
    std::vector<Topic> topics;
};

const std::vector<Row>& rows() {
    static const std::vector<Row> all = [] {
        std::vector<Row> read;
        for (const std::string& line : split(checklistTable(), '\n')) {
            if (const std::vector<std::string> cells = split(line, '\t'); !line.empty() && cells.at(0) != "id") {
                Row& row = read.emplace_back(
                    Row{cells.at(0), cells.at(1), cells.at(2), cells.at(4), cells.at(3) == "workloads"});
                for (const std::string& topic : split(row.byWorkloads ? "" : cells.at(3), ' ')) {
                    row.topics.push_back(fromKey<Topic>(topic).value());
                }
            }
        }
        return read;
    }();
    return all;
}

std::map<std::string, bool> conditionsOf(const Plan& plan, const Evaluation& evaluation) {
    const Tallies& systems = evaluation.workloadBasis.systems;
    const bool accelerators =
        std::ranges::any_of(systems, [](const Tally& tally) { return tally.type->accelerators() > 0; });
    const auto anyOf = [&](bool (*holds)(WorkloadKind)) {
        return std::ranges::any_of(plan.workloads, holds, &Workload::kind);
    };
    const auto holdsAny = [](const Room& room) {
        return std::ranges::any_of(room.racks, [](const Shared<Rack>& rack) { return !rack->devices.empty(); });
    };
    return {{"always", true},
            {"accelerators", accelerators},
            {"workloads", !plan.workloads.empty()},
            {"no-workloads", accelerators && plan.workloads.empty()},
            {"serving", anyOf(serves)},
            {"training", anyOf(trains)},
            {"liquid", evaluation.load.liquidCooled > 0 || evaluation.load.heatToLiquid > Power{}},
            {"fabric", evaluation.fabric.has_value()},
            {"existing", std::ranges::any_of(plan.baseline.rooms, holdsAny)},
            {"appliance", std::ranges::any_of(systems, [](const Tally& tally) {
                 return tally.type->info.kind == ItemKind::Appliance;
             })}};
}

/// Whether the plan holds what the checks behind an item look at. If not, only a person can answer it.
bool checksRan(const Row& row, const Evaluation& evaluation) {
    if (row.topics.empty()) {
        return row.byWorkloads;
    }
    switch (row.topics.front()) {
    case Topic::Network: return evaluation.fabric.has_value();
    case Topic::Storage: return evaluation.cluster->wanted.storage && !evaluation.cluster->storage.hot().units.empty();
    case Topic::Floor:
        return std::ranges::none_of(evaluation.site.rooms,
                                    [](const Room& room) { return room.floor.outline.empty() && !room.racks.empty(); });
    default: return true;
    }
}

void answerFromPlan(ChecklistItem& item, const Row& row, const Plan& plan, const Evaluation& evaluation) {
    if (row.byWorkloads) {
        std::vector<std::string> names;
        std::ranges::transform(plan.workloads, std::back_inserter(names), &Workload::name);
        item.status = AnswerStatus::Done;
        item.evidence = "The plan describes " + listed(names, 6) + ".";
        return;
    }
    std::vector<const FindingGroup*> open;
    bool waived = false;
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& finding = group.first();
        if (std::ranges::count(row.topics, finding.rule->topic) > 0) {
            waived = waived || finding.waiver;
            // Accepting that something is not known does not confirm it.
            open.insert(open.end(), finding.waiver && finding.severity != Severity::NotAssessed ? 0 : 1, &group);
        }
    }
    if (!open.empty()) {
        const Finding& worst = open.front()->first();
        item.status = worst.severity == Severity::Error ? AnswerStatus::Blocked : AnswerStatus::Open;
        item.warned = worst.severity == Severity::Warning;
        item.evidence =
            open.front()->where(2) + ": " + formatSentence(worst.message) +
            (open.size() > 1
                 ? " " + formatCount(static_cast<double>(open.size() - 1), "more finding is", "more findings are") +
                       " open."
                 : "");
    } else if (evaluation.load.devices == 0) {
        item.evidence = "Nothing is racked yet.";
    } else {
        item.status = AnswerStatus::Done;
        item.evidence = waived ? "The plan's findings on it are waived." : "The plan's checks find nothing.";
    }
}

ChecklistItem itemOf(const Row& row, const Paperwork& paperwork, bool computed = false) {
    const auto found = paperwork.answers.find(row.id);
    const Answer answer = found != paperwork.answers.end() ? found->second : Answer{};
    ChecklistItem item{.id = row.id,
                       .area = row.area,
                       .text = row.text,
                       .computed = computed,
                       .own = row.text.empty(),
                       .answer = answer};
    if (!item.computed) {
        item.text = answer.item.empty() ? row.text : answer.item;
        item.evidence = answer.evidence;
        item.status =
            answer.evidence.empty() && answer.status != AnswerStatus::Blocked ? AnswerStatus::Open : answer.status;
    }
    return item;
}

template <class Complete>
Checklist itemsOf(const Plan& plan, const Evaluation& evaluation, const Complete& complete) {
    const std::map<std::string, bool> conditions = conditionsOf(plan, evaluation);
    Checklist items;
    for (const Row& row : rows()) {
        if (conditions.at(row.applies)) {
            complete(items.emplace_back(itemOf(row, *plan.paperwork, checksRan(row, evaluation))), row);
        }
    }
    for (const auto& [id, answer] : plan.paperwork->answers) {
        if (!answer.item.empty() && std::ranges::count(rows(), id, &Row::id) == 0) {
            items.push_back(itemOf({id, "This project"}, *plan.paperwork));
        }
    }
    return items;
}

} // namespace

Checklist checklistOf(const Plan& plan, const Evaluation& evaluation) {
    return itemsOf(plan, evaluation, [&](ChecklistItem& item, const Row& row) {
        if (item.computed) {
            answerFromPlan(item, row, plan, evaluation);
        }
    });
}

Findings checkAnswers(const Plan& plan, const Evaluation& evaluation) {
    Findings findings;
    int open = 0;
    for (const ChecklistItem& item : itemsOf(plan, evaluation, [](const ChecklistItem&, const Row&) {})) {
        open += !item.computed && item.status == AnswerStatus::Open ? 1 : 0;
        if (item.status == AnswerStatus::Blocked) {
            const std::string because = item.evidence.empty() ? "" : " " + item.evidence;
            findings.push_back(raised(
                {item.area}, {rules::checklistBlocker, "This is not yet so: " + formatSentence(item.text) + because,
                              "Resolve this checklist item, and record the evidence in the checklist"}));
        }
    }
    if (open > 0) {
        findings.push_back(raised({"Checklist"}, {rules::checklistOpen,
                                                  formatCount(open, "item that only a person can answer has",
                                                              "items that only a person can answer have") +
                                                      " no evidence yet",
                                                  "Gather the evidence, and record it in the checklist"}));
    }
    return findings;
}

} // namespace rackwright
