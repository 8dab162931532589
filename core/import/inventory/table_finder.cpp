#include "core/import/inventory/table_finder.h"

#include "core/base/text.h"
#include "core/import/inventory/column_guess.h"
#include "core/import/inventory/column_questions.h"
#include "core/import/inventory/column_values.h"
#include "core/import/inventory/other_layouts.h"
#include "core/import/inventory/power_columns.h"
#include "core/import/inventory/table_kind.h"
#include "core/import/inventory/weighing.h"
#include "core/sheets/cell_values.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace rackwright::inventory {
namespace {

/// Headings are read forgivingly in this many of a sheet's first rows, and below that only as they stand.
constexpr int rowsSearched = 60;

bool isNumber(const Cell& cell) {
    return cell.numeric || cell.text.find_first_not_of("0123456789.,") == std::string_view::npos;
}

bool isUnit(const Cell& cell) {
    return !unitSymbol(cell.text).empty();
}

bool plainlyHeadings(const std::vector<Cell>& cells) {
    const auto known = [](const Cell& cell) {
        return !hasDigit(cell.text) && !namingsOf("inventory", cell.text, true).empty();
    };
    return std::ranges::count_if(cells, known) * 2 > std::max<std::ptrdiff_t>(2, std::ssize(cells));
}

/// A table whose headings are in `row`, and perhaps in the row before it. Units may follow in a row of their own.
SheetTable tableAt(const Workbook& book, const Sheet& sheet, int row, bool withRowAbove) {
    SheetTable table{&book,
                     &sheet,
                     TableKind::Unknown,
                     withRowAbove ? row - 1 : row,
                     row + 1,
                     sheet.rows(),
                     0,
                     sheet.columns(),
                     std::vector<std::string>(static_cast<std::size_t>(sheet.columns()))};
    const std::vector<Cell> below = sheet.filled(row + 1);
    table.firstRow += !below.empty() && std::ranges::all_of(below, isUnit) ? 1 : 0;
    for (int part = table.headingRow; part < table.firstRow; ++part) {
        for (const Cell& cell : sheet.filled(part)) {
            std::string& heading = table.headings[static_cast<std::size_t>(cell.column)];
            const bool standsAlone = !isUnit(cell) && !namingsOf("inventory", cell.text).empty();
            heading = heading.empty() || standsAlone ? std::string(cell.text) : heading + " " + std::string(cell.text);
        }
    }
    return table;
}

SheetTable guessed(SheetTable table) {
    table.source = sourceWith(table.headings);
    table.columns = guessFields(table);
    table.kind = kindOf(table);

    return table;
}

SheetTable narrowed(SheetTable table, int firstColumn, int endColumn) {
    table.firstColumn = firstColumn;
    table.endColumn = endColumn;
    std::fill_n(table.headings.begin(), firstColumn, std::string());
    table.headings.resize(static_cast<std::size_t>(endColumn));
    return table;
}

/// Racks drawn beside one another repeat their headings.
std::vector<SheetTable> sideBySide(const SheetTable& table) {
    const std::vector<Cell> cells = table.sheet->filled(table.headingRow);
    const auto same = [](const Cell& one, const Cell& other) { return squashed(one.text) == squashed(other.text); };
    std::size_t period = 1;
    while (period < cells.size() && !same(cells[period], cells.front())) {
        ++period;
    }
    if (period < 2 || period >= cells.size() || cells.size() % period != 0 ||
        !std::equal(cells.begin() + static_cast<std::ptrdiff_t>(period), cells.end(), cells.begin(), same)) {
        return {table};
    }
    std::vector<SheetTable> blocks;
    for (std::size_t first = 0; first < cells.size(); first += period) {
        blocks.push_back(guessed(narrowed(table, cells[first].column, cells[first + period - 1].column + 1)));
    }
    return blocks;
}

/// Units down the side, a rack to each column, and names in the cells.
std::vector<SheetTable> columnsAsRacks(const SheetTable& table) {
    std::vector<SheetTable> racks;
    if (!table.has(Fact::Position) || table.columns.size() > 2) {
        return racks;
    }
    for (const Cell& cell : table.sheet->filled(table.headingRow)) {
        if (hasDigit(cell.text) || mentionsWord("rack", cell.text)) {
            SheetTable& rack = racks.emplace_back(narrowed(table, cell.column, cell.column + 1));
            rack.kind = TableKind::Devices;
            rack.columns = {{Fact::Position, table.columns.at(Fact::Position)}, {Fact::Name, cell.column}};
            rack.headings.resize(table.headings.size());
            rack.rack = cell.text;
        }
    }
    return racks.size() > 1 ? racks : std::vector<SheetTable>();
}

/// In a file of several kinds of record, the first heading names the kind, and the cells below it are empty.
std::optional<SheetTable> recordsHeadedAt(SheetTable table) {
    const std::string kind = table.headings.front();
    const bool ofRacks = isWord("rack", kind);
    table.endRow = table.firstRow;
    while (!table.sheet->filled(table.endRow).empty()) {
        ++table.endRow;
    }
    if (table.endRow == table.firstRow || !firstCellsOf(table, 0).empty() || table.columns.size() < 2 ||
        !(ofRacks ? table.has(Fact::Name) && table.columns.size() == 2 && table.endRow < table.sheet->rows()
                  : mayName(kind, Fact::Name) || isWord("equipment-kind", kind))) {
        return std::nullopt;
    }
    table.headings.front().clear();
    table = guessed(table);
    table.kind = ofRacks ? TableKind::Racks : table.kind;
    table.endRow = table.sheet->rows();
    return table.kind == TableKind::Unknown ? std::nullopt : std::optional(table);
}

std::vector<SheetTable> tablesHeadedAt(const Workbook& book, const Sheet& sheet, int row) {
    SheetTable table = guessed(tableAt(book, sheet, row, false));
    if (const std::optional<SheetTable> records = table.source != nullptr ? table : recordsHeadedAt(table)) {
        return {*records};
    }

    if (const std::vector<Cell> next = sheet.filled(row + 1); next.size() > 1 && std::ranges::none_of(next, isNumber)) {
        // Headings in two rows leave gaps in each.
        const SheetTable both = guessed(tableAt(book, sheet, row + 1, true));
        const bool grouping = !table.columns.empty() && next.size() < static_cast<std::size_t>(sheet.columns());
        if (grouping && plainlyHeadings(next) && both.columns.size() > table.columns.size() &&
            both.columns.size() > guessed(tableAt(book, sheet, row + 1, false)).columns.size()) {
            table = both;
        } else if (plainlyHeadings(next) &&
                   guessed(tableAt(book, sheet, row + 1, false)).columns.size() > table.columns.size()) {
            return {};
        }
    }
    return table.kind == TableKind::Unknown ? columnsAsRacks(table) : sideBySide(table);
}

/// The row of the title just above a table, and the rack that it names: "A01" from "Rack: A01".
std::optional<std::pair<int, std::string>> titleAbove(const SheetTable& table) {
    for (int row = table.headingRow - 1; row >= std::max(0, table.headingRow - 3); --row) {
        const std::vector<Cell> cells = table.sheet->filled(row, table.firstColumn, table.endColumn);
        if (cells.size() >= 2 && isWord("rack", cells[0].text)) {
            return std::pair(row, std::string(cells[1].text));
        }
        if (cells.size() == 1 && looksLikeRackName(cells[0].text) && !isNumber(cells[0])) {
            return std::pair(row, std::string(rackNameIn(cells[0].text)));
        }
    }
    return std::nullopt;
}

/// "A01" and "Rack 7" do, but not "Sheet1".
bool saysSomething(const std::string& sheetName) {
    std::string stem = sheetName;
    std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
    return !sheetName.empty() && (!isWord("plain-sheet", stem) || (isWord("rack", stem) && hasDigit(sheetName)));
}

void nameRacks(std::vector<SheetTable>& tables) {
    for (std::size_t index = 0; index < tables.size(); ++index) {
        SheetTable& table = tables[index];
        if (table.has(Fact::Rack) || !table.rack.empty()) {
            continue;
        }
        const std::string& sheetName = table.sheet->name;
        const bool telling = saysSomething(sheetName);
        const bool placed = table.has(Fact::Position) || table.has(Fact::Top);
        const auto title = titleAbove(table);
        if (title && (tables.size() > 1 || (!telling && placed))) {
            table.rack = title->second;
            for (SheetTable& earlier : std::span(tables).first(index)) {
                earlier.endRow =
                    earlier.headingRow < table.headingRow ? std::min(earlier.endRow, title->first) : earlier.endRow;
            }
        } else if (telling && (placed || looksLikeRackName(sheetName))) {
            table.rack = sheetName + (tables.size() > 1 ? " " + std::to_string(index + 1) : "");
        } else if (placed) {
            table.rack = table.book->name.substr(0, table.book->name.rfind('.')) +
                         (table.book->sheets.size() > 1 ? " " + sheetName : "") +
                         (tables.size() > 1 ? " " + std::to_string(index + 1) : "");
        }
    }
}

/// For a sheet whose headings are unknown or absent: it starts at the first row that is as full as most.
SheetTable unknownTable(const Workbook& book, const Sheet& sheet, const Mapping& mapping) {
    std::map<std::size_t, std::vector<int>> rowsByWidth;
    for (int row = 0; row < std::min(sheet.rows(), rowsSearched); ++row) {
        const std::vector<Cell> cells = sheet.filled(row);
        for (const auto& [field, heading] : mapping.byName) {
            const auto named = [&, wanted = squashed(heading)](const Cell& cell) {
                return squashed(cell.text) == wanted;
            };
            if (cells.size() > 1 && std::ranges::none_of(cells, isNumber) && std::ranges::any_of(cells, named)) {
                return guessed(tableAt(book, sheet, row, false));
            }
        }
        rowsByWidth[cells.size()].push_back(row);
    }
    const std::size_t usual = std::ranges::max_element(rowsByWidth, {}, [](const auto& entry) {
                                  return entry.first * entry.second.size();
                              })->first;
    int first = 0;
    while (sheet.filled(first).size() * 2 <= usual && first + 1 < sheet.rows()) {
        ++first;
    }
    if (std::ranges::none_of(sheet.filled(first), isNumber) && std::ranges::any_of(sheet.filled(first + 1), isNumber)) {
        return guessed(tableAt(book, sheet, first, false));
    }
    SheetTable table = headlessTable(book, sheet, first);
    const Cell start = sheet.at(first, 0);
    table.kind =
        start.text.find(':') != std::string_view::npos && readMoment(start, true) ? TableKind::Log : table.kind;
    return table.kind == TableKind::Log ? table : readByValues(table).value_or(table);
}

bool repeatsHeadings(const SheetTable& table, const std::vector<Cell>& cells) {
    return table.has(Fact::Rack) &&
           std::ranges::equal(cells, table.sheet->filled(table.headingRow), {}, &Cell::text, &Cell::text);
}

/// After a blank row, headings need not be spelt as the vocabulary has them.
bool startsAfresh(const Sheet& sheet, int row, const std::vector<Cell>& cells) {
    const auto known = [](const Cell& cell) {
        return !hasDigit(cell.text) && !namingsOf("inventory", cell.text).empty();
    };
    return cells.size() > 2 && sheet.filled(row - 1).empty() && std::ranges::all_of(cells, known);
}

std::vector<SheetTable> tablesOf(const Workbook& book, const Sheet& sheet) {
    std::vector<SheetTable> tables = recordTables(book, sheet);
    if (!tables.empty()) {
        return tables;
    }

    std::size_t open = 0;
    int tried = 0;
    for (int row = 0; row < sheet.rows(); ++row) {
        const std::vector<Cell> cells = sheet.filled(row);
        if (cells.size() < 2 || std::ranges::any_of(cells, isNumber) ||
            ((!tables.empty() || ++tried > rowsSearched) && !plainlyHeadings(cells) &&
             !startsAfresh(sheet, row, cells)) ||
            (!tables.empty() && repeatsHeadings(tables.back(), cells))) {
            continue;
        }
        if (const std::vector<SheetTable> found = tablesHeadedAt(book, sheet, row); !found.empty()) {
            for (; open < tables.size(); ++open) {
                tables[open].endRow = row;
            }
            tables.insert(tables.end(), found.begin(), found.end());
            row = found.front().firstRow - 1;
        }
    }
    return tables.empty() ? drawnRacks(book, sheet) : tables;
}

/// The table that starts where the user says, if they say.
std::optional<SheetTable> tableAsTold(const Workbook& book, const Sheet& sheet, const Mapping& mapping) {
    auto told = mapping.headingRows.find(placeOf(book, sheet));
    told = told == mapping.headingRows.end() ? mapping.headingRows.find("") : told;
    if (told == mapping.headingRows.end() || told->second > sheet.rows()) {
        return std::nullopt;
    }
    return told->second == 0 ? headlessTable(book, sheet, 0) : guessed(tableAt(book, sheet, told->second - 1, false));
}

std::optional<int> columnNamed(const SheetTable& table, std::string_view name) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        if (const std::string key = squashed(name);
            !key.empty() && key == squashed(table.headings[static_cast<std::size_t>(column)])) {
            return column;
        }
    }
    int number = columnOfLetters(name) + 1;
    if (isNumber({name})) {
        std::from_chars(name.data(), name.data() + name.size(), number);
    }
    return number > table.firstColumn && number <= table.endColumn ? std::optional(number - 1) : std::nullopt;
}

