#include "core/document/blocks/rack_blocks.h"

#include "core/model/base/format.h"
#include "core/model/base/measures.h"
#include "core/model/base/text.h"

#include <algorithm>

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
    Table table{{{"Rack", 29},
                 {"Position", 21},
                 {"Device", 34},
                 {"Type", 58},
                 {"Draw", 18, Align::Right},
                 {"Weight", 18, Align::Right}},
                {},
                true};
    for (const auto& [group, face, before] : views) {
        for (const Device* device :
             face == Face::Front && !before ? fromTheTop(*group->first->rack) : std::vector<const Device*>()) {
            table.rows.push_back(
                {{group->title()},
                 {placeText(*device, group->ruler())},
                 {device->name + (group->shared() ? " in " + group->names.front() : ""), {}, device->planned()},
                 {device->type->info.name()},
                 {device->draw() ? formatPower(*device->draw()) : "Unknown"},
                 {device->mass() ? formatMass(*device->mass()) : "Unknown"}});
        }
    }
    return table;
}

std::vector<RackElevation> viewsOf(const AlikeRacks& group) {
    std::vector<RackElevation> views;
    if (group.changed() && group.before != nullptr && !group.before->devices.empty()) {
        views.push_back({&group, Face::Front, true});
    }
    views.push_back({&group});
    // Beside a "before", the rear is shown only where it changes; the table lists every device.
    const auto onRear = [all = views.size() == 1](const Device& device) {
        return device.slot && device.slot->face == Face::Rear && (all || device.planned());
    };
    if (std::ranges::any_of(group.first->rack->devices, onRear)) {
        views.push_back({&group, Face::Rear});
    }
    return views;
}

std::vector<TableCell> loadCells(TableCell name, const Load& load, double powerFactor) {
    const std::string atLeast = load.unknownDraws > 0 ? "≥ " : "";
    const bool bold = name.bold;
    std::vector<TableCell> cells{std::move(name)};
    for (const std::string& figure :
         {formatKilowatts(load.power), formatKilowatts(load.peak),
          formatUpTo(inKilowatts(load.power) / powerFactor, 1) + " kVA", formatKilowatts(load.heatToAir),
          formatMeasure(load.airflow / cubicMetresPerHour(1), "m³/h"), formatKilowatts(load.heatToLiquid),
          formatMeasure(load.coolantFlow / litresPerMinute(1), "L/min")}) {
        cells.push_back({atLeast + figure, {}, bold});
    }
    return cells;
}

} // namespace

Table rackSchedule(const std::vector<AlikeRacks>& groups) {
    Table table{{{"Racks", 42},
                 {"Power", 23, Align::Right},
                 {"Busiest phase", 24, Align::Right},
                 {"Heat to air", 21, Align::Right},
                 {"Weight", 22, Align::Right},
                 {"Space", 17, Align::Right},
                 {"Result", 29, Align::Right}}};
    const auto cell = [](const Budget& budget) {
        return TableCell{budget.requiredText(), budget.available ? "of " + budget.availableText() : "no limit given",
                         budget.state() == BudgetState::Over};
    };
    // A row must fit on a page, so a long list of names takes several.
    constexpr std::size_t namesInRow = 60;
    for (const AlikeRacks& group : groups) {
        const RackBudgets& budgets = group.first->budgets;
        for (std::size_t first = 0; first < group.names.size(); first += namesInRow) {
            const auto names = std::span(group.names).subspan(first, std::min(namesInRow, group.names.size() - first));
            const std::string each =
                names.size() > 1 ? formatNumber(static_cast<double>(names.size())) + " racks, each:" : names.front();
            table.rows.push_back({{each, names.size() > 1 ? listed({names.begin(), names.end()}) : ""},
                                  cell(budgets.power),
                                  budgets.busiestCircuit ? cell(budgets.line) : TableCell{"Unknown"},
                                  cell(budgets.air),
                                  cell(budgets.weight),
                                  cell(budgets.space),
                                  resultOf(*group.first)});
        }
    }
    return table;
}

Table loadSchedule(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation) {
    const double powerFactor = evaluation.site.standards.powerFactor;
    Table table{{{"Each of", 34}}, {}, true};
    for (const char* title : {"Sustained", "Known peak", "Apparent", "To air", "Airflow", "To liquid", "Coolant"}) {
        table.columns.push_back({title, table.columns.size() % 2 == 1 ? 23.0 : 20.0, Align::Right});
    }
    for (const AlikeRacks& group : groups) {
        table.rows.push_back(loadCells({group.title()}, group.first->budgets.load, powerFactor));
    }
    table.rows.push_back(
        loadCells({"All " + formatCount(static_cast<double>(evaluation.racks.size()), "rack"), {}, true},
                  evaluation.load, powerFactor));
    return table;
}

std::vector<Block> elevationBlocks(const std::vector<AlikeRacks>& groups, const Standards& standards) {
    std::vector<std::vector<RackElevation>> rows;
    for (const AlikeRacks& group : groups) {
        const std::vector<RackElevation> views = viewsOf(group);
        if (rows.empty() || rows.back().size() + views.size() > racksAcross) {
            rows.emplace_back();
        }
        rows.back().insert(rows.back().end(), views.begin(), views.end());
    }
    std::vector<Block> blocks{Paragraph{"Planned devices are in bold in the tables.", true}};
    for (const std::vector<RackElevation>& row : rows) {
        blocks.insert(blocks.end(), {Figure{drawRackViews(row, standards)}, devicesOf(row)});
    }
    return blocks;
}

} // namespace rackwright
