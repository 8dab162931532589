#pragma once

#include "core/base/names.h"
#include "core/sheets/sheet.h"
#include "core/sheets/sources.h"

#include <array>
#include <map>

namespace rackwright::inventory {

/// What a column may hold. The keys are those of the files in `catalog/import`.
enum class Fact {
    Name,
    Rack,
    Position,
    Top,
    Height,
    Face,
    Manufacturer,
    Model,
    Power,
    Weight,
    Quantity,
    Depth,
    Site,
    Room,
    Row,
    Role,
    Status,
    Serial,
    AssetTag,
    Tenant,
    Notes,
    Gpus,
    RackHeight,
    RackCooling,
    RackLoad,
    PowerUnit,
    WeightUnit,
    Feeds,
    Circuits,
    Volts,
    Amps,
    Phases,
    Panel,
    Utilisation,
    Supply,
    Code,
    PowerFactor,
    RackPhase,
    Numbering,
    CatalogId,
    CatalogEntry,
    Measured,
    MeasuredBasis,
    Cap,
    Cords,
    Tier,
    Phase,
    Half,
    Bay,
    PowerB,
    PowerC,
    PowerD,
    LesserPower,
    HalfDepth,
    Rear,
    Parent,
    Supplies,
    OutletA,
    OutletB,
    FeedA,
    FeedB,
    FacilityId,
    RackWeight,
    FirstUnit,
    Descending,
    Ascending,
};

enum class TableKind {
    Devices,
    Racks,
    Feeds,
    /// Figures by model, for the devices of other tables.
    Types,
    /// NetBox's sites, roles and the like, or a count by model.
    Supporting,
    Cables,
    Log,
    Unknown,
};

constexpr bool isImported(TableKind value) {
    using enum TableKind;
    return isOneOf(value, {Devices, Racks, Feeds, Types});
}

using Columns = std::map<Fact, int>;

/// A block of rows under one set of headings. It points into its workbook.
struct SheetTable {
    const Workbook* book = nullptr;
    const Sheet* sheet = nullptr;
    TableKind kind = TableKind::Unknown;
    /// Its headings take the rows from `headingRow` up to `firstRow`, which may be none.
    int headingRow = 0;
    int firstRow = 0;
    int endRow = 0;
    int firstColumn = 0;
    int endColumn = 0;
    /// By the sheet's column.
    std::vector<std::string> headings;
    Columns columns;
    /// From a title or the sheet's name, for a table with no such column.
    std::string rack;
    std::string room;
    /// The program that wrote it, if that is known.
    const Source* source = nullptr;
    /// It has no headings, so its cells alone told its columns.
    bool byValues = false;
    /// The fields whose columns the user chose.
    std::set<Fact> told;

    bool hasHabit(std::string_view habit) const { return source != nullptr && source->habits.contains(habit); }
    bool reads(int column) const;
    const std::string& headingAt(int column) const { return headings.at(static_cast<std::size_t>(column)); }
    /// "The column 'Load'", or "Column D" where it has no heading.
    std::string titleOf(int column) const;

    bool has(Fact field) const { return columns.contains(field); }
    /// A merged cell shows in each of its rows.
    Cell cell(int row, Fact field) const;
    /// Empty, too, where the cell says "TBD" or the like.
    std::string_view text(int row, Fact field) const;
    std::string_view heading(Fact field) const;
    /// The same for all tables with these headings, in any file.
    std::string signature() const;
};

/// A field by its key, its label or any sure synonym, such as "watts".
Result<Fact> parseField(std::string_view text);

/// "hall.xlsx, sheet Inventory"
std::string placeOf(const Workbook& book, const Sheet& sheet);

} // namespace rackwright::inventory