void remap(SheetTable& table, const Mapping& mapping, bool byName, std::set<Fact>& found) {
    const Columns before = table.columns;
    if (const auto saved = mapping.bySignature.find(table.signature()); saved != mapping.bySignature.end()) {
        table.columns = saved->second;
        std::ranges::transform(namesOf<Fact>, std::inserter(table.told, table.told.end()), &Named<Fact>::value);

        std::erase_if(table.columns, [&](const auto& entry) {
            return entry.second < 0 || entry.second >= std::ssize(table.headings);
        });
    }
    for (const auto& [field, name] : byName ? mapping.byName : std::map<Fact, std::string>()) {
        if (const std::optional<int> column = columnNamed(table, name)) {
            std::erase_if(table.columns, [&](const auto& entry) { return entry.second == *column; });
            table.columns[field] = *column;
            found.insert(field);
            table.told.insert(field);

        } else if (lowered(name) == "none") {
            table.columns.erase(field);
            found.insert(field);
            table.told.insert(field);
        }
    }
    if (table.columns != before &&
        (table.kind == TableKind::Devices || !isOneOf(table.kind, {TableKind::Racks, TableKind::Feeds}))) {
        const bool named = table.has(Fact::Name) || table.has(Fact::Model);
        table.kind = named ? TableKind::Devices : kindOf(table);
    }
}

