#pragma once

#include "core/import/inventory/import.h"

// An import in words, for the preview and for `rackwright-cli import`.
namespace rackwright::inventory {

/// "260 devices in 20 racks, drawing 90.0 kW"
std::string headlineOf(const Import& import);
/// What was left out, and what is still unknown.
std::string accountOf(const Import& import);

/// "hall.xlsx, sheet Inventory, rows 4–263: devices"
std::string titleOf(const SheetTable& table);

/// Notes of one place and one reason, as one.
struct NoteGroup {
    std::string place;
    /// "rows 3, 5, 71–72"
    std::string rows;
    bool imported = false;
    std::string reason;
    int firstRow = 0;
};

std::vector<NoteGroup> groupedNotes(const Import& import);

std::string importToText(const Import& import);
std::string importToJson(const Import& import);

} // namespace rackwright::inventory
