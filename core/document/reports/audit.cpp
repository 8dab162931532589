#include "core/document/reports/audit.h"

#include "core/document/blocks/air_report.h"
#include "core/document/blocks/budget_rows.h"
#include "core/document/blocks/checklist_blocks.h"
#include "core/document/blocks/cooling_blocks.h"
#include "core/document/blocks/cost_blocks.h"
#include "core/document/blocks/finding_blocks.h"
#include "core/document/blocks/network_blocks.h"
#include "core/document/blocks/power_blocks.h"
#include "core/document/blocks/rack_blocks.h"
#include "core/document/drawings/floor_drawing.h"
#include "core/document/reports/audit_parts.h"
#include "core/document/reports/records_chapter.h"
#include "core/document/reports/report.h"
#include "core/model/base/format.h"
#include "core/model/base/text.h"
#include "core/model/edits/retyping.h"
#include "core/planner/summary.h"
#include "core/sizing/sizing.h"

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

/// The lines of one type and status, which an inventory may give many different figures.
struct TypeLine {
    std::vector<const Device*> samples;
    int count = 0;
    int unracked = 0;
    Load load;
};

std::vector<TypeLine> byType(const std::vector<EquipmentLine>& lines) {
    std::vector<TypeLine> types;
    std::map<std::pair<std::string, bool>, std::size_t> indexes;
    for (const EquipmentLine& line : lines) {
        const std::size_t index =
            indexes.try_emplace({line.sample.type->info.id, line.sample.planned()}, types.size()).first->second;
        TypeLine& type = index < types.size() ? types[index] : types.emplace_back();
        type.samples.push_back(&line.sample);
        type.count += line.count;
        type.unracked += line.unracked;
        type.load += line.load;
    }
    return types;
}

/// The figure of each, or their range, over where it comes from.
template <class Amount>
TableCell eachCell(const TypeLine& type, std::optional<Amount> (Device::*figureOf)() const,
                   std::string (*format)(Amount), const std::function<std::string(const Device&)>& basisOf) {
    std::set<Amount> figures;
    std::set<std::string> bases;
    for (const Device* device : type.samples) {
        if (const std::optional<Amount> figure = (device->*figureOf)()) {
            figures.insert(*figure);
            bases.insert(basisOf(*device));
        }
    }
    if (figures.empty()) {
        return {"Unknown"};
    }
    return {format(*figures.begin()) + (figures.size() > 1 ? " to " + format(*figures.rbegin()) : ""),
            listed({bases.begin(), bases.end()})};
}

std::string basisText(const Device& device, const char* key, bool own) {
    const Provenance& provenance = device.type->info.provenance;
    return own || isStatedByUser(provenance, key) ? "as entered" : lowered(labelOf(provenance.basisOf(key)));
}

std::string drawBasis(const Device& device) {
    return device.measured ? "measured" : basisText(device, "max_w", device.ownDraw.has_value());
}

std::string massBasis(const Device& device) {
    return basisText(device, "weight_kg", device.ownMass.has_value());
}

void addEquipment(Document& document, const Evaluation& evaluation) {
    document.add(Heading{"Equipment", Heading::Level::Chapter});
    Table table{{{"Type", 60},
                 {"Count", 14, Align::Right},
                 {"Draw each", 30, Align::Right},
                 {"Weight each", 27, Align::Right},
                 {"Racked draw", 23, Align::Right},
                 {"Racked weight", 24, Align::Right}},
                {},
                true};
    const auto sum = [](const std::string& figure, int unknowns) { return (unknowns > 0 ? "≥ " : "") + figure; };
    const std::vector<EquipmentLine> lines = equipmentOf(evaluation.site);
    for (const TypeLine& type : byType(lines)) {
        const Device& device = *type.samples.front();
        const std::string status = device.planned() ? "Planned" : "Existing";
        const Load& racked = type.load;
        table.rows.push_back({
            {device.type->info.name(),
             status + (type.unracked > 0 ? "; " + formatNumber(type.unracked) + " in no rack" : "")},
            {formatNumber(type.count)},
            eachCell(type, &Device::draw, formatPower, drawBasis),
            eachCell(type, &Device::mass, formatMass, massBasis),
            {racked.unknownDraws > 0 && racked.power == Power{}
                 ? "Unknown"
                 : sum(formatKilowatts(racked.power), racked.unknownDraws)},
            {racked.unknownMasses > 0 && racked.mass == Mass{} ? "Unknown"
                                                               : sum(formatMass(racked.mass), racked.unknownMasses)},
        });
    }
    const Load& load = evaluation.load;
    table.rows.push_back({{"Total", formatCount(load.accelerators, "accelerator") + " racked", true},
                          {.text = formatNumber(evaluation.devices()), .bold = true},
                          {},
                          {},
                          {.text = sum(formatKilowatts(load.power), load.unknownDraws), .bold = true},
                          {.text = sum(formatMass(load.mass), load.unknownMasses), .bold = true}});
    document.add(std::move(table));
}

