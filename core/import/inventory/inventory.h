#pragma once

#include "core/catalog/catalog.h"
#include "core/import/inventory/table_finder.h"
#include "core/plan/site.h"
#include "core/sheets/workbook_file.h"

#include <memory>
#include <set>

// What spreadsheets say of a site, row by row, before any of it is matched to a catalog or put in a plan.
namespace rackwright::inventory {

/// A row of one of the inventory's tables.
struct Origin {
    const SheetTable* table = nullptr;
    int row = 0;
};

/// A rack as a row names it. A site or room that its table has no column for is left open.
struct RackName {
    std::optional<std::string_view> site;
    std::optional<std::string_view> room;
    std::string_view rack;

    bool operator==(const RackName&) const = default;
};

struct DeviceRow {
    Origin origin;
    /// With no name, the device is in no rack.
    RackName place;
    std::string_view name;
    std::string_view vendor;
    std::string_view model;
    /// The lowest unit, or with `fromTop` the highest.
    std::optional<double> unit;
    bool fromTop = false;
    /// Which of the row's devices it is, from 0, where the row gives a quantity.
    int copy = 0;
    std::optional<HalfUnits> height;
    Face face = Face::Front;
    std::optional<bool> fullDepth;
    std::optional<Power> draw;
    std::optional<Mass> mass;
    std::optional<Power> measured;
    /// On each of its accelerators.
    std::optional<Power> cap;
    int phase = existingPhase;
    /// An average or an idle draw, which the maximum cannot be below.
    std::optional<Power> leastDraw;
    /// Of a half-width device.
    std::optional<Side> side;
};

/// What a row says of its rack's feeds, which may be only a part.
struct StatedFeeds {
    std::optional<double> sources;
    std::optional<double> circuits;
    std::optional<double> volts;
    std::optional<double> amps;
    std::optional<int> phases;
    std::optional<Wiring> wiring;
};

struct RackRow {
    Origin origin;
    RackName place;
    std::optional<int> units;
    StatedFeeds feeds;
    std::optional<Power> airCooling;
    std::optional<Mass> maxLoad;
    std::optional<Numbering> numbering;
    std::optional<int> phase;
    std::optional<Mass> cabinetMass;
    /// The number of its first unit, where the positions of its devices are given as the rack is labelled.
    std::optional<int> firstUnit;
    std::string_view tenant;
};

struct FeedRow {
    Origin origin;
    RackName place;
    std::string_view panel;
    bool redundant = false;
    Circuit circuit;
    /// The share of its rating that may be used.
    std::optional<double> utilisation;
    bool planned = false;
};

/// Why some rows were left out, or what was assumed or is wrong in rows that were imported.
struct Note {
    std::string place;
    /// From 1, as a spreadsheet numbers them.
    int firstRow = 0;
    int lastRow = 0;
    bool imported = false;
    std::string reason;

    /// "row 4", or "rows 4–9".
    std::string rowsText() const;
};

struct Choices {
    Mapping mapping;
    Answers answers;
    std::optional<Feeds> usualFeeds;
};

/// Its rows point into its tables and workbooks, which copies share.
struct Inventory {
    Workbooks books;
    std::shared_ptr<const std::vector<SheetTable>> tables;
    std::vector<DeviceRow> devices;
    std::vector<DeviceRow> types;
    std::vector<RackRow> racks;
    std::vector<FeedRow> feeds;
    std::optional<ElectricalCode> code;
    std::optional<double> powerFactor;
    /// They complete what a row leaves unsaid, where the plan has none.
    std::optional<Feeds> usualFeeds;
    std::vector<Note> notes;
    Asker asker = Asker();

    /// Names that no one cell holds, for rows to point into.
    std::shared_ptr<std::set<std::string>> joinedNames = std::make_shared<std::set<std::string>>();

    /// Notes a row, joining it to the rows before if they have the same reason.
    void note(Origin origin, bool imported, std::string reason);
};

/// Refuses choices that cannot apply, and more devices than the limit of rows.
Result<Inventory> readInventory(const Workbooks& books, const Catalog& catalog, const Choices& choices = {});

/// Refuses a file that lists no equipment, racks or feeds, saying what it is instead.
Result<void> checkIsInventory(const Inventory& inventory);

} // namespace rackwright::inventory
