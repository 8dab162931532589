#include "core/base/text.h"
#include "core/document/blocks/budget_rows.h"
#include "core/document/blocks/wording.h"
#include "core/document/reports/audit_parts.h"
#include "core/facility/power/circuit.h"
#include "core/plan/fields/site_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rackwright {
namespace {

constexpr double labelWidth = 25;

/// A default that only says "as elsewhere", or that nothing in this plan depends on, is no assumption.
bool isMoot(const Field& field, const Load& load) {
    using namespace std::string_view_literals;
    constexpr std::array deferring{
        "racks.first_phase"sv,       "racks.airflow_m3_h"sv, "racks.numbering"sv, "cooling.density_kw"sv,
        "energy.liquid_rejection"sv, "energy.chiller_cop"sv, "remote"sv};
    constexpr std::array ofLiquid{"liquid_cooling_kw"sv, "coolant_l_min"sv,      "racks.liquid_cooling_kw"sv,
                                  "cooling.water_c"sv,   "cooling.approach_k"sv, "cooling.coolant_rise_k"sv,
                                  "cooling.coolant"sv};
    const bool dry = load.liquidCooled == 0 && load.heatToLiquid == Power{};
    return std::ranges::count(deferring, field.key) > 0 || (dry && std::ranges::count(ofLiquid, field.key) > 0);
}

/// Every setting of the rooms, the racks and the site, a line each.
class Inputs {
public:
    Inputs(const Catalog& catalog, const Load& load, Units units) : catalog_(catalog), load_(load), units_(units) {}

    template <class Owner>
    void add(const std::string& title, const FieldsOf<Owner>& fields, const Owner& owner) {
        table.rows.push_back(headingRow(title));
        std::vector<TableRow> assumed;
        std::vector<std::string> missing;
        for (const FieldOf<Owner>& field : fields) {
            const std::string value = field.read(owner);
            if (field.key.starts_with("first_estimate.") || (value.empty() && isMoot(field, load_))) {
                continue;
            }
            const std::string label = field.label;
            if (!value.empty()) {
                table.rows.push_back(
                    {{label}, {withItemsOf(catalog_, field).shown(value, units_), {}, true}, {"Stated"}});
            } else if (!field.shownDefault().empty()) {
                assumed.push_back({{label}, {inShownUnits(units_, field.shownDefault(units_))}, {.note = "Assumed"}});
            } else {
                missing.push_back(label);
            }
        }
        table.rows.insert(table.rows.end(), assumed.begin(), assumed.end());
        if (!missing.empty()) {
            unstated.push_back({title, fmt::format("{}", fmt::join(missing, " · "))});
        }
    }

