#include "core/io/inventory/inventory.h"

#include "core/io/inventory/rows.h"
#include "core/io/tables/workbook_file.h"
#include "core/model/base/input_rules.h"

#include <algorithm>

namespace rackwright::inventory {
namespace {

void addNote(std::vector<Note>& notes, Note note) {
    // Notes of two or three kinds may alternate down a table.
    const auto recent = notes.rbegin() + std::min<std::ptrdiff_t>(3, std::ssize(notes));
    const auto run = std::find_if(notes.rbegin(), recent, [&](const Note& other) {
        return other.lastRow + 1 >= note.firstRow && other.firstRow <= note.firstRow && other.reason == note.reason &&
               other.place == note.place;
    });
    if (run == recent) {
        notes.push_back(std::move(note));
    } else {
        run->lastRow = std::max(run->lastRow, note.lastRow);
    }
}

bool isRead(const Table& table) {
    return table.kind <= TableKind::Types;
}

const char* whyUnread(const Table& table) {
    switch (table.kind) {
    case TableKind::Supporting: return "A list that places no equipment";
    case TableKind::Cables: return "A list of cables";
    case TableKind::Log: return "A log of readings";
    default: return "No headings of an inventory were found here";
    }
}

/// Accounts for the rows of a sheet that no table reads.
void noteUnread(const Workbook& book, const Sheet& sheet, const std::vector<Table>& tables, std::vector<Note>& notes) {
    std::vector<const char*> reasons(static_cast<std::size_t>(sheet.rows()),
                                     sheet.hidden ? "A hidden sheet" : "A title, or other text outside the table");
    for (const Table& table : tables) {
        if (table.sheet == &sheet) {
            std::fill(reasons.begin() + (table.kind == TableKind::Unknown ? 0 : table.headingRow),
                      reasons.begin() + table.endRow, isRead(table) ? nullptr : whyUnread(table));
        }
    }
    for (int row = 0; row < sheet.rows(); ++row) {
        if (const char* reason = reasons[static_cast<std::size_t>(row)];
            reason != nullptr && !sheet.filled(row).empty()) {
            addNote(notes, {placeOf(book, sheet), row + 1, row + 1, false, reason});
        }
    }
}

Result<void> readTable(const Table& table, const Choices& choices, Inventory& inventory) {
    RowValues values(table, choices, inventory);
    if (const Result<ElectricalCode> code = parseChoice<ElectricalCode>(table.text(table.firstRow, Field::Code))) {
        inventory.code = *code;
        inventory.powerFactor = values.number(table.firstRow, Field::PowerFactor, rules::powerFactor);
    }
    switch (table.kind) {
    case TableKind::Racks: readRackRows(table, values, inventory); return {};
    case TableKind::Feeds: readFeedRows(table, values, inventory); return {};
    case TableKind::Types: readTypeRows(table, values, inventory); return {};
    default: return readDeviceRows(table, values, inventory);
    }
}

Result<void> checkAnswers(const Choices& choices) {
    for (const auto& [key, answer] : choices.answers) {
        std::vector<std::string_view> keys;
        const auto known = questionChoices().find(key);
        if (known == questionChoices().end()) {
            std::ranges::transform(questionChoices(), std::back_inserter(keys),
                                   [](const auto& entry) { return std::string_view(entry.first); });
            return fail(unknownChoice(key, keys));
        }
        std::ranges::transform(known->second, std::back_inserter(keys),
                               [](const auto& entry) { return std::string_view(entry.first); });
        if (std::ranges::count(keys, answer) == 0) {
            return fail(unknownChoice(answer, keys).at(key));
        }
    }
    return {};
}

} // namespace

std::string Note::rowsText() const {
    return firstRow == lastRow ? "row " + std::to_string(firstRow)
                               : "rows " + std::to_string(firstRow) + "–" + std::to_string(lastRow);
}

void Inventory::note(Origin origin, bool imported, std::string reason) {
    addNote(notes, {placeOf(*origin.table->book, *origin.table->sheet), origin.row + 1, origin.row + 1, imported,
                    std::move(reason)});
}

Result<Workbooks> readWorkbooks(const std::vector<std::string>& paths) {
    std::vector<Workbook> books;
    for (const std::string& path : paths) {
        Result<Workbook> book = readWorkbook(QString::fromStdString(path));
        if (!book) {
            return fail(book.error());
        }
        books.push_back(std::move(*book));
    }
    return std::make_shared<const std::vector<Workbook>>(std::move(books));
}

Result<Inventory> readInventory(const Workbooks& books, const Choices& choices) {
    Result<std::vector<Table>> tables =
        checkAnswers(choices).and_then([&] { return findTables(*books, choices.mapping); });
    if (!tables) {
        return fail(tables.error());
    }
    Inventory inventory{books, std::make_shared<const std::vector<Table>>(std::move(*tables))};
    for (const Workbook& book : *books) {
        for (const Sheet& sheet : book.sheets) {
            noteUnread(book, sheet, *inventory.tables, inventory.notes);
        }
    }
    for (const Table& table : *inventory.tables) {
        if (const Result<void> read = isRead(table) ? readTable(table, choices, inventory) : Result<void>(); !read) {
            return fail(read.error());
        }
    }
    return inventory;
}

Result<void> checkIsInventory(const Inventory& inventory) {
    for (const Workbook& book : *inventory.books) {
        TableKind best = TableKind::Unknown;
        for (const Table& table : *inventory.tables) {
            best = table.book == &book ? std::min(best, table.kind) : best;
        }
        if (best > TableKind::Supporting) {
            return fail(Error{best == TableKind::Cables ? "this is a list of cables, not an inventory of equipment"
                              : best == TableKind::Log
                                  ? "this is a log of readings, not an inventory of equipment"
                                  : "this is not an inventory: no row has headings such as Name, Rack, Position and "
                                    "Model. If it is one, say which column is which"}
                            .at(book.name));
        }
    }
    if (inventory.devices.empty() && inventory.racks.empty() && inventory.feeds.empty()) {
        const auto why = std::ranges::find(inventory.notes, false, &Note::imported);
        return fail(Error{"it has headings, but lists no equipment and no racks" +
                          (why == inventory.notes.end() ? "" : " (" + why->rowsText() + ": " + why->reason + ")")}
                        .at(inventory.books->front().name));
    }
    return {};
}

} // namespace rackwright::inventory
