#include "core/document/blocks/rack_blocks.h"

#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/base/text.h"
#include "core/document/blocks/wording.h"

#include <algorithm>
#include <functional>

namespace rackwright {
namespace {

TableCell resultOf(const RackAssessment& assessment) {
    const RackBudgets& budgets = assessment.budgets;
    const auto has = [&](Severity severity) {
        return std::ranges::any_of(assessment.findings, [&](const Finding& finding) {
            return finding.severity == severity && !finding.waiver;
        });
    };
    const auto unknown = [](const Budget& budget) { return budget.state() == BudgetState::NotAssessed; };
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (has(severity)) {
            return {.text = std::string(labelOf(severity)), .tone = toneOf(severity)};
        }
    }
    if (has(Severity::NotAssessed) || unknown(budgets.power) || unknown(budgets.air) || unknown(budgets.weight)) {
        return {.text = "Incomplete", .tone = Tone::Neutral};
    }
    if (!assessment.findings.empty()) {
        return {.text = "Waived", .tone = Tone::Neutral};
    }
    return {.text = "Within", .tone = Tone::Good};
}

Table devicesOf(std::span<const RackElevation> views) {
    Table table{.columns = {{"Position", 12},
                            {"Device", 17.6},
                            {"Type", 35.5},
                            {"Draw", 10.2, Align::Right},
                            {"Weight", 11.2, Align::Right}},
                .listing = true};
    for (const auto& [group, face, before] : views) {
        if (face != Face::Front || before) {
            continue;
        }
        const Rack& rack = *group->first->rack;
        table.rows.push_back(
            headingRow(group->title() + (rack.devices.empty() ? ": emptied" : ""),
                       group->shared() && !rack.devices.empty() ? "Names are those in " + rack.name : ""));
        for (const Device* device : fromTheTop(rack)) {
            table.rows.push_back({{placeText(*device, group->ruler())},
                                  {device->name, {}, device->planned()},
                                  {device->type->info.name()},
                                  {device->draw() ? cell::power(*device->draw()) : "?"},
                                  {device->mass() ? cell::mass(group->first->budgets.shownIn, *device->mass()) : "?"}});
        }
    }
    return table;
}

/// Where a plan changes racks, a rear is shown only if it changes; the table lists every device.
std::vector<RackElevation> viewsOf(const AlikeRacks& group, bool anyChanged) {
    std::vector<RackElevation> views;
    if (group.changed() && group.before != nullptr && !group.before->devices.empty()) {
        views.push_back({&group, Face::Front, true});
    }
    views.push_back({&group});
    const auto onRear = [&](const Device& device) {
        return device.slot && device.slot->face == Face::Rear && (!anyChanged || device.planned());
    };
    if (std::ranges::any_of(group.first->rack->devices, onRear)) {
        views.push_back({&group, Face::Rear});
    }
    return views;
}

/// One figure of every rack.
struct ScheduleColumn {
    const char* title;
    double width;
    /// Null for a figure that is held to no limit of the rack's.
    Budget RackBudgets::* budget;
    /// Of one rack where there is no budget, and of them all. Empty where a total means nothing.
    std::function<CellValue(const Load&)> textOf;
};

TableCell budgetCell(const RackBudgets& budgets, Budget RackBudgets::* which, bool withLimit) {
    const Budget& budget = budgets.*which;
    if (which == &RackBudgets::line && !budgets.busiestCircuit) {
        return {"Unknown"};
    }
    const bool over = budget.state() == BudgetState::Over;
    const std::string limit = budget.available ? "of " + budget.availableText() : "no limit";
    return {over ? withSign(Tone::Bad, budget.requiredText()) : budget.requiredCell(), withLimit ? limit : "", over};
}

/// A limit that every rack shares is in the first row, and any other is beneath the rack's figure.
Table scheduleOf(const std::vector<ScheduleColumn>& columns, const std::vector<AlikeRacks>& groups,
                 const Evaluation& evaluation) {
    Table table{{{"Each rack", 28}}, {}, true};
    for (const AlikeRacks& group : groups) {
        table.rows.push_back({{group.title()}});
    }
    TableRow limits{{.note = "Limit"}};
    TableRow totals{{"Total, " + formatCount(static_cast<double>(evaluation.racks.size()), "rack"), {}, true}};
    bool anyShared = false;
    for (const ScheduleColumn& column : columns) {
        table.columns.push_back({column.title, column.width, Align::Right});
        const auto limitOf = [&](const AlikeRacks& group) { return (group.first->budgets.*column.budget).available; };
        const bool shared = column.budget != nullptr &&
                            std::ranges::count(groups, limitOf(groups.front()), limitOf) == std::ssize(groups);
        anyShared = anyShared || shared;
        limits.push_back({.note = shared ? (groups.front().first->budgets.*column.budget).availableText() : ""});
        totals.push_back({column.textOf ? column.textOf(evaluation.load) : "", {}, true});
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const RackBudgets& budgets = groups[index].first->budgets;
            table.rows[index].push_back(column.budget != nullptr ? budgetCell(budgets, column.budget, !shared)
                                                                 : TableCell{column.textOf(budgets.load)});
        }
    }
    if (columns.front().budget != nullptr) {
        table.columns.push_back({"Result", 24, Align::Right});
        for (std::size_t index = 0; index < groups.size(); ++index) {
            table.rows[index].push_back(resultOf(*groups[index].first));
        }
    }
    if (anyShared) {
        table.rows.insert(table.rows.begin(), std::move(limits));
    }
    table.rows.push_back(std::move(totals));
    return table;
}

