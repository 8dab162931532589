#include "core/import/inventory/table_kind.h"

#include "core/import/inventory/column_values.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

std::ptrdiff_t headingsIn(const SheetTable& table, std::string_view list) {
    return std::ranges::count_if(table.headings, [&](const std::string& heading) { return isWord(list, heading); });
}

std::ptrdiff_t countOf(const SheetTable& table, std::initializer_list<Fact> fields) {
    return std::ranges::count_if(fields, [&](Fact field) { return table.has(field); });
}

bool isLog(const SheetTable& table) {
    const std::map<std::string, int> columns = guessColumns("readings", table.headings);
    const auto has = [&](const char* field) { return columns.contains(field); };
    const bool ofGpus = std::ranges::any_of(table.headings, [](const std::string& heading) {
        return heading.starts_with("power.draw") || heading.starts_with("utilization.gpu");
    });
    return ofGpus || (has("time") && (has("power") || has("energy") || has("inlet")));
}

bool listsRacks(const SheetTable& table) {
    if (!table.has(Fact::Rack)) {
        const auto namesRack = [](const Cell& cell) {
            return looksLikeRackName(cell.text) && mentionsWord("rack", cell.text);
        };
        return table.has(Fact::Name) && !table.has(Fact::Face) &&
               (headingsIn(table, "rack-list") > 1 ||
                (countOf(table, {Fact::Position, Fact::Manufacturer, Fact::Power}) == 0 &&
                 mostly(table, table.columns.at(Fact::Name), namesRack)));
    }
    const auto ratings = countOf(table, {Fact::Volts, Fact::Amps, Fact::RackLoad, Fact::RackHeight, Fact::RackCooling,
                                         Fact::RackWeight, Fact::FeedA, Fact::Feeds});
    const auto ofDevices = countOf(table, {Fact::Model, Fact::Manufacturer, Fact::Position, Fact::Power, Fact::Serial});
    const bool onlyPlaces = ofDevices == 0 && countOf(table, {Fact::Site, Fact::Room, Fact::Row, Fact::Tenant}) > 0;
    return countOf(table, {Fact::Name, Fact::CatalogId, Fact::Face}) == 0 &&
           (onlyPlaces || ratings > (ofDevices > 0 ? 1 : 0)) &&
           (allDiffer(table, table.columns.at(Fact::Rack)) || (ofDevices == 0 && !table.has(Fact::Amps)));
}

bool listsFeeds(const SheetTable& table) {
    const auto ofCircuit = [](const std::string& heading) {
        return mentionsWord("of-a-feed", heading) && !mentionsWord("rack", heading);
    };
    return countOf(table, {Fact::Volts, Fact::Amps}) == 2 &&
           countOf(table, {Fact::Position, Fact::Top, Fact::Manufacturer}) == 0 &&
           (table.has(Fact::Panel) ||
            (table.has(Fact::Rack) && countOf(table, {Fact::Power, Fact::Height, Fact::Feeds}) == 0 &&
             (table.has(Fact::Supply) || std::ranges::any_of(table.headings, ofCircuit))));
}

TableKind kindWithoutRacks(const SheetTable& table) {
    const auto has = [&](Fact field) { return table.has(field); };
    const auto supporting = [](const std::string& heading) { return heading.empty() || isWord("supporting", heading); };
    if (has(Fact::Name) && !has(Fact::Manufacturer) && headingsIn(table, "rack-list") > 0) {
        return TableKind::Racks;
    }
    if (has(Fact::Name) && (has(Fact::CatalogId) || has(Fact::Site)) &&
        std::ranges::all_of(table.headings, supporting)) {
        return TableKind::Supporting;
    }
    if (has(Fact::Model) && has(Fact::CatalogId) && !has(Fact::Name)) {
        return TableKind::Types;
    }
    const auto figures = countOf(table, {Fact::Height, Fact::Power, Fact::Weight});
    const bool equipment = (has(Fact::Model) && (figures > 0 || (has(Fact::Name) && has(Fact::Manufacturer)))) ||
                           (has(Fact::Name) && has(Fact::Power) && figures > 1);
    return equipment ? TableKind::Devices : TableKind::Unknown;
}

void renameField(SheetTable& table, Fact from, Fact to) {
    if (table.has(from) && !table.has(to)) {
        table.columns[to] = table.columns.extract(from).mapped();
    }
}