/// Short steps go in two columns, read downwards; long ones follow across the page.
void addWorking(Document& document, const Working& working) {
    constexpr std::size_t longValue = 36;
    Working brief;
    Table across{{{"", 39}, {"", 139}}, {}, true};
    for (const Step& step : working) {
        if (step.value.size() > longValue) {
            across.rows.push_back({{.note = step.label}, {step.value}});
        } else {
            brief.push_back(step);
        }
    }
    Table columns{{{"", 39}, {"", 52}, {"", 39}, {"", 48}}, {}, true};
    const std::size_t half = (brief.size() + 1) / 2;
    brief.resize(half * 2);
    for (std::size_t row = 0; row < half; ++row) {
        columns.rows.push_back({{.note = brief[row].label},
                                {brief[row].value},
                                {.note = brief[row + half].label},
                                {brief[row + half].value}});
    }
    document.add(std::move(columns));
    document.add(std::move(across));
}

void addWorkload(Document& document, const Plan& plan, const Workload& workload, const Site& site) {
    std::map<std::string, std::pair<const Equipment*, int>> systems;
    for (const auto& [device, rack] : allDevices(site)) {
        if (device->workload == workload.id && device->type->accelerators() > 0) {
            auto& [type, count] = systems[device->type->info.id];
            type = &*device->type;
            ++count;
        }
    }
    const std::string summary = summaryOf(workload, plan.catalog);
    if (systems.empty()) {
        document.add(Heading{workload.name + ": no hardware is assigned"});
        document.add(Paragraph{summary, true});
    }
    for (const auto& [id, system] : systems) {
        const std::string name = system.first->info.name();
        document.add(Heading{workload.name + ": " + formatNumber(system.second) + " × " + name});
        document.add(Paragraph{summary, true});
        Working working = explain(workload, *system.first, plan.catalog);
        std::erase_if(working, [&](const Step& step) { return step.value == summary || step.value == name; });
        addWorking(document, working);
    }
}

void addSignOff(Document& document, const Plan& plan, const std::string& date) {
    const Project& project = plan.project;
    addChapter(document, "Sign-off",
               {Paragraph{"This is a desk assessment from the inputs above until a named engineer has checked them on "
                          "site and signed. "
                          "It claims no Tier certification and no compliance with any code."},
                Table{{{"Revision", 28}, {"Date", 30}, {"Option", 55}, {"Issued by", 65}},
                      {{{project.revision.empty() ? "Not numbered" : project.revision},
                        {date},
                        {optionNameOf(plan)},
                        {project.preparedBy.empty() ? "Not stated" : project.preparedBy}}},
                      true},
                SignOff{{"Prepared by", "Facility engineer", "Accepted by"}}});
}

} // namespace

Document readinessAudit(const Plan& plan, const Evaluation& evaluation, const std::string& date) {
    const Site& site = evaluation.site;
    const std::vector<AlikeRacks> racks = alikeRacksOf(plan, evaluation);
    Document document = blankDocument(std::string(labelOf(Report::Audit)), plan, date);
    document.footer = "A desk assessment until signed";
    document.add(Title{document.title, plan.project.client.empty() ? "" : "For " + plan.project.client, scopeOf(site)});
    const WorksAccount works = worksAccountOf(plan, evaluation);
    append(document.blocks, auditSummary(plan, evaluation, works.summary));
    append(document.blocks, {PageBreak{}, Contents{}});

    addBasisChapter(document, evaluation, plan.catalog);
    append(document.blocks, recordsChapter(plan));
    addEquipment(document, evaluation);
    if (!racks.empty()) {
        addChapter(document, "Load schedule",
                   {loadSchedule(racks, evaluation), Heading{"Each rack against its limits"}, rackSchedule(racks)});
    }
    if (evaluation.load.devices > 0) {
        addChapter(document, "Power", powerBlocks(plan, evaluation));
        addChapter(document, "Cooling and energy", coolingBlocks(evaluation));
        addChapter(document, "Structure", structureBlocks(evaluation));
    }
    addNetworkChapter(document, plan, evaluation);
    addFloorChapter(document, site);
    if (!racks.empty()) {
        addChapter(document, "Rack elevations", elevationBlocks(racks, site.standards));
    }
    if (!plan.workloads.empty()) {
        addChapter(document, "How the hardware was sized",
                   {Paragraph{"Speeds are estimates unless marked as measured, and are no guarantee. Benchmark the "
                              "chosen system before ordering."}});
    }
    for (const Workload& workload : plan.workloads) {
        addWorkload(document, plan, workload, site);
    }
    addChapter(document, "Checklist", checklistBlocks(checklistOf(plan, evaluation)));
    addChapter(document, "Findings and waivers", findingsBlocks(evaluation.findings));
    append(document.blocks, works.section);
    addSignOff(document, plan, date);
    addAirAppendix(document, plan, site);
    return document;
}

} // namespace rackwright
