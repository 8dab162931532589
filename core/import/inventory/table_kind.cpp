#include "core/import/inventory/table_kind.h"

#include "core/import/inventory/column_values.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

std::ptrdiff_t headingsIn(const Table& table, std::string_view list) {
    return std::ranges::count_if(table.headings, [&](const std::string& heading) { return isWord(list, heading); });
}

std::ptrdiff_t countOf(const Table& table, std::initializer_list<Field> fields) {
    return std::ranges::count_if(fields, [&](Field field) { return table.has(field); });
}

bool isLog(const Table& table) {
    const std::map<std::string, int> columns = guessColumns("readings", table.headings);
    const auto has = [&](const char* field) { return columns.contains(field); };
    const bool ofGpus = std::ranges::any_of(table.headings, [](const std::string& heading) {
        return heading.starts_with("power.draw") || heading.starts_with("utilization.gpu");
    });
    return ofGpus || (has("time") && (has("power") || has("energy") || has("inlet")));
}

bool listsRacks(const Table& table) {
    if (!table.has(Field::Rack)) {
        const auto namesRack = [](const Cell& cell) {
            return looksLikeRackName(cell.text) && mentionsWord("rack", cell.text);
        };
        return table.has(Field::Name) && !table.has(Field::Face) &&
               (headingsIn(table, "rack-list") > 1 ||
                (countOf(table, {Field::Position, Field::Manufacturer, Field::Power}) == 0 &&
                 mostly(table, table.columns.at(Field::Name), namesRack)));
    }
    const auto ratings = countOf(table, {Field::Volts, Field::Amps, Field::RackLoad, Field::RackHeight,
                                         Field::RackCooling, Field::RackWeight, Field::FeedA, Field::Feeds});
    const auto ofDevices =
        countOf(table, {Field::Model, Field::Manufacturer, Field::Position, Field::Power, Field::Serial});
    const bool onlyPlaces = ofDevices == 0 && countOf(table, {Field::Site, Field::Room, Field::Row, Field::Tenant}) > 0;
    return countOf(table, {Field::Name, Field::CatalogId, Field::Face}) == 0 &&
           (onlyPlaces || ratings > (ofDevices > 0 ? 1 : 0)) &&
           (allDiffer(table, table.columns.at(Field::Rack)) || (ofDevices == 0 && !table.has(Field::Amps)));
}

bool listsFeeds(const Table& table) {
    const auto ofCircuit = [](const std::string& heading) {
        return mentionsWord("of-a-feed", heading) && !mentionsWord("rack", heading);
    };
    return countOf(table, {Field::Volts, Field::Amps}) == 2 &&
           countOf(table, {Field::Position, Field::Top, Field::Manufacturer}) == 0 &&
           (table.has(Field::Panel) ||
            (table.has(Field::Rack) && countOf(table, {Field::Power, Field::Height, Field::Feeds}) == 0 &&
             (table.has(Field::Supply) || std::ranges::any_of(table.headings, ofCircuit))));
}

TableKind kindWithoutRacks(const Table& table) {
    const auto has = [&](Field field) { return table.has(field); };
    const auto supporting = [](const std::string& heading) { return heading.empty() || isWord("supporting", heading); };
    if (has(Field::Name) && !has(Field::Manufacturer) && headingsIn(table, "rack-list") > 0) {
        return TableKind::Racks;
    }
    if (has(Field::Name) && (has(Field::CatalogId) || has(Field::Site)) &&
        std::ranges::all_of(table.headings, supporting)) {
        return TableKind::Supporting;
    }
    if (has(Field::Model) && has(Field::CatalogId) && !has(Field::Name)) {
        return TableKind::Types;
    }
    const auto figures = countOf(table, {Field::Height, Field::Power, Field::Weight});
    const bool equipment = (has(Field::Model) && (figures > 0 || (has(Field::Name) && has(Field::Manufacturer)))) ||
                           (has(Field::Name) && has(Field::Power) && figures > 1);
    return equipment ? TableKind::Devices : TableKind::Unknown;
}

void renameField(Table& table, Field from, Field to) {
    if (table.has(from) && !table.has(to)) {
        table.columns[to] = table.columns.extract(from).mapped();
    }
}

