#include "core/assess/summary.h"
#include "core/base/calendar.h"
#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/base/text.h"
#include "core/document/blocks/wording.h"
#include "core/document/reports/audit_parts.h"
#include "core/plan/edits/retyping.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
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
template <class Amount, class Format>
TableCell eachCell(const TypeLine& type, std::optional<Amount> (Device::*figureOf)() const, const Format& format,
                   const std::function<std::string(const Device&)>& basisOf) {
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
    const CellValue least = format(*figures.begin());
    return {figures.size() == 1 ? least : rangeText(least.words, format(*figures.rbegin()).words),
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

Table equipmentTable(const std::vector<TypeLine>& types, const Evaluation& evaluation) {
    Table table{{{"Type", 60},
                 {"Count", 14, Align::Right},
                 {"Draw each", 30, Align::Right},
                 {"Weight each", 27, Align::Right},
                 {"Racked draw", 23, Align::Right},
                 {"Racked weight", 24, Align::Right}},
                {},
                true};
    const auto sum = [](const CellValue& figure, int unknowns) { return cell::atLeast(unknowns > 0, figure); };
    for (const TypeLine& type : types) {
        const Device& device = *type.samples.front();
        const std::string status = device.planned() ? "Planned" : "Existing";
        const Load& racked = type.load;
        table.rows.push_back({
            {device.type->info.name(),
             status + (type.unracked > 0 ? "; " + formatNumber(type.unracked) + " in no rack" : "")},
            {cell::number(type.count)},
            eachCell(type, &Device::draw, cell::power, drawBasis),
            eachCell(
                type, &Device::mass,
                [&](Mass mass) { return cell::measure(evaluation.shownIn(), inKilograms(mass), "kg", 1); }, massBasis),
            {racked.unknownDraws > 0 && racked.power == Power{}
                 ? "Unknown"
                 : sum(cell::kilowatts(racked.power), racked.unknownDraws)},
            {racked.unknownMasses > 0 && racked.mass == Mass{}
                 ? "Unknown"
                 : sum(cell::mass(evaluation.shownIn(), racked.mass), racked.unknownMasses)},
        });
    }
    const Load& load = evaluation.load;
    table.rows.push_back(
        {{"Total", formatCount(load.accelerators, "accelerator") + " racked", true},
         {.text = cell::number(evaluation.devices()), .bold = true},
         {},
         {},
         {.text = sum(cell::kilowatts(load.power), load.unknownDraws), .bold = true},
         {.text = sum(cell::mass(evaluation.shownIn(), load.mass), load.unknownMasses), .bold = true}});
    return table;
}

constexpr std::array<std::pair<const char*, const char*>, 6> reliedOn{{{"max_w", "draw"},
                                                                       {"weight_kg", "weight"},
                                                                       {"units", "height"},
                                                                       {"psu_count", "number of supplies"},
                                                                       {"psus_needed", "supplies needed"},
                                                                       {"liquid_fraction", "liquid share"}}};

/// A device that has a draw or a weight of its own does not rely on its type's.
bool usesCatalog(const TypeLine& type, std::string_view key) {
    return std::ranges::any_of(type.samples, [&](const Device* device) {
        return !(key == "max_w" && (device->ownDraw || device->measured)) && !(key == "weight_kg" && device->ownMass);
    });
}

/// Which of the figures that this audit relies on are not the maker's own.
std::string doubtsAbout(const TypeLine& type, Units units) {
    const Provenance& provenance = type.samples.front()->type->info.provenance;
    std::vector<std::string> methods;
    std::map<std::string, std::vector<std::string>> figuresByMethod;
    std::vector<std::string> unverified;
    for (const auto& [key, label] : reliedOn) {
        if (!usesCatalog(type, key)) {
            continue;
        }
        if (provenance.basisOf(key) == Basis::Estimated) {
            const std::string method = inShownUnits(units, provenance.estimates.at(key));
            if (!figuresByMethod.contains(method)) {
                methods.push_back(method);
            }
            figuresByMethod[method].emplace_back(label);
        } else if (provenance.basisOf(key) == Basis::Unverified) {
            unverified.emplace_back(label);
        }
    }
    std::string text;
    for (const std::string& method : methods) {
        text += "Estimated " + listed(figuresByMethod[method]) + ": " + formatSentence(method) + " ";
    }
    text += unverified.empty() ? "" : "Not verified against a source: " + listed(unverified) + ".";
    return text.empty() ? "No figure used here is an estimate." : text;
}

std::string enteredText(const std::vector<std::string>& keys) {
    std::vector<std::string> figures;
    for (const auto& [key, label] : reliedOn) {
        if (std::ranges::count(keys, key) > 0) {
            figures.emplace_back(label);
        }
    }
    if (keys.size() > figures.size()) {
        figures.push_back(formatCount(static_cast<double>(keys.size() - figures.size()), "other detail"));
    }
    return "Entered by hand: " + listed(figures);
}

std::string citationsOf(const Provenance& provenance) {
    std::string text;
    bool passedOn = false;
    for (const std::string& source : provenance.sources) {
        const std::vector<std::string> entered = keysStatedIn(source);
        const Attribution origin = entered.empty() ? attributionOf(source) : Attribution{enteredText(entered)};
        text += origin.document.empty()
                    ? ""
                    : formatSentence(origin.document + (origin.passedOn ? " (at second hand)" : "")) + " ";
        passedOn = passedOn || origin.passedOn;
    }
    if (passedOn) {
        text += text.empty() ? "No maker's document was at hand; the appendix says where the figures were read. "
                             : "See also the appendix. ";
    }
    if (!provenance.date.empty()) {
        const Result<Date> day = parseDate(provenance.date);
        text += "Compiled " + (day ? formatDate(*day) : provenance.date) + ".";
    }
    return std::string(trimmed(text));
}

/// Types that rest on the same things share a row.
Table sourcesTable(const std::vector<TypeLine>& types, Units units) {
    std::vector<std::pair<std::pair<std::string, std::string>, std::vector<std::string>>> alike;
    for (const TypeLine& type : types) {
        const ItemInfo& info = type.samples.front()->type->info;
        const std::pair basis(doubtsAbout(type, units), citationsOf(info.provenance));
        auto same = std::ranges::find(alike, basis, [](const auto& group) { return group.first; });
        if (same == alike.end()) {
            same = alike.insert(same, {basis, {}});
        }
        if (std::ranges::count(same->second, info.name()) == 0) {
            same->second.push_back(info.name());
        }
    }
    Table table{{{"Type", 50}, {"Estimates, and sources", 128}}, {}, true};
    for (const auto& [basis, names] : alike) {
        table.rows.push_back({{listed(names)}, {basis.first, basis.second}});
    }
    return table;
}

} // namespace

std::vector<Block> equipmentBlocks(const Evaluation& evaluation) {
    const std::vector<EquipmentLine> lines = equipmentOf(evaluation.site);
    const std::vector<TypeLine> types = byType(lines);
    if (types.empty()) {
        return {};
    }
    return {equipmentTable(types, evaluation), Heading{"Where the figures come from"},
            sourcesTable(types, evaluation.shownIn())};
}

std::vector<Block> intermediaryBlocks(const Evaluation& evaluation) {
    std::map<std::string, std::set<std::string>> typesBySource;
    for (const EquipmentLine& line : equipmentOf(evaluation.site)) {
        const ItemInfo& info = line.sample.type->info;
        for (const std::string& source : info.provenance.sources) {
            if (keysStatedIn(source).empty() && attributionOf(source).passedOn) {
                typesBySource[citationOf(source)].insert(info.name());
            }
        }
    }
    Table table{{{"Read in", 110}, {"For", 68}}, {}, true};
    for (const auto& [source, names] : typesBySource) {
        table.rows.push_back({{source}, {listed({names.begin(), names.end()}, 8)}});
    }
    return table.rows.empty() ? std::vector<Block>() : std::vector<Block>{std::move(table)};
}

} // namespace rackwright
