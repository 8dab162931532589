#pragma once

#include "core/import/inventory/table.h"
#include "core/sheets/cell_values.h"

#include <algorithm>

// Private to this folder: what a column's cells say of it, whatever its heading.
namespace rackwright::inventory {

/// The first cells of a column that say anything.
std::vector<Cell> firstCellsOf(const SheetTable& table, int column);

/// Whether more than half of those cells pass a test.
template <class Test>
bool mostly(const SheetTable& table, int column, Test passes) {
    const std::vector<Cell> cells = firstCellsOf(table, column);
    return std::ranges::count_if(cells, passes) * 2 > std::ssize(cells);
}

bool holdsFigure(const Cell& cell);
bool holdsWholeNumber(const Cell& cell);
bool namesUnits(const Cell& cell);
/// Whether no two of the first cells are the same.
bool allDiffer(const SheetTable& table, int column);
/// The unit that the first cell names, or else the heading.
std::string unitOfColumn(const SheetTable& table, int column);
bool mayName(std::string_view heading, Fact field);

/// A table with no headings, whose columns are told by their cells. None unless they give racks, positions and names.
std::optional<SheetTable> readByValues(SheetTable table);

} // namespace rackwright::inventory
