#include "core/import/inventory/rows.h"
#include "core/plan/bounds.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

template <class Action>
void forEachFilledRow(const SheetTable& table, Action action) {
    for (int row = table.firstRow; row < table.endRow; ++row) {
        if (!table.sheet->filled(row, table.firstColumn, table.endColumn).empty()) {
            action(row);
        }
    }
}

} // namespace

RackRow rackFactsIn(const SheetTable& table, int row, const RackName& place, RowValues& values) {
    RackRow rack{{&table, row}, place};
    if (const std::optional<HalfUnits> height = values.height(row, Fact::RackHeight); height >= rackUnits(1)) {
        rack.units = height->base / 2;
    }
    rack.airCooling = values.power(row, Fact::RackCooling);
    rack.maxLoad = values.mass(row, Fact::RackLoad);
    // In a list of devices, plain volts and amps are the device's own.
    const auto ofFeeds = [&](Fact field) {
        return table.has(field) && mentionsWord("of-a-feed", table.heading(field));
    };
    if (table.kind == TableKind::Racks || table.has(Fact::Feeds) || ofFeeds(Fact::Volts) || ofFeeds(Fact::Amps)) {
        rack.feeds = values.feeds(row);
    }
    rack.numbering = fromKey<Numbering>(table.text(row, Fact::Numbering));
    rack.cabinetMass = values.mass(row, Fact::RackWeight);
    if (rack.maxLoad && rack.cabinetMass && table.hasHabit("load-includes-cabinet")) {
        rack.maxLoad = std::max(*rack.maxLoad - *rack.cabinetMass, Mass{});
    }
    if (values.flag(row, Fact::Descending) == true || values.flag(row, Fact::Ascending) == false) {
        rack.numbering = Numbering::TopDown;
        rack.firstUnit = 1;
    }
    if (const std::optional<double> first = values.number(row, Fact::FirstUnit, {.most = 100, .whole = true});
        first > 1) {
        rack.firstUnit = static_cast<int>(*first);
    }
    if (const std::optional<double> phase = values.number(row, Fact::RackPhase, bounds::phase)) {
        rack.phase = static_cast<int>(*phase);
    }
    return rack;
}

void readRackRows(const SheetTable& table, RowValues& values, Inventory& inventory) {
    forEachFilledRow(table, [&](int row) {
        RackName place = values.place(row);
        place.rack = table.has(Fact::Rack) ? place.rack : table.text(row, Fact::Name);
        if (place.rack.empty() || mentionsWord("total", place.rack)) {
            inventory.note({&table, row}, false, place.rack.empty() ? "It names no rack" : "A total");
            return;
        }
        RackRow& rack = inventory.racks.emplace_back(rackFactsIn(table, row, place, values));
        if (const std::optional<HalfUnits> height = values.height(row); !rack.units && height >= rackUnits(1)) {
            rack.units = height->base / 2;
        }
        rack.tenant = table.text(row, Fact::Tenant);
        if (!rack.phase && isWord("planned", table.text(row, Fact::Status))) {
            rack.phase = 1;
        }
    });
}

void readFeedRows(const SheetTable& table, RowValues& values, Inventory& inventory) {
    forEachFilledRow(table, [&](int row) {
        const RackName place = values.place(row);
        const std::string_view status = table.text(row, Fact::Status);
        const auto skip = [&](std::string reason) { inventory.note({&table, row}, false, std::move(reason)); };
        if (place.rack.empty()) {
            skip("The feed goes to no rack");
        } else if (isWord("out-of-use", status) && !isWord("planned", status)) {
            skip("The feed is " + lowered(status));
        } else if (squashed(table.text(row, Fact::Supply)) == "dc") {
            skip("A DC feed, which is not assessed");
        } else if (const std::optional<Feeds> feeds = completed(values.feeds(row), std::nullopt)) {
            const std::optional<double> percent = values.number(row, Fact::Utilisation, {.least = 1, .most = 100});
            // Circuits whose panels are not named may back one another up, so they are not added together.
            const std::string_view panel = table.text(row, Fact::Panel);
            inventory.feeds.push_back(
                {{&table, row},
                 place,
                 panel.empty() ? std::string_view(*inventory.joinedNames->insert("#" + std::to_string(row)).first)
                               : panel,
                 isWord("redundant", table.text(row, Fact::Model)),
                 feeds->circuit,
                 percent ? std::optional(*percent / 100) : std::nullopt,
                 isWord("planned", status)});
        } else {
            skip("The feed has no voltage or no amperage");
        }
    });
}

void readTypeRows(const SheetTable& table, RowValues& values, Inventory& inventory) {
    forEachFilledRow(table, [&](int row) {
        if (table.text(row, Fact::Model).empty()) {
            inventory.note({&table, row}, false, "It names no model");
            return;
        }
        DeviceRow& type = inventory.types.emplace_back(DeviceRow{.origin = {&table, row},
                                                                 .vendor = table.text(row, Fact::Manufacturer),
                                                                 .model = table.text(row, Fact::Model),
                                                                 .height = values.height(row),
                                                                 .fullDepth = values.fullDepth(row),
                                                                 .draw = values.draw(row),
                                                                 .mass = values.mass(row)});
        forgetZeros(type);
    });
}

} // namespace rackwright::inventory
