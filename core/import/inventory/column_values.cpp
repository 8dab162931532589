#include "core/import/inventory/column_values.h"

#include "core/import/inventory/weighing.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

double greatestIn(const SheetTable& table, int column) {
    double greatest = 0;
    for (const Cell& cell : firstCellsOf(table, column)) {
        greatest = std::max(greatest, readFigure(cell).value_or(CellFigure{}).value);
    }
    return greatest;
}

/// Of the columns of small numbers, the position and the height that contradict themselves least.
void choosePositions(SheetTable& table, const std::vector<int>& small) {
    const Columns others = table.columns;
    std::optional<int> least;
    Columns best;
    for (const int position : small) {
        for (const int height : small) {
            table.columns = others;
            table.columns[Fact::Position] = position;
            if (height != position) {
                table.columns[Fact::Height] = height;
            }
            // Numbers that are left unexplained count against a reading, and so does a height that never changes.
            const bool idle = height == position || greatestIn(table, height) <= 1;
            const int score = contradictionsIn(table) * 2 + (idle && small.size() > 1 ? 1 : 0);
            if (!least || score < least) {
                std::tie(least, best) = std::pair(score, table.columns);
            }
        }
    }
    table.columns = best;
}

/// Racks may be plain numbers too: the column that repeats itself, and leaves the fewest overlaps.
void chooseNumberedRacks(SheetTable& table, const std::vector<int>& small) {
    std::optional<SheetTable> best;
    for (const int rack : small) {
        SheetTable tried = table;
        tried.columns[Fact::Rack] = rack;
        std::vector<int> others = small;
        std::erase(others, rack);
        choosePositions(tried, others);
        if (!allDiffer(table, rack) && (!best || contradictionsIn(tried) < contradictionsIn(*best))) {
            best = tried;
        }
    }
    table = best.value_or(table);
}

void claimText(SheetTable& table, int column) {
    const auto claim = [&](Fact field, const auto& test) {
        if (!table.reads(column) && !table.has(field) && mostly(table, column, test)) {
            table.columns[field] = column;
        }
    };
    const bool differ = allDiffer(table, column);
    claim(Fact::Face, [](const Cell& cell) { return isWord("front", cell.text) || isWord("rear", cell.text); });
    claim(Fact::Manufacturer, [](const Cell& cell) { return isKnownMaker(cell.text); });
    claim(Fact::Rack,
          [&](const Cell& cell) { return !differ && looksLikeRackName(cell.text) && cell.text.size() < 12; });
    claim(Fact::Role, [](const Cell& cell) { return isWord("equipment-kind", cell.text); });
    claim(Fact::Name, [&](const Cell& cell) { return differ && cell.text.find(' ') == std::string_view::npos; });
    claim(Fact::Model,
          [](const Cell& cell) { return hasDigit(cell.text) || cell.text.find(' ') != std::string_view::npos; });
}

} // namespace

std::vector<Cell> firstCellsOf(const SheetTable& table, int column) {
    constexpr std::size_t enough = 40;
    constexpr int furthest = 2000;
    std::vector<Cell> cells;
    for (int row = table.firstRow; row < std::min(table.endRow, table.firstRow + furthest) && cells.size() < enough;
         ++row) {
        if (const Cell cell = table.sheet->at(row, column); !saysUnknown(cell.text)) {
            cells.push_back(cell);
        }
    }
    return cells;
}

bool holdsFigure(const Cell& cell) {
    return readFigure(cell).has_value();
}

bool holdsWholeNumber(const Cell& cell) {
    return cell.text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool namesUnits(const Cell& cell) {
    return readUnitRange(cell.text).has_value();
}

bool allDiffer(const SheetTable& table, int column) {
    std::set<std::string_view> seen;
    return std::ranges::all_of(firstCellsOf(table, column),
                               [&](const Cell& cell) { return seen.insert(cell.text).second; });
}

std::string unitOfColumn(const SheetTable& table, int column) {
    const std::vector<Cell> cells = firstCellsOf(table, column);
    const std::string own = cells.empty() ? "" : readFigure(cells.front()).value_or(CellFigure{}).unit;
    return own.empty() ? unitOfHeading(table.headingAt(column)) : own;
}

bool mayName(std::string_view heading, Fact field) {
    return std::ranges::count(namingsOf("inventory", heading), keyOf(field), &Naming::field) > 0;
}

std::optional<SheetTable> readByValues(SheetTable table) {
    constexpr int widest = 20;
    constexpr double highestUnit = 60;
    std::vector<int> small;
    for (int column = 0; column < std::min(table.endColumn, widest); ++column) {
        const std::string unit = unitOfColumn(table, column);
        if (unit == "kg" || unit == "lb") {
            table.columns.try_emplace(Fact::Weight, column);
        } else if (mostly(table, column, namesUnits) && greatestIn(table, column) <= highestUnit) {
            small.push_back(column);
        } else if (!mostly(table, column, holdsFigure)) {
            claimText(table, column);
        } else if (unit == "w" || unit == "kw" || (unit.empty() && greatestIn(table, column) < 2e5)) {
            table.columns.try_emplace(Fact::Power, column);
        }
    }
    constexpr std::size_t mostSmall = 6;
    if (small.empty() || small.size() > mostSmall || !(table.has(Fact::Name) || table.has(Fact::Model))) {
        return std::nullopt;
    }
    if (table.has(Fact::Rack)) {
        choosePositions(table, small);
    } else if (small.size() > 2) {
        chooseNumberedRacks(table, small);
    }
    if (!table.has(Fact::Rack)) {
        return std::nullopt;
    }
    table.kind = TableKind::Devices;
    table.byValues = true;
    return contradictionsIn(table) * 4 <= table.endRow - table.firstRow ? std::optional(table) : std::nullopt;
}

} // namespace rackwright::inventory
