#include "core/document/blocks/rack_blocks.h"

#include "core/document/blocks/wording.h"
#include "core/model/base/format.h"
#include "core/model/base/measures.h"
#include "core/model/base/text.h"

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
    Table table{.columns = {{"Position", 12.5}, {"Device", 19.5}, {"Type", 34.5}, {"Draw", 11.5, Align::Right}, {"Weight", 11.5, Align::Right}}, .listing = true};
    for (const auto& [group, face, before] : views) {
        if (face != Face::Front || before) {
            continue;
        }
        const Rack& rack = *group->first->rack;
        table.rows.push_back(headingRow(group->title() + (rack.devices.empty() ? ": empty" : ""), group->shared() ? "Names are those in " + rack.name : ""));
        for (const Device* device : fromTheTop(rack)) {
            table.rows.push_back({{placeText(*device, group->ruler())},
                                  {device->name, {}, device->planned()},
                                  {device->type->info.name()},
                                  {device->draw() ? formatPower(*device->draw()) : "?"},
                                  {device->mass() ? formatMass(*device->mass()) : "?"}});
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

struct LoadColumn {
    const char* title;
    /// A column of zeros, or one that repeats another, is left out.
    bool needed;
    std::function<std::string(const Load&)> textOf;
};

Table loadsTable(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation) {
    const double powerFactor = evaluation.site.standards.powerFactor;
    const Load& all = evaluation.load;
    const bool liquid = all.heatToLiquid > Power{};
    std::vector<LoadColumn> columns{
        {"Sustained", true, [](const Load& load) { return formatKilowatts(load.power); }},
        {"Known peak", all.peak > all.power, [](const Load& load) { return formatKilowatts(load.peak); }},
        {"Apparent", true, [&](const Load& load) { return formatUpTo(inKilowatts(load.power) / powerFactor, 1) + " kVA"; }},
        {"To air", true, [](const Load& load) { return formatKilowatts(load.heatToAir); }},
        {"Airflow", true, [](const Load& load) { return formatMeasure(load.airflow / cubicMetresPerHour(1), "m³/h"); }},
        {"To liquid", liquid, [](const Load& load) { return formatKilowatts(load.heatToLiquid); }},
        {"Coolant", liquid, [](const Load& load) { return formatMeasure(load.coolantFlow / litresPerMinute(1), "L/min"); }}};
    std::erase_if(columns, [](const LoadColumn& column) { return !column.needed; });
    Table table{{{"Rack", 32}}, {}, true};
    for (const LoadColumn& column : columns) {
        table.columns.push_back({column.title, table.columns.size() % 2 == 1 ? 23.0 : 20.0, Align::Right});
    }
    const auto add = [&](const TableCell& name, const Load& load) {
        TableRow& row = table.rows.emplace_back(1, name);
        for (const LoadColumn& column : columns) {
            row.push_back({atLeast(load.unknownDraws > 0, column.textOf(load)), {}, name.bold});
        }
    };
    for (const AlikeRacks& group : groups) {
        add({group.title(), group.shared() ? "each" : ""}, group.first->budgets.load);
    }
    add({"Total, " + formatCount(static_cast<double>(evaluation.racks.size()), "rack"), {}, true}, all);
    return table;
}

/// A limit that every rack shares is in the first row, and any other is beneath the rack's figure.
Table limitsTable(const std::vector<AlikeRacks>& groups) {
    Table table{{{"Rack", 40}}, {}, true};
    for (const AlikeRacks& group : groups) {
        table.rows.push_back({group.shared() ? TableCell{"Each of " + formatCount(static_cast<double>(group.names.size()), "rack"), listed(group.names)}
                                             : TableCell{group.title()}});
    }
    TableRow limits{{"The limit of each", {}, true}};
    bool anyShared = false;
    for (const auto& [title, which] : {std::pair("Power", &RackBudgets::power), {"Busiest phase", &RackBudgets::line},
                                       {"Heat to air", &RackBudgets::air}, {"Weight", &RackBudgets::weight}, {"Space", &RackBudgets::space}}) {
        table.columns.push_back({title, 22.5, Align::Right});
        const Budget& first = groups.front().first->budgets.*which;
        const bool shared = std::ranges::all_of(groups, [&first, which = which](const AlikeRacks& group) {
            return (group.first->budgets.*which).available == first.available;
        });
        anyShared = anyShared || shared;
        limits.push_back({shared ? first.availableText() : "", {}, true});
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const RackBudgets& budgets = groups[index].first->budgets;
            const Budget& budget = budgets.*which;
            const bool over = budget.state() == BudgetState::Over;
            const std::string figure = which == &RackBudgets::line && !budgets.busiestCircuit ? "Unknown" : budget.requiredText();
            const std::string own = budget.available ? "of " + budget.availableText() : "no limit given";
            table.rows[index].push_back({over ? withSign(Tone::Bad, figure) : figure, shared ? "" : own, over});
        }
    }
    table.columns.push_back({"Result", 26, Align::Right});
    for (std::size_t index = 0; index < groups.size(); ++index) {
        table.rows[index].push_back(resultOf(*groups[index].first));
    }
    if (anyShared) {
        table.rows.insert(table.rows.begin(), std::move(limits));
    }
    return table;
}

} // namespace

std::vector<Block> loadScheduleBlocks(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation) {
    return {loadsTable(groups, evaluation), Heading{"Each rack against its limits"}, limitsTable(groups),
            Paragraph{"Power and phase are with the worst feed lost. “Incomplete” means that some check of the rack is not assessed.", true}};
}

std::vector<Block> elevationBlocks(const std::vector<AlikeRacks>& groups, const Standards& standards) {
    constexpr double leastScale = 0.8;
    const bool anyChanged = std::ranges::any_of(groups, &AlikeRacks::changed);
    std::vector<std::vector<RackElevation>> rows;
    for (const AlikeRacks& group : groups) {
        const std::vector<RackElevation> views = viewsOf(group, anyChanged);
        if (rows.empty() || rows.back().size() + views.size() > racksAcross) {
            rows.emplace_back();
        }
        rows.back().insert(rows.back().end(), views.begin(), views.end());
    }
    std::vector<Block> blocks{Paragraph{"In the tables, planned devices are in bold, and “?” is unknown.", true}};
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
