#include "core/import/inventory/other_layouts.h"

#include "core/import/inventory/column_values.h"
#include "core/import/inventory/table_kind.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

/// Unit numbers that step by one down a column.
struct DrawnRuler {
    int column = 0;
    int firstRow = 0;
    int endRow = 0;
    double step = 0;
    double last = 0;
};

std::vector<DrawnRuler> rulersIn(const Sheet& sheet) {
    constexpr int furthest = 5000;
    constexpr int shortest = 5;
    std::vector<DrawnRuler> rulers;
    std::map<int, std::size_t> open;
    for (int row = 0; row < std::min(sheet.rows(), furthest); ++row) {
        for (const Cell& cell : sheet.filled(row)) {
            const std::optional<UnitRange> unit = cell.text.size() < 6 ? readUnitRange(cell.text) : std::nullopt;
            if (!unit || unit->spans || unit->lowest == 0) {
                continue;
            }
            DrawnRuler* ruler = open.contains(cell.column) ? &rulers[open[cell.column]] : nullptr;
            const double step = ruler != nullptr ? unit->lowest - ruler->last : 0;
            if (ruler != nullptr && ruler->endRow == row && std::abs(step) == 1 && step != -ruler->step) {
                *ruler = {cell.column, ruler->firstRow, row + 1, step, unit->lowest};
            } else {
                open[cell.column] = rulers.size();
                rulers.push_back({cell.column, row, row + 1, 0, unit->lowest});
            }
        }
    }
    std::erase_if(rulers, [](const DrawnRuler& ruler) { return ruler.endRow - ruler.firstRow < shortest; });
    return rulers;
}

bool namesFace(std::string_view text) {
    return text.size() > 1 && (isWord("front", text) || isWord("rear", text));
}

/// The nearest text above a column that is no heading.
std::string_view titleOver(const Sheet& sheet, int firstRow, int column) {
    for (int row = firstRow - 1; row >= std::max(0, firstRow - 4); --row) {
        const std::string_view text = sheet.at(row, column).text;
        if (!text.empty() && holdsWholeNumber({text}) && namesUnits(sheet.at(row - 1, column))) {
            break;
        }

        if (!text.empty() && !namesFace(text) && namingsOf("inventory", text, true).empty()) {
            return rackNameIn(text);
        }
    }
    return {};
}

/// A list that numbers its lines has a name in each, and counts up.
bool looksDrawn(const SheetTable& table, const DrawnRuler& ruler) {
    const int names = table.columns.at(Fact::Name);
    return !mostly(table, names, holdsFigure) &&
           (ruler.step < 0 || table.sheet->at(ruler.endRow - 1, names).text.empty() ||
            std::ssize(firstCellsOf(table, names)) < std::min(ruler.endRow - ruler.firstRow, 40));
}

void addRacksBeside(const DrawnRuler& ruler, int endColumn, const SheetTable& whole, std::vector<SheetTable>& tables) {
    const Sheet& sheet = *whole.sheet;
    for (int column = ruler.column + 1; column < endColumn; ++column) {
        const bool first = column == ruler.column + 1;
        SheetTable table = whole;
        table.kind = TableKind::Devices;
        table.headingRow = table.firstRow = ruler.firstRow;
        table.endRow = ruler.endRow;
        table.firstColumn = column;
        table.columns = {{Fact::Position, ruler.column}, {Fact::Name, column}};
        table.rack = titleOver(sheet, ruler.firstRow, column);
        if (table.rack.empty() && first) {
            table.rack = titleOver(sheet, ruler.firstRow, ruler.column);
        }
        const auto faceAt = [&](int at) { return sheet.at(ruler.firstRow - 1, at).text; };
        const bool bothFaces =
            column + 1 < endColumn && isWord("front", faceAt(column)) && namesFace(faceAt(column + 1));
        if (bothFaces) {
            table.headings.at(static_cast<std::size_t>(column)) = faceAt(column);
            ++column;
            table.headings.at(static_cast<std::size_t>(column)) = faceAt(column);
        }
        table.endColumn = column + 1;
        const bool occupied = !firstCellsOf(table, table.firstColumn).empty();
        if (looksDrawn(table, ruler) && ((first && occupied) || looksLikeRackName(table.rack))) {
            tables.push_back(std::move(table));
        } else if (!tables.empty() && tables.back().endColumn == table.firstColumn &&
                   tables.back().firstRow == ruler.firstRow) {
            // So that its remarks are listed as unused.
            tables.back().endColumn = table.endColumn;
        }
    }
}

} // namespace

SheetTable headlessTable(const Workbook& book, const Sheet& sheet, int firstRow) {
    SheetTable table{&book, &sheet, TableKind::Unknown, firstRow, firstRow, sheet.rows(), 0, sheet.columns()};
    table.headings.resize(static_cast<std::size_t>(sheet.columns()));
    return table;
}

std::vector<SheetTable> drawnRacks(const Workbook& book, const Sheet& sheet) {
    constexpr int widest = 400;
    std::vector<SheetTable> tables;
    const std::vector<DrawnRuler> rulers = sheet.columns() <= widest ? rulersIn(sheet) : std::vector<DrawnRuler>();
    for (const DrawnRuler& ruler : rulers) {
        int endColumn = sheet.columns();
        for (const DrawnRuler& other : rulers) {
            if (other.column > ruler.column && other.firstRow < ruler.endRow && ruler.firstRow < other.endRow) {
                endColumn = std::min(endColumn, other.column);
            }
        }
        addRacksBeside(ruler, endColumn, headlessTable(book, sheet, 0), tables);
    }
    // In a list that is sorted by position, the numbers also run on for a while.
    const auto runsOn = [&](const SheetTable& table) {
        const auto isListed = [&](int row) {
            const auto covers = [&](const DrawnRuler& ruler) { return ruler.firstRow <= row && row < ruler.endRow; };
            const Cell cell = sheet.at(row, table.columns.at(Fact::Position));
            return !cell.text.empty() && holdsWholeNumber(cell) && std::ranges::none_of(rulers, covers);
        };
        return isListed(table.firstRow - 1) || isListed(table.endRow);
    };
    return std::ranges::any_of(tables, runsOn) ? std::vector<SheetTable>() : tables;
}

std::vector<SheetTable> recordTables(const Workbook& book, const Sheet& sheet) {
    constexpr int firstRows = 50;
    std::vector<SheetTable> tables;
    for (int row = 0; row < sheet.rows() && (row < firstRows || !tables.empty()); ++row) {
        const Source* source = sourceOfRecord(sheet.at(row, 0).text);
        if (source == nullptr || !namingsOf("inventory", sheet.at(row, 1).text, true).empty()) {
            continue;
        }
        if (tables.empty() || tables.back().source != source || tables.back().endRow != row) {
            SheetTable& table = tables.emplace_back(headlessTable(book, sheet, row));
            table.source = source;
            table.kind = kindOf(table);
            for (int column = 0; column < std::min<std::ptrdiff_t>(std::ssize(source->columns), sheet.columns());
                 ++column) {
                if (const std::optional<Fact> field =
                        fromKey<Fact>(source->columns[static_cast<std::size_t>(column)])) {
                    table.columns[*field] = column;
                }
            }
        }
        tables.back().endRow = row + 1;
    }
    // "RACK" alone may as well be a heading or a title.
    const bool telling = std::ranges::any_of(tables, [](const SheetTable& table) {
        return table.kind != TableKind::Racks || table.endRow - table.firstRow > 1;
    });
    return telling ? tables : std::vector<SheetTable>();
}

} // namespace rackwright::inventory
