#include "core/document/reports/audit_parts.h"

#include "core/document/blocks/budget_rows.h"
#include "core/facility/power/circuit.h"
#include "core/model/base/format.h"
#include "core/model/base/text.h"
#include "core/model/settings/site_settings.h"
#include "core/planner/summary.h"

#include <set>

namespace rackwright {
namespace {

/// On a form, its card says what a label such as "Method" is about.
std::string qualifiedLabel(const SettingInfo& setting) {
    const std::string label(setting.label);
    if (setting.key == "cooling.method") {
        return "Cooling method";
    }
    return setting.key.starts_with("floor.") && setting.key.find("kg") != std::string_view::npos
               ? "Floor " + lowered(label)
               : label;
}

template <class Owner>
std::vector<std::string> statedOf(const Settings<Owner>& settings, const Owner& owner, const Catalog& catalog) {
    std::vector<std::string> stated;
    for (const Setting<Owner>& setting : settings) {
        if (const std::string value = setting.read(owner); !value.empty()) {
            stated.push_back(qualifiedLabel(setting) + ": " + setting.shown(value, catalog));
        }
    }
    return stated;
}

class InputsTable {
public:
    InputsTable(const Standards& standards, const Catalog& catalog) : standards_(standards), catalog_(catalog) {}

    void add(const std::string& input, const std::string& value, bool assumed = false, const std::string& note = {}) {
        table.rows.push_back({{input}, {value, note}, {assumed ? "Assumed" : "Stated"}});
    }

    /// One row for what is stated, one for what is assumed, and one for what is neither.
    template <class Owner>
    void addAll(const std::string& input, const Settings<Owner>& settings, const Owner& owner) {
        std::vector<std::string> assumed;
        std::vector<std::string> unstated;
        for (const Setting<Owner>& setting : settings) {
            if (setting.read(owner).empty() && !setting.key.starts_with("first_estimate.")) {
                const std::string label = qualifiedLabel(setting);
                if (setting.assumed.empty()) {
                    unstated.push_back(label);
                } else {
                    assumed.push_back(label + ": " + std::string(setting.assumed));
                }
            }
        }
        addList(input, statedOf(settings, owner, catalog_), "Stated");
        addList(input, assumed, "Assumed");
        addList(input, unstated, "Not stated");
    }

    void addList(const std::string& input, const std::vector<std::string>& parts, const std::string& basis) {
        std::string text;
        for (const std::string& part : parts) {
            text += (text.empty() ? "" : "  ·  ") + part;
        }
        if (!parts.empty()) {
            table.rows.push_back({{input}, basis == "Stated" ? TableCell{text} : TableCell{.note = text}, {basis}});
        }
    }

    void addFeeds(const std::string& input, const std::optional<Feeds>& feeds) {
        if (feeds) {
            add(input, sourcesText(*feeds) + ", " + circuitText(feeds->circuit), false,
                usablePowerWorking(*feeds, standards_));
        }
    }

    void addOwnLimits(const std::string& owners, const RackLimits& limits) {
        addFeeds("Feeds of " + owners, limits.feeds);
        addList(owners, statedOf(rackSettings(), limits, catalog_), "Stated");
    }