    Table table{.columns = {{"Input", 39}, {"Value", 33}, {"Basis", 14.5}}, .listing = true};
    Working unstated;

private:
    const Catalog& catalog_;
    const Load& load_;
    Units units_;
};

/// What is stated of one thing, on one row.
template <class Owner>
void addStated(Table& table, const std::string& name, const FieldsOf<Owner>& fields, const Owner& owner,
               const Catalog& catalog, Units units) {
    std::vector<std::string> stated;
    for (const FieldOf<Owner>& field : fields) {
        if (const std::string value = field.read(owner); !value.empty()) {
            stated.push_back(field.label + ": " + withItemsOf(catalog, field).shown(value, units));
        }
    }
    if (!stated.empty()) {
        table.rows.push_back({{name}, {fmt::format("{}", fmt::join(stated, " · "))}, {"Stated"}});
    }
}

TableRow feedsRow(const std::string& name, const Feeds& feeds, const Standards& standards) {
    return {{name}, {feedsText(feeds), usablePowerWorking(feeds, standards)}, {"Stated"}};
}

std::string codeText(StatedCode code) {
    if (!code) {
        return "Not stated: continuous load up to 80% of a North American breaker (NEC), and 100% of any other (IEC)";
    }
    return code == ElectricalCode::Nec ? "NEC: continuous load up to 80% of a breaker"
                                       : "IEC: continuous load up to 100% of a breaker";
}

Table supplyTable(const Site& site, const Catalog& catalog) {
    const Standards& standards = site.standards;
    const auto basis = [](bool usual) { return TableCell{usual ? "The default" : "Stated"}; };
    TableRow feeds{{"Rack feeds"}, {.note = "Number, voltage and rating"}, {"Not stated"}};
    if (standards.rack.feeds) {
        feeds = feedsRow("Rack feeds", *standards.rack.feeds, standards);
    }
    Table table{{{"Input", 36}, {"Value", 120}, {"Basis", 22}},
                {{{"Electrical code"}, {codeText(standards.code)}, basis(standards.code == Standards{}.code)},
                 {{"Power factor"},
                  {cell::upTo(standards.powerFactor, 3)},
                  basis(standards.powerFactor == Standards{}.powerFactor)},
                 feeds},
                true};
    for (const Plant& unit : site.plant) {
        addStated(table, unit.name, plantFields(unit.kind), unit, catalog, standards.shownIn);
    }
    return table;
}

/// Zones and racks with limits of their own. Racks with the same ones share their rows.
Table exceptionsTable(const Site& site, const Catalog& catalog) {
    Table table{{{"Where", 36}, {"Limits of its own", 120}, {"Basis", 22}}, {}, true};
    const auto add = [&](const std::string& owners, const RackLimits& limits) {
        if (limits.feeds) {
            table.rows.push_back(feedsRow("Feeds of " + owners, *limits.feeds, site.standards));
        }
        addStated(table, owners, rackFields(), limits, catalog, site.standards.shownIn);
    };
    for (const Zone& zone : site.standards.zones) {
        add("Zone " + zone.name, zone.limits);
    }
    std::vector<std::pair<RackLimits, std::vector<std::string>>> alike;
    for (const Shared<Rack>& rack : allRacks(site)) {
        RackLimits limits = rack->ownLimits;

        auto same = std::ranges::find(alike, limits, [](const auto& group) { return group.first; });
        if (same == alike.end()) {
            same = alike.insert(same, {limits, {}});
        }
        same->second.push_back(rack->name);
    }
    for (const auto& [limits, names] : alike) {
        add(listed(names, 6), limits);
    }
    return table;
}

Table assumptions() {
    return factsTable(
        {
            {"Draw", "Every device runs at its sustained maximum at the same time. A transient peak over a limit is a "
                     "warning."},
            {"Feeds",
             "A rack may use only what is left with any one feed lost, never the sum of all. Feeds are independent "
             "unless the power chain shows otherwise."},
            {"Phases",
             "Cords are spread over feeds, phases and branches as evenly as they can be, and the installation must "
             "do the same. A device that loses supplies keeps its full draw on the rest."},
            {"Heat", "All power becomes heat. It goes to air, less the published share of a liquid-cooled device."},
            {"Room",
             "A room's own figures are what it offers IT equipment after its redundancy and losses. Plant that is "
             "described is checked unit by unit as well."},
            {"Weight",
             "A rack's load is its equipment. The floor also bears the cabinet, and any cables that are stated."},
            {"Not assessed", "Fault current, breaker coordination and inrush; harmonics; pump head; seismic restraint; "
                             "fire protection."},
        },
        labelWidth);
}

} // namespace

std::vector<Block> basisBlocks(const Evaluation& evaluation, const Catalog& catalog) {
    const Site& site = evaluation.site;
    Inputs inputs(catalog, evaluation.load, evaluation.shownIn());
    for (const Room& room : site.rooms) {
        inputs.add(room.name, roomFields(), room.limits);
    }
    inputs.add("Each rack", rackFields(), site.standards.rack);
    inputs.add("The site", siteFields(), site.standards);
    std::vector<Block> blocks{Heading{"Power supply and plant"}, supplyTable(site, catalog),
                              Heading{"Rooms, racks and site"}, std::move(inputs.table),
                              exceptionsTable(site, catalog)};
    if (!inputs.unstated.empty()) {
        append(blocks, {Heading{"Not stated"}, factsTable(inputs.unstated, labelWidth)});
    }
    append(blocks, {Heading{"Assumptions"}, assumptions()});
    return blocks;
}

} // namespace rackwright
