#include "core/export/files/shown_tables.h"

#include <algorithm>
#include <map>

namespace rackwright::exports {
namespace {

/// A number in another unit than most of its column's stays as its words.
void addColumn(Table& sheet, const std::string& title, const std::vector<CellValue>& values) {
    std::map<std::string, int> counts;
    for (const CellValue& value : values) {
        counts[value.unit] += value.number ? 1 : 0;
    }
    const std::string unit =
        std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
    sheet.columns.push_back({title + (unit.empty() ? "" : " (" + unit + ")")});
    for (std::size_t row = 0; row < values.size(); ++row) {
        sheet.rows[row].push_back({values[row].unit == unit ? values[row] : values[row].words});
    }
}

Table sheetOf(const Table& table, std::string name) {
    Table sheet{.rows = std::vector<TableRow>(table.rows.size()), .name = std::move(name)};
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::vector<CellValue> values;
        std::vector<CellValue> notes;
        for (const TableRow& row : table.rows) {
            const TableCell cell = column < row.size() ? row[column] : TableCell{};
            values.push_back(cell.text.empty() ? cell.note : cell.text);
            notes.emplace_back(cell.text.empty() ? "" : cell.note);
        }
        const std::string& title = table.columns[column].title;
        if (!title.empty() || !std::ranges::all_of(values, &CellValue::empty)) {
            addColumn(sheet, title, values);
        }
        if (!std::ranges::all_of(notes, &CellValue::empty)) {
            addColumn(sheet, title.empty() ? "Note" : title + ": note", notes);
        }
    }
    return sheet;
}

} // namespace

std::vector<Table> sheetsOf(const std::vector<Block>& blocks) {
    std::vector<Table> sheets;
    for (const Block& block : blocks) {
        if (const auto* table = std::get_if<Table>(&block); table != nullptr && !table->rows.empty()) {
            sheets.push_back(sheetOf(*table, "Table " + std::to_string(sheets.size() + 1)));
        }
    }
    std::erase_if(sheets, [](const Table& sheet) { return sheet.columns.empty(); });
    return sheets;
}

} // namespace rackwright::exports