void suitToRacks(Table& table) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        if (const std::string unit = unitOfColumn(table, column);
            (unit == "kg" || unit == "lb") && mentionsWord("a-limit", table.headingAt(column))) {
            table.columns.try_emplace(Field::RackLoad, column);
        }
    }

    renameField(table, Field::Name, Field::Rack);
    renameField(table, Field::Height, Field::RackHeight);
    renameField(table, Field::Position,
                mayName(table.heading(Field::Position), Field::Height) ? Field::RackHeight : Field::FirstUnit);
    renameField(table, Field::OutletA, Field::FeedA);
    renameField(table, Field::OutletB, Field::FeedB);
    for (const Field field : {Field::Name, Field::Position, Field::Top, Field::Height, Field::Manufacturer,
                              Field::Model, Field::Power, Field::Weight, Field::Quantity, Field::Depth, Field::Role,
                              Field::Serial, Field::AssetTag, Field::Notes, Field::Gpus, Field::Panel, Field::Parent}) {
        table.columns.erase(field);
    }
    const auto owner =
        std::ranges::find_if(table.headings, [](const std::string& heading) { return isWord("owner", heading); });
    if (owner != table.headings.end()) {
        table.columns.try_emplace(Field::Tenant, static_cast<int>(owner - table.headings.begin()));
    }
}

void suitToDevices(Table& table) {
    renameField(table, Field::FeedA, Field::OutletA);
    renameField(table, Field::FeedB, Field::OutletB);
    if (!table.has(Field::Feeds) && !mentionsWord("of-a-feed", table.heading(Field::Volts)) &&
        !mentionsWord("of-a-feed", table.heading(Field::Amps))) {
        table.columns.erase(Field::Volts);
        table.columns.erase(Field::Amps);
    }
    // Here plain "Cooling" and "Max weight" are the device's own.
    if (!mentionsWord("rack", table.heading(Field::RackCooling))) {
        table.columns.erase(Field::RackCooling);
    }
    if (mentionsWord("greatest", table.heading(Field::RackLoad)) &&
        mentionsWord("weight", table.heading(Field::RackLoad)) &&
        !mentionsWord("rack", table.heading(Field::RackLoad))) {
        renameField(table, Field::RackLoad, Field::Weight);
    }
}

} // namespace

TableKind kindOf(const Table& table) {
    static const std::map<std::string, TableKind> ofSources{
        {"devices", TableKind::Devices}, {"racks", TableKind::Racks},           {"feeds", TableKind::Feeds},
        {"types", TableKind::Types},     {"supporting", TableKind::Supporting}, {"cables", TableKind::Cables},
        {"readings", TableKind::Log}};
    if (table.source != nullptr) {
        return ofSources.at(table.source->lists);
    }
    const auto has = [&](Field field) { return table.has(field); };
    const bool placed = has(Field::Position) || has(Field::Top);
    const bool described = has(Field::Manufacturer) || has(Field::Power) || has(Field::Height);
    if (headingsIn(table, "cable-end") > 0 && !described) {
        return TableKind::Cables;
    }
    if (!placed && !has(Field::Height) && !has(Field::Manufacturer) && isLog(table)) {
        return TableKind::Log;
    }
    const bool ofRacks = listsRacks(table);
    if (listsFeeds(table) &&
        (!ofRacks || (has(Field::Panel) &&
                      countOf(table, {Field::Height, Field::RackHeight, Field::RackLoad, Field::FeedA}) == 0))) {
        return TableKind::Feeds;
    }
    if (ofRacks) {
        return TableKind::Racks;
    }
    const bool named = has(Field::Name) || has(Field::Model) || has(Field::CatalogId);
    if (named && (placed || has(Field::Rack))) {
        return TableKind::Devices;
    }
    if (has(Field::Rack)) {
        return placed && (described || has(Field::Role))      ? TableKind::Devices
               : has(Field::Height) || has(Field::RackHeight) ? TableKind::Racks
                                                              : TableKind::Unknown;
    }
    return kindWithoutRacks(table);
}

void suitColumnsToKind(Table& table) {
    if (table.kind == TableKind::Racks) {
        suitToRacks(table);
    } else if (table.kind == TableKind::Devices) {
        suitToDevices(table);
    }
}

} // namespace rackwright::inventory