namespace rackwright {

template <>
inline constexpr auto namesOf<inventory::Fact> = [] {
    using inventory::Fact;
    return std::to_array<Named<Fact>>({
        {Fact::Name, "name", "Name"},
        {Fact::Rack, "rack", "Rack"},
        {Fact::Position, "position", "Bottom U"},
        {Fact::Top, "top", "Top U"},
        {Fact::Height, "height", "Height"},
        {Fact::Face, "face", "Face"},
        {Fact::Manufacturer, "manufacturer", "Manufacturer"},
        {Fact::Model, "model", "Model"},
        {Fact::Power, "power", "Power"},
        {Fact::Weight, "weight", "Weight"},
        {Fact::Quantity, "quantity", "Quantity"},
        {Fact::Depth, "depth", "Full depth"},
        {Fact::Site, "site", "Site"},
        {Fact::Room, "room", "Room"},
        {Fact::Row, "row", "Row of racks"},
        {Fact::Role, "role", "Role"},
        {Fact::Status, "status", "Status"},
        {Fact::Serial, "serial", "Serial number"},
        {Fact::AssetTag, "asset-tag", "Asset tag"},
        {Fact::Tenant, "tenant", "Tenant"},
        {Fact::Notes, "notes", "Notes"},
        {Fact::Gpus, "gpus", "GPUs"},
        {Fact::RackHeight, "rack-height", "Rack height"},
        {Fact::RackCooling, "rack-cooling", "Rack air cooling"},
        {Fact::RackLoad, "rack-load", "Rack max load"},
        {Fact::PowerUnit, "power-unit", "Power unit"},
        {Fact::WeightUnit, "weight-unit", "Weight unit"},
        {Fact::Feeds, "feeds", "Feeds"},
        {Fact::Circuits, "circuits", "Circuits per feed"},
        {Fact::Volts, "volts", "Feed volts"},
        {Fact::Amps, "amps", "Feed amps"},
        {Fact::Phases, "phases", "Feed phases"},
        {Fact::Panel, "panel", "Power panel"},
        {Fact::Utilisation, "utilisation", "Max utilisation"},
        {Fact::Supply, "supply", "Supply"},
        {Fact::Code, "code", "Electrical code"},
        {Fact::PowerFactor, "power-factor", "Power factor"},
        {Fact::RackPhase, "rack-phase", "Rack build phase"},
        {Fact::Numbering, "numbering", "Rack numbering"},
        {Fact::CatalogId, "catalog-id", "Catalog id"},
        {Fact::CatalogEntry, "catalog-entry", "Catalog entry"},
        {Fact::Measured, "measured", "Measured peak"},
        {Fact::MeasuredBasis, "measured-basis", "Measured from"},
        {Fact::Cap, "cap", "GPU cap"},
        {Fact::Cords, "cords", "Cords"},
        {Fact::Tier, "tier", "Fabric tier"},
        {Fact::Phase, "phase", "Build phase"},
        {Fact::Half, "half", "Rack half"},
        {Fact::Bay, "bay", "Chassis bay"},
        {Fact::PowerB, "power-b", "Power on feed B"},
        {Fact::PowerC, "power-c", "Power on feed C"},
        {Fact::PowerD, "power-d", "Power on feed D"},
        {Fact::LesserPower, "lesser-power", "Average or idle power"},
        {Fact::HalfDepth, "half-depth", "Half depth"},
        {Fact::Rear, "rear", "At the rear"},
        {Fact::Parent, "parent", "Chassis"},
        {Fact::Supplies, "supplies", "Power supplies"},
        {Fact::OutletA, "outlet-a", "Outlet on feed A"},
        {Fact::OutletB, "outlet-b", "Outlet on feed B"},
        {Fact::FeedA, "feed-a", "Rack's feed A"},
        {Fact::FeedB, "feed-b", "Rack's feed B"},
        {Fact::FacilityId, "facility-id", "Rack's facility id"},
        {Fact::RackWeight, "rack-weight", "Empty rack weight"},
        {Fact::FirstUnit, "first-unit", "Rack's first unit"},
        {Fact::Descending, "descending", "Numbered from the top"},
        {Fact::Ascending, "ascending", "Numbered from the bottom"},

    });
}();

} // namespace rackwright