ScheduleColumn powerColumn(const char* title, Power Load::* which, Budget RackBudgets::* budget = nullptr) {
    return {title, 20, budget,
            [which](const Load& load) { return cell::atLeast(load.unknownDraws > 0, cell::kilowatts(load.*which)); }};
}

ScheduleColumn flowColumn(const char* title, Flow Load::* which, Flow unit, const char* unitName, Units units) {
    return {title, 24, nullptr, [=](const Load& load) {
                return cell::atLeast(load.unknownDraws > 0, cell::measure(units, load.*which / unit, unitName));
            }};
}

} // namespace

std::vector<Block> loadScheduleBlocks(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation) {
    const Units units = evaluation.shownIn();
    std::vector<ScheduleColumn> limited{
        powerColumn("Sustained", &Load::power, &RackBudgets::power),
        {"Busiest phase", 17, &RackBudgets::line, {}},
        powerColumn("Heat to air", &Load::heatToAir, &RackBudgets::air),
        {"Weight", 20, &RackBudgets::weight,
         [=](const Load& load) { return cell::atLeast(load.unknownMasses > 0, cell::mass(units, load.mass)); }},
        {"Space", 13, &RackBudgets::space, {}}};
    const auto apparent = [factor = evaluation.site.standards.powerFactor](const Load& load) {
        return cell::atLeast(load.unknownDraws > 0, cell::measure({}, inKilowatts(load.power) / factor, "kVA", 1));
    };
    std::vector<ScheduleColumn> others{{"Apparent", 22, nullptr, apparent},
                                       flowColumn("Airflow", &Load::airflow, cubicMetresPerHour(1), "m³/h", units)};
    const Load& all = evaluation.load;
    const bool peaks = all.peak > all.power;
    const bool liquid = all.heatToLiquid > Power{};
    if (peaks) {
        others.insert(others.begin(), powerColumn("Known peak", &Load::peak));
    }
    if (liquid) {
        others.insert(others.end(), {powerColumn("Heat to liquid", &Load::heatToLiquid),
                                     flowColumn("Coolant", &Load::coolantFlow, litresPerMinute(1), "L/min", units)});
    }
    // With neither, the rest fits in the one table.
    if (!peaks && !liquid) {
        limited.insert(limited.begin() + 1, others.front());
        limited.insert(limited.begin() + 4, others.back());
    }
    std::vector<Block> blocks{scheduleOf(limited, groups, evaluation)};
    if (peaks || liquid) {
        blocks.emplace_back(scheduleOf(others, groups, evaluation));
    }
    std::string note = "The limit on power, and the busiest phase, are with the worst feed lost. A result "
                       "covers the rack's own findings, and is “incomplete” if one is not assessed. What is open for "
                       "the whole room is under Findings.";
    for (const AlikeRacks& group : groups) {
        note += group.shared() ? " " + group.title() + ": " + listed(group.names) + "." : "";
    }
    blocks.emplace_back(Paragraph{std::move(note), true});
    return blocks;
}

std::vector<Block> elevationBlocks(const std::vector<AlikeRacks>& groups, const Standards& standards) {
    constexpr double leastScale = 0.62;
    const bool anyChanged = std::ranges::any_of(groups, &AlikeRacks::changed);
    std::vector<std::vector<RackElevation>> rows;
    std::vector<std::string> empty;
    for (const AlikeRacks& group : groups) {
        if (group.first->rack->devices.empty() && (group.before == nullptr || group.before->devices.empty())) {
            empty.insert(empty.end(), group.names.begin(), group.names.end());
            continue;
        }
        const std::vector<RackElevation> views = viewsOf(group, anyChanged);
        if (rows.empty() || rows.back().size() + views.size() > racksAcross) {
            rows.emplace_back();
        }
        rows.back().insert(rows.back().end(), views.begin(), views.end());
    }
    std::vector<Block> blocks{Paragraph{"In the tables, planned devices are in bold, and “?” is unknown.", true}};
    if (!empty.empty()) {
        blocks.emplace_back(Paragraph{"Empty racks are not drawn: " + listed(empty, 60) + ".", true});
    }
    for (const std::vector<RackElevation>& row : rows) {
        if (row.size() <= racksAcross / 2) {
            blocks.emplace_back(Figure{drawRackViews(row, standards), leastScale, devicesOf(row)});
        } else {
            append(blocks, {Figure{drawRackViews(row, standards), leastScale}, devicesOf(row)});
        }
    }
    return blocks;
}

} // namespace rackwright
