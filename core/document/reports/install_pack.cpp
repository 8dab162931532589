#include "core/document/reports/install_pack.h"

#include "core/cluster/network/cables.h"
#include "core/document/blocks/alike_racks.h"
#include "core/document/blocks/budget_rows.h"
#include "core/document/blocks/network_blocks.h"
#include "core/document/blocks/power_blocks.h"
#include "core/document/drawings/floor_drawing.h"
#include "core/document/reports/report.h"
#include "core/facility/power/circuit.h"
#include "core/facility/rack_facts.h"
#include "core/model/base/format.h"
#include "core/planner/summary.h"

#include <algorithm>

namespace rackwright {
namespace {

/// Beyond these, paper is no use to anyone.
constexpr std::size_t mostCables = 20'000;
constexpr std::size_t mostLabels = 3000;

std::string whereText(const Located& found, const Standards& standards) {
    return found.rack == nullptr
               ? "No rack"
               : found.rack->name + " " + placeText(*found.device, rulerOf(limitsOf(*found.rack, standards)));
}

std::string feedsText(const std::optional<Feeds>& feeds) {
    return feeds ? sourcesText(*feeds) + ", " + circuitText(feeds->circuit) : "Not stated";
}

/// In each phase: works, then what leaves, what moves and what arrives, so that units are free when they are needed.
std::vector<Block> movesAndAdditions(const Plan& plan, const Site& site) {
    const Option* option = activeOptionOf(plan);
    if (option == nullptr) {
        return {Paragraph{"This is the site as it stands, so nothing changes."}};
    }
    const Standards& standards = site.standards;
    std::multimap<std::pair<int, int>, std::vector<std::string>> steps;
    for (const Plant& unit : site.plant) {
        if (unit.planned()) {
            steps.insert({{unit.phase, 0}, {"Install", unit.name, std::string(labelOf(unit.kind))}});
        } else if (unit.addedModules > 0) {
            steps.insert({{1, 0}, {"Extend", unit.name, formatCount(unit.addedModules, "more module")}});
        }
    }
    for (const Shared<Rack>& rack : allRacks(site)) {
        if (rack->planned() || rack->newFeeds) {
            steps.insert({{std::max(rack->phase, 1), 1},
                          {rack->planned() ? "Add rack" : "New feeds", rack->name,
                           feedsText(limitsOf(*rack, standards).feeds)}});
        }
    }
    std::map<DeviceId, std::string> origins;
    for (const Located& found : allDevices(plan.baseline)) {
        if (const auto removal = option->removals.find(found.device->id); removal != option->removals.end()) {
            steps.insert(
                {{removal->second, 2},
                 {"Remove", found.device->name, found.device->type->info.name(), whereText(found, standards)}});
        } else if (option->moves.contains(found.device->id)) {
            origins.emplace(found.device->id, whereText(found, standards));
        }
    }
    for (const Located& found : allDevices(site)) {
        const Device& device = *found.device;
        if (device.planned()) {
            steps.insert(
                {{device.phase, 4}, {"Add", device.name, device.type->info.name(), "", whereText(found, standards)}});
        } else if (origins.contains(device.id)) {
            steps.insert(
                {{option->moves.at(device.id).phase, 3},
                 {"Move", device.name, device.type->info.name(), origins[device.id], whereText(found, standards)}});
        }
    }
    Table table{
        {{"Done", 12}, {"Phase", 13}, {"Do", 20}, {"Name", 29}, {"What", 52}, {"From", 25}, {"To", 27}}, {}, true};
    for (const auto& [order, cells] : steps) {
        std::vector<TableCell>& row =
            table.rows.emplace_back(std::vector<TableCell>{{"□"}, {std::to_string(order.first)}});
        std::ranges::transform(cells, std::back_inserter(row), [](const std::string& text) { return TableCell{text}; });
    }
    return {steps.empty() ? Block(Paragraph{"This option changes nothing."}) : Block(std::move(table))};
}

/// Both faces, with the title block beside them.
Drawing drawSheet(const Plan& plan, const Site& site, const AlikeRacks& group, const std::string& date) {
    constexpr double lineHeight = 11;
    const std::array views{RackElevation{&group}, RackElevation{&group, Face::Rear}};
    const Project& project = plan.project;
    const Working facts{{"Project", project.name},
                        {"Client", project.client},
                        {"Room", roomHolding(site, group.first->rack->id)->name},
                        {"Rack", group.title()},
                        {"Feeds", feedsText(group.first->budgets.limits.feeds)},
                        {"Issued by", project.preparedBy},
                        {"Revision", project.revision},
                        {"Date", date},
                        {"Installed by, and when", ""},
                        {"Notes", ""}};
    Drawing sheet = drawRackViews(views, site.standards);
    Box line{figureWidth - 80, 2, 80, lineHeight};
    for (const Step& fact : facts) {
        line.height = &fact == &facts.back() ? std::max(lineHeight, sheet.height - line.y - 2) : lineHeight;
        sheet.add(Patch{line, Ink::None, 0, Ink::Border});
        sheet.add(Lettering{{line.x + 2.5, line.y + 1, line.width - 5, 4}, fact.label, 2.5, Ink::Muted});
        sheet.add(Lettering{{line.x + 2.5, line.y + 5, line.width - 5, 5}, fact.value, 3.1});
        line.y += line.height;
    }
    sheet.height = std::max(sheet.height, line.y + 2);
    return sheet;
}

Table cordMap(const AlikeRacks& group) {
    const Rack& rack = *group.first->rack;
    Table table{
        {{"Position", 21}, {"Device", 28}, {"Type", 47}, {"Weight", 18, Align::Right}, {"Cords, supply by supply", 64}},
        {},
        true};
    for (const Device* device : fromTheTop(rack)) {
        const std::string cords = cordsOf(*device, rack, group.first->budgets);
        table.rows.push_back({{placeText(*device, group.ruler())},
                              {device->name, {}, device->planned()},
                              {device->type->info.name()},
                              {device->mass() ? formatMass(*device->mass()) : "Unknown"},
                              {cords.empty() ? (device->draw() == Power{} ? "None" : "Not assessed") : cords}});
    }
    return table;
}

std::vector<Block> rackSheets(const Plan& plan, const Evaluation& evaluation, const std::string& date) {
    std::vector<Block> blocks;
    for (const AlikeRacks& group : alikeRacksOf(plan, evaluation)) {
        if (blocks.empty()) {
            blocks.emplace_back(Paragraph{"A cord is named by its feed, its circuit where there are several, and its "
                                          "phase. Planned devices are in bold.",
                                          true});
        } else {
            blocks.emplace_back(PageBreak{});
        }
        blocks.emplace_back(Heading{group.title()});
        append(blocks, namesOfAlike(group));
        append(blocks, {Figure{drawSheet(plan, evaluation.site, group, date)}, cordMap(group)});
    }
    return blocks;
}

std::vector<Block> cableSchedule(const Plan& plan, const Site& site) {
    const Cables cables = routeCables(site, plan.catalog);
    std::vector<Block> blocks = cableBlocks(cables);
    append(blocks, scheduleBlocks(cables, mostCables));
    return cables.runs.empty()
               ? std::vector<Block>{Paragraph{"The plan has no designed network, so there are no cables to list."}}
               : blocks;
}

std::vector<Block> labelBlocks(const Site& site) {
    constexpr std::size_t across = 3;
    constexpr double width = figureWidth / across;
    std::vector<Located> planned = allDevices(site);
    std::erase_if(planned, [](const Located& found) {
        return !found.device->planned() || found.rack == nullptr || found.device->draw() == Power{};
    });
    std::vector<Block> blocks;
    for (std::size_t index = 0; index < std::min(planned.size(), mostLabels); ++index) {
        if (index % across == 0) {
            blocks.emplace_back(Figure{{figureWidth, 17}});
        }
        Drawing& row = std::get<Figure>(blocks.back()).drawing;
        const Box label{static_cast<double>(index % across) * width, 0, width - 3, 17};
        const Device& device = *planned[index].device;
        row.add(Patch{label, Ink::None, 1.5, Ink::Faint, 0.2, true});
        row.add(Lettering{{label.x + 3, 2, label.width - 6, 5.5}, device.name, 4.2, Ink::Text, Align::Left, true});
        row.add(Lettering{{label.x + 3, 7.5, label.width - 6, 4}, whereText(planned[index], site.standards), 3.1});
        row.add(Lettering{{label.x + 3, 11.5, label.width - 6, 4}, device.type->info.name(), 2.6, Ink::Muted});
    }
    if (planned.size() > mostLabels) {
        blocks.emplace_back(Paragraph{"Only the first " + formatCount(mostLabels, "label") +
                                      " are printed. Export the inventory for them all."});
    }
    return blocks;
}

} // namespace

Document installPack(const Plan& plan, const Evaluation& evaluation, const std::string& date) {
    const Site& site = evaluation.site;
    const Headline headline = headlineOf(evaluation);
    Document document = blankDocument(std::string(labelOf(Report::Install)), plan, date);
    document.add(Title{document.title, plan.project.client.empty() ? "" : "For " + plan.project.client, scopeOf(site)});
    document.add(
        Banner{toneOf(evaluation.verdict), headline.title,
               headline.detail +
                   (evaluation.verdict == Verdict::Ready ? "" : " Read the readiness audit before any work starts.")});
    document.add(Contents{});
    addFloorChapter(document, site);
    addChapter(document, "Moves and additions", movesAndAdditions(plan, site));
    document.add(PageBreak{});
    addChapter(document, "Racks and their cords", rackSheets(plan, evaluation, date));
    addChapter(document, "Cable schedule", cableSchedule(plan, site));
    addChapter(document, "Order for switching on", startOrderBlocks(evaluation, std::string::npos));
    document.add(PageBreak{});
    addChapter(document, "Labels", labelBlocks(site));
    return document;
}

} // namespace rackwright
