#include "core/import/inventory/inventory.h"

#include "core/import/inventory/rows.h"
#include "core/plan/bounds.h"
#include "core/sheets/workbook_file.h"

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

const char* whyUnread(const SheetTable& table) {
    switch (table.kind) {
    case TableKind::Supporting: return "A list that places no equipment";
    case TableKind::Cables: return "A list of cables";
    case TableKind::Log: return "A log of readings";
    default: return "No headings of an inventory were found here";
    }
}

/// Accounts for the rows of a sheet that no table reads.
void noteUnread(const Workbook& book, const Sheet& sheet, const std::vector<SheetTable>& tables,
                std::vector<Note>& notes) {
    std::vector<const char*> reasons(static_cast<std::size_t>(sheet.rows()),
                                     sheet.hidden ? "A hidden sheet" : "A title, or other text outside the table");
    for (const SheetTable& table : tables) {
        if (table.sheet == &sheet) {
            std::fill(reasons.begin() + (table.kind == TableKind::Unknown ? 0 : table.headingRow),
                      reasons.begin() + table.endRow, isImported(table.kind) ? nullptr : whyUnread(table));
        }
    }
    for (int row = 0; row < sheet.rows(); ++row) {
        if (const char* reason = reasons[static_cast<std::size_t>(row)];
            reason != nullptr && !sheet.filled(row).empty()) {
            addNote(notes, {placeOf(book, sheet), row + 1, row + 1, false, reason});
        }
    }
}

Result<void> readTable(const SheetTable& table, Inventory& inventory, const Catalog& catalog) {
    RowValues values(table, inventory);
    if (const Result<ElectricalCode> code = parseChoice<ElectricalCode>(table.text(table.firstRow, Fact::Code))) {
        inventory.code = *code;
        inventory.powerFactor = values.number(table.firstRow, Fact::PowerFactor, bounds::powerFactor);
    }
    switch (table.kind) {
    case TableKind::Racks: readRackRows(table, values, inventory); return {};
    case TableKind::Feeds: readFeedRows(table, values, inventory); return {};
    case TableKind::Types: readTypeRows(table, values, inventory); return {};
    default: return readDeviceRows(table, values, inventory, catalog);
    }
}

/// NetBox calls a rack that has a facility id "A1 (F-101)" everywhere but in its list of racks.
void resolveFacilityIds(Inventory& inventory) {
    std::map<std::string, std::string_view, std::less<>> names;
    for (const RackRow& row : inventory.racks) {
        if (const std::string_view id = row.origin.table->text(row.origin.row, Fact::FacilityId); !id.empty()) {
            names.emplace(std::string(row.place.rack) + " (" + std::string(id) + ")", row.place.rack);
        }
    }
    const auto resolve = [&](auto& rows) {
        for (auto& row : rows) {
            const auto found = names.find(row.place.rack);
            row.place.rack = found == names.end() ? row.place.rack : found->second;
        }
    };
    resolve(inventory.devices);
    resolve(inventory.racks);
    resolve(inventory.feeds);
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

Result<Inventory> readInventory(const Workbooks& books, const Catalog& catalog, const Choices& choices) {
    Asker asker(choices.answers);
    std::ranges::for_each(*books, [&](const Workbook& book) { askAboutEncoding(book, asker); });
    Result<std::vector<SheetTable>> tables = findTables(*books, choices.mapping, asker);
    if (!tables) {
        return fail(tables.error());
    }
    Inventory inventory{books, std::make_shared<const std::vector<SheetTable>>(std::move(*tables))};
    inventory.asker = std::move(asker);

    for (const Workbook& book : *books) {
        for (const Sheet& sheet : book.sheets) {
            noteUnread(book, sheet, *inventory.tables, inventory.notes);
        }
    }
    for (const SheetTable& table : *inventory.tables) {
        if (const Result<void> read = isImported(table.kind) ? readTable(table, inventory, catalog) : Result<void>();
            !read) {
            return fail(read.error());
        }
    }
    resolveFacilityIds(inventory);
    return inventory;
}

Result<void> checkIsInventory(const Inventory& inventory) {
    for (const Workbook& book : *inventory.books) {
        TableKind best = TableKind::Unknown;
        for (const SheetTable& table : *inventory.tables) {
            best = table.book == &book ? std::min(best, table.kind) : best;
        }
        if (best == TableKind::Cables || best == TableKind::Log) {
            return fail(Error{std::string("this is a ") +
                              (best == TableKind::Cables ? "list of cables" : "log of readings") +
                              ", not an inventory of equipment"}
                            .at(book.name));
        }
        if (best > TableKind::Supporting) {
            return fail(Error{"this is not an inventory: no row has headings such as Name, Rack, Position and Model. "
                              "If it is one, say which column is which",
                              Error::Cause::ColumnsUnknown}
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