void suitToRacks(SheetTable& table) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        if (const std::string unit = unitOfColumn(table, column);
            (unit == "kg" || unit == "lb") && mentionsWord("a-limit", table.headingAt(column))) {
            table.columns.try_emplace(Fact::RackLoad, column);
        }
    }

    renameField(table, Fact::Name, Fact::Rack);
    renameField(table, Fact::Height, Fact::RackHeight);
    renameField(table, Fact::Position,
                mayName(table.heading(Fact::Position), Fact::Height) ? Fact::RackHeight : Fact::FirstUnit);
    renameField(table, Fact::OutletA, Fact::FeedA);
    renameField(table, Fact::OutletB, Fact::FeedB);
    for (const Fact field : {Fact::Name, Fact::Position, Fact::Top, Fact::Height, Fact::Manufacturer, Fact::Model,
                             Fact::Power, Fact::Weight, Fact::Quantity, Fact::Depth, Fact::Role, Fact::Serial,
                             Fact::AssetTag, Fact::Notes, Fact::Gpus, Fact::Panel, Fact::Parent}) {
        table.columns.erase(field);
    }
    const auto owner =
        std::ranges::find_if(table.headings, [](const std::string& heading) { return isWord("owner", heading); });
    if (owner != table.headings.end()) {
        table.columns.try_emplace(Fact::Tenant, static_cast<int>(owner - table.headings.begin()));
    }
}

void suitToDevices(SheetTable& table) {
    renameField(table, Fact::FeedA, Fact::OutletA);
    renameField(table, Fact::FeedB, Fact::OutletB);
    if (!table.has(Fact::Feeds) && !mentionsWord("of-a-feed", table.heading(Fact::Volts)) &&
        !mentionsWord("of-a-feed", table.heading(Fact::Amps))) {
        table.columns.erase(Fact::Volts);
        table.columns.erase(Fact::Amps);
    }
    // Here plain "Cooling" and "Max weight" are the device's own.
    if (!mentionsWord("rack", table.heading(Fact::RackCooling))) {
        table.columns.erase(Fact::RackCooling);
    }
    if (mentionsWord("greatest", table.heading(Fact::RackLoad)) &&
        mentionsWord("weight", table.heading(Fact::RackLoad)) && !mentionsWord("rack", table.heading(Fact::RackLoad))) {
        renameField(table, Fact::RackLoad, Fact::Weight);
    }
}

} // namespace

TableKind kindOf(const SheetTable& table) {
    static const std::map<std::string, TableKind> ofSources{
        {"devices", TableKind::Devices}, {"racks", TableKind::Racks},           {"feeds", TableKind::Feeds},
        {"types", TableKind::Types},     {"supporting", TableKind::Supporting}, {"cables", TableKind::Cables},
        {"readings", TableKind::Log}};
    if (table.source != nullptr) {
        return ofSources.at(table.source->lists);
    }
    const auto has = [&](Fact field) { return table.has(field); };
    const bool placed = has(Fact::Position) || has(Fact::Top);
    const bool described = has(Fact::Manufacturer) || has(Fact::Power) || has(Fact::Height);
    if (headingsIn(table, "cable-end") > 0 && !described) {
        return TableKind::Cables;
    }
    if (!placed && !has(Fact::Height) && !has(Fact::Manufacturer) && isLog(table)) {
        return TableKind::Log;
    }
    const bool ofRacks = listsRacks(table);
    if (listsFeeds(table) && (!ofRacks || (has(Fact::Panel) && countOf(table, {Fact::Height, Fact::RackHeight,
                                                                               Fact::RackLoad, Fact::FeedA}) == 0))) {
        return TableKind::Feeds;
    }
    if (ofRacks) {
        return TableKind::Racks;
    }
    const bool named = has(Fact::Name) || has(Fact::Model) || has(Fact::CatalogId);
    if (named && (placed || has(Fact::Rack))) {
        return TableKind::Devices;
    }
    if (has(Fact::Rack)) {
        if (placed && (described || has(Fact::Role))) {
            return TableKind::Devices;
        }
        return has(Fact::Height) || has(Fact::RackHeight) ? TableKind::Racks : TableKind::Unknown;
    }
    return kindWithoutRacks(table);
}

void suitColumnsToKind(SheetTable& table) {
    if (table.kind == TableKind::Racks) {
        suitToRacks(table);
    } else if (table.kind == TableKind::Devices) {
        suitToDevices(table);
    }
}

} // namespace rackwright::inventory