    Table table{{{"Input", 40}, {"Value", 116}, {"Basis", 22}}, {}, true};

private:
    const Standards& standards_;
    const Catalog& catalog_;
};

/// Racks with the same limits of their own share their rows.
void addRacks(InputsTable& inputs, const Site& site) {
    std::vector<std::pair<RackLimits, std::vector<std::string>>> alike;
    for (const Shared<Rack>& rack : allRacks(site)) {
        RackLimits limits = rack->ownLimits;
        limits.feeds = rack->newFeeds ? rack->newFeeds : limits.feeds;
        auto same = std::ranges::find(alike, limits, [](const auto& group) { return group.first; });
        if (same == alike.end()) {
            same = alike.insert(same, {limits, {}});
        }
        same->second.push_back(rack->name);
    }
    for (const auto& [limits, names] : alike) {
        inputs.addOwnLimits(listed(names, 6), limits);
    }
}

Table inputsOf(const Site& site, const Catalog& catalog) {
    const Standards& standards = site.standards;
    InputsTable inputs(standards, catalog);
    inputs.add("Electrical code",
               standards.code == ElectricalCode::Nec ? "NEC: continuous load up to 80% of a breaker"
                                                     : "IEC: continuous load up to 100% of a breaker",
               standards.code == Standards{}.code);
    inputs.add("Power factor", formatUpTo(standards.powerFactor, 3), standards.powerFactor == Standards{}.powerFactor);
    for (const Room& room : site.rooms) {
        inputs.addAll(room.name, roomSettings(), room.limits);
    }
    inputs.addFeeds("Rack feeds", standards.rack.feeds);
    if (!standards.rack.feeds) {
        inputs.addList("Rack feeds", {"Number, voltage and rating"}, "Not stated");
    }
    inputs.addAll("Each rack", rackSettings(), standards.rack);
    for (const Zone& zone : standards.zones) {
        inputs.addOwnLimits("Zone " + zone.name, zone.limits);
    }
    addRacks(inputs, site);
    for (const Plant& unit : site.plant) {
        inputs.addList(unit.name, statedOf(plantSettings(unit.kind), unit, catalog), "Stated");
    }
    inputs.addAll("The site", siteSettings(), standards);
    return inputs.table;
}

Table assumptions() {
    return factsTable({
        {"Draw",
         "Every device runs at its sustained maximum at the same time. A transient peak over a limit is a warning."},
        {"Feeds",
         "A rack may use only what is left with any one feed lost, never the sum of all. Feeds are independent "
         "unless the power chain shows otherwise."},
        {"Phases",
         "Cords are spread over feeds, phases and branches as evenly as they can be, and the installation must "
         "do the same. A device that loses supplies keeps its full draw on the rest."},
        {"Heat", "All power becomes heat. It goes to air, less the published share of a liquid-cooled device."},
        {"Room", "A room's own figures are what it offers IT equipment after its redundancy and losses. Plant that is "
                 "described is checked unit by unit as well."},
        {"Weight", "A rack's load is its equipment. The floor also bears the cabinet, and any cables that are stated."},
        {"Not assessed",
         "Fault current, breaker coordination and inrush; harmonics; pump head; seismic restraint; fire protection."},
    });
}

/// Which of the figures that this audit relies on are not the maker's own.
std::string doubtsAbout(const Provenance& provenance) {
    static constexpr std::array<std::pair<const char*, const char*>, 6> reliedOn{{{"max_w", "draw"},
                                                                                  {"weight_kg", "weight"},
                                                                                  {"units", "height"},
                                                                                  {"psu_count", "number of supplies"},
                                                                                  {"psus_needed", "supplies needed"},
                                                                                  {"liquid_fraction", "liquid share"}}};
    std::vector<std::string> methods;
    std::map<std::string, std::vector<std::string>> figuresByMethod;
    std::vector<std::string> unverified;
    for (const auto& [key, label] : reliedOn) {
        if (provenance.basisOf(key) == Basis::Estimated) {
            const std::string& method = provenance.estimates.at(key);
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

Table sourcesOf(const Site& site) {
    Table table{{{"Type", 48}, {"Estimates, and sources", 130}}, {}, true};
    std::set<std::string> seen;
    for (const EquipmentLine& line : equipmentOf(site)) {
        const ItemInfo& info = line.sample.type->info;
        if (seen.insert(info.id).second) {
            std::string sources;
            for (const std::string& source : info.provenance.sources) {
                sources += (sources.empty() ? "" : "  ·  ") + source;
            }
            table.rows.push_back(
                {{info.name(), info.provenance.date.empty() ? "" : "Figures of " + info.provenance.date},
                 {doubtsAbout(info.provenance), sources}});
        }
    }
    return table;
}

} // namespace

void addBasisChapter(Document& document, const Evaluation& evaluation, const Catalog& catalog) {
    document.add(Heading{"Basis and assumptions", Heading::Level::Chapter});
    document.add(Heading{"The site"});
    document.add(inputsOf(evaluation.site, catalog));
    document.add(Heading{"Assumptions"});
    document.add(assumptions());
    if (evaluation.devices() > 0) {
        document.add(Heading{"Equipment figures"});
        document.add(sourcesOf(evaluation.site));
    }
}

} // namespace rackwright
