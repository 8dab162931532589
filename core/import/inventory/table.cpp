#include "core/import/inventory/table.h"

#include "core/base/parse.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>

namespace rackwright::inventory {

Cell SheetTable::cell(int row, Fact field) const {
    const auto found = columns.find(field);
    return found == columns.end() ? Cell{} : sheet->at(sheet->originRow(row, found->second), found->second);
}

std::string_view SheetTable::text(int row, Fact field) const {
    const std::string_view written = cell(row, field).text;
    return written.empty() || saysUnknown(written) ? std::string_view() : written;
}

std::string_view SheetTable::heading(Fact field) const {
    const auto found = columns.find(field);
    return found == columns.end() ? std::string_view() : headings.at(static_cast<std::size_t>(found->second));
}

bool SheetTable::reads(int column) const {
    return std::ranges::count(columns, column, &Columns::value_type::second) > 0;
}

std::string SheetTable::titleOf(int column) const {
    return headingAt(column).empty() ? "Column " + columnLetters(column) : "The column " + inQuotes(headingAt(column));
}

std::string SheetTable::signature() const {
    std::string key = std::to_string(firstColumn);
    for (int column = firstColumn; column < endColumn; ++column) {
        key += "|" + squashed(headings.at(static_cast<std::size_t>(column)));
    }
    return key;
}

Result<Fact> parseField(std::string_view text) {
    const Result<Fact> field = parseChoice<Fact>(text);
    const std::vector<Naming> namings = field ? std::vector<Naming>() : namingsOf("inventory", text, true);
    return namings.empty() ? field : *fromKey<Fact>(std::ranges::max(namings, {}, &Naming::score).field);
}

std::string placeOf(const Workbook& book, const Sheet& sheet) {
    return book.sheets.size() > 1 ? book.name + ", sheet " + sheet.name : book.name;
}

} // namespace rackwright::inventory