bool placesDevices(const SheetTable& table) {
    return table.kind == TableKind::Devices && (table.has(Fact::Rack) || !table.rack.empty());
}

/// Beside the real list, a table of models is a look-up or a summary, and a sheet called "Hall 2" is a room.
void settleRoles(std::span<SheetTable> tables) {
    const auto lists = std::ranges::count_if(tables, placesDevices);
    for (SheetTable& table : tables) {
        if (lists > 0 && table.kind == TableKind::Devices && !placesDevices(table) && !table.has(Fact::Name)) {
            table.kind = table.has(Fact::Quantity) ? TableKind::Supporting : TableKind::Types;
        }
        if (lists > 1 && table.has(Fact::Rack) && !table.has(Fact::Room) && mentionsWord("room", table.sheet->name)) {
            table.room = table.sheet->name;
        }
    }
}

Error noSuchColumn(Fact field, const std::string& name, const SheetTable& table) {
    std::vector<std::string> headings = table.headings;
    std::erase(headings, "");
    return Error{"there is no column " + inQuotes(name) + " for " + std::string(keyOf(field)) + "; the columns are " +
                 (headings.empty() ? "A to " + columnLetters(table.endColumn - 1) : listed(headings, 40))}
        .at(table.book->name);
}

void settleColumns(SheetTable& table, Asker& asker) {
    if (table.kind == TableKind::Devices) {
        adoptCount(table);
    }

    if (table.kind == TableKind::Devices || table.kind == TableKind::Types) {
        settlePower(table, asker);
    }
    askAboutColumns(table, asker);
}

