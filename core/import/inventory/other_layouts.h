#pragma once

#include "core/import/inventory/table.h"

// Private to this folder: sheets that hold equipment, but not under a row of headings.
namespace rackwright::inventory {

/// All the columns of a sheet, from one row down.
SheetTable headlessTable(const Workbook& book, const Sheet& sheet, int firstRow);

/// Racks that are drawn: a ruler of unit numbers, names in the cells beside it, and a title above.
std::vector<SheetTable> drawnRacks(const Workbook& book, const Sheet& sheet);

/// Rows that each start with their kind of record, as a known source writes them. Each run of one kind is a table.
std::vector<SheetTable> recordTables(const Workbook& book, const Sheet& sheet);

} // namespace rackwright::inventory
