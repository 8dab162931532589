#pragma once

#include "core/base/names.h"
#include "core/sheets/sheet.h"
#include "core/sheets/sources.h"

#include <array>
#include <map>

namespace rackwright::inventory {

/// What a column may hold. The keys are those of the files in `catalog/import`.
enum class Field {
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

using Columns = std::map<Field, int>;

/// A block of rows under one set of headings. It points into its workbook.
struct Table {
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
    std::set<Field> told;

    bool hasHabit(std::string_view habit) const { return source != nullptr && source->habits.contains(habit); }
    bool reads(int column) const;
    const std::string& headingAt(int column) const { return headings.at(static_cast<std::size_t>(column)); }
    /// "The column 'Load'", or "Column D" where it has no heading.
    std::string titleOf(int column) const;

    bool has(Field field) const { return columns.contains(field); }
    /// A merged cell shows in each of its rows.
    Cell cell(int row, Field field) const;
    /// Empty, too, where the cell says "TBD" or the like.
    std::string_view text(int row, Field field) const;
    std::string_view heading(Field field) const;
    /// The same for all tables with these headings, in any file.
    std::string signature() const;
};

/// A field by its key, its label or any sure synonym, such as "watts".
Result<Field> parseField(std::string_view text);

/// "hall.xlsx, sheet Inventory"
std::string placeOf(const Workbook& book, const Sheet& sheet);

} // namespace rackwright::inventory

namespace rackwright {

template <>
inline constexpr auto namesOf<inventory::Field> = [] {
    using inventory::Field;
    return std::to_array<Named<Field>>({
        {Field::Name, "name", "Name"},
        {Field::Rack, "rack", "Rack"},
        {Field::Position, "position", "Bottom U"},
        {Field::Top, "top", "Top U"},
        {Field::Height, "height", "Height"},
        {Field::Face, "face", "Face"},
        {Field::Manufacturer, "manufacturer", "Manufacturer"},
        {Field::Model, "model", "Model"},
        {Field::Power, "power", "Power"},
        {Field::Weight, "weight", "Weight"},
        {Field::Quantity, "quantity", "Quantity"},
        {Field::Depth, "depth", "Full depth"},
        {Field::Site, "site", "Site"},
        {Field::Room, "room", "Room"},
        {Field::Row, "row", "Row of racks"},
        {Field::Role, "role", "Role"},
        {Field::Status, "status", "Status"},
        {Field::Serial, "serial", "Serial number"},
        {Field::AssetTag, "asset-tag", "Asset tag"},
        {Field::Tenant, "tenant", "Tenant"},
        {Field::Notes, "notes", "Notes"},
        {Field::Gpus, "gpus", "GPUs"},
        {Field::RackHeight, "rack-height", "Rack height"},
        {Field::RackCooling, "rack-cooling", "Rack air cooling"},
        {Field::RackLoad, "rack-load", "Rack max load"},
        {Field::PowerUnit, "power-unit", "Power unit"},
        {Field::WeightUnit, "weight-unit", "Weight unit"},
        {Field::Feeds, "feeds", "Feeds"},
        {Field::Circuits, "circuits", "Circuits per feed"},
        {Field::Volts, "volts", "Feed volts"},
        {Field::Amps, "amps", "Feed amps"},
        {Field::Phases, "phases", "Feed phases"},
        {Field::Panel, "panel", "Power panel"},
        {Field::Utilisation, "utilisation", "Max utilisation"},
        {Field::Supply, "supply", "Supply"},
        {Field::Code, "code", "Electrical code"},
        {Field::PowerFactor, "power-factor", "Power factor"},
        {Field::RackPhase, "rack-phase", "Rack build phase"},
        {Field::Numbering, "numbering", "Rack numbering"},
        {Field::CatalogId, "catalog-id", "Catalog id"},
        {Field::CatalogEntry, "catalog-entry", "Catalog entry"},
        {Field::Measured, "measured", "Measured peak"},
        {Field::MeasuredBasis, "measured-basis", "Measured from"},
        {Field::Cap, "cap", "GPU cap"},
        {Field::Cords, "cords", "Cords"},
        {Field::Tier, "tier", "Fabric tier"},
        {Field::Phase, "phase", "Build phase"},
        {Field::Half, "half", "Rack half"},
        {Field::Bay, "bay", "Chassis bay"},
        {Field::PowerB, "power-b", "Power on feed B"},
        {Field::PowerC, "power-c", "Power on feed C"},
        {Field::PowerD, "power-d", "Power on feed D"},
        {Field::LesserPower, "lesser-power", "Average or idle power"},
        {Field::HalfDepth, "half-depth", "Half depth"},
        {Field::Rear, "rear", "At the rear"},
        {Field::Parent, "parent", "Chassis"},
        {Field::Supplies, "supplies", "Power supplies"},
        {Field::OutletA, "outlet-a", "Outlet on feed A"},
        {Field::OutletB, "outlet-b", "Outlet on feed B"},
        {Field::FeedA, "feed-a", "Rack's feed A"},
        {Field::FeedB, "feed-b", "Rack's feed B"},
        {Field::FacilityId, "facility-id", "Rack's facility id"},
        {Field::RackWeight, "rack-weight", "Empty rack weight"},
        {Field::FirstUnit, "first-unit", "Rack's first unit"},
        {Field::Descending, "descending", "Numbered from the top"},
        {Field::Ascending, "ascending", "Numbered from the bottom"},

    });
}();

} // namespace rackwright