std::vector<SheetTable> tablesOf(const Workbook& book, const Mapping& mapping, std::set<Fact>& found) {
    std::vector<std::vector<SheetTable>> sheets;
    bool recognised = false;
    for (const Sheet& sheet : book.sheets) {
        if (!sheet.hidden && sheet.rows() > 0) {
            const std::optional<SheetTable> told = tableAsTold(book, sheet, mapping);
            std::vector<SheetTable>& tables = sheets.emplace_back(told ? std::vector{*told} : tablesOf(book, sheet));
            recognised = recognised || std::ranges::count(tables, TableKind::Devices, &SheetTable::kind) > 0;
            if (tables.empty()) {
                tables.push_back(unknownTable(book, sheet, mapping));
            }
        }
    }
    std::vector<SheetTable*> each;
    for (std::vector<SheetTable>& tables : sheets) {
        std::ranges::transform(tables, std::back_inserter(each), [](SheetTable& table) { return &table; });
    }
    weighReadings(each);
    std::vector<SheetTable> all;
    for (std::vector<SheetTable>& tables : sheets) {
        for (SheetTable& table : tables) {
            suitColumnsToKind(table);

            remap(table, mapping, table.kind == TableKind::Devices || (!recognised && !isImported(table.kind)), found);
        }
        nameRacks(tables);
        for (SheetTable& table : tables) {
            all.push_back(table);
            if (table.has(Fact::Name) && table.columns.at(Fact::Name) == columnOfFace(table, Face::Front)) {
                table.columns[Fact::Name] = columnOfFace(table, Face::Rear).value();
                all.push_back(table);
            }
        }
    }
    settleRoles(all);
    return all;
}

} // namespace

Result<std::vector<SheetTable>> findTables(const std::vector<Workbook>& books, const Mapping& mapping) {
    Asker asker;
    return findTables(books, mapping, asker);
}

Result<std::vector<SheetTable>> findTables(const std::vector<Workbook>& books, const Mapping& mapping, Asker& asker) {
    std::vector<SheetTable> all;
    std::set<Fact> found;
    for (const Workbook& book : books) {
        std::ranges::move(tablesOf(book, mapping, found), std::back_inserter(all));
    }
    for (const auto& [field, name] : mapping.byName) {
        if (!found.contains(field) && !all.empty()) {
            return fail(noSuchColumn(field, name, all.front()));
        }
    }
    const bool anyPlaced = std::ranges::any_of(all, placesDevices);
    for (SheetTable& table : all) {
        // The figures of models may come in a file of their own.
        if (anyPlaced && table.kind == TableKind::Devices && !placesDevices(table) && !table.has(Fact::Name) &&
            !table.has(Fact::Quantity)) {
            table.kind = TableKind::Types;
        }
        settleColumns(table, asker);
    }

    return all;
}

} // namespace rackwright::inventory
