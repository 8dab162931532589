#include "core/import/inventory/column_guess.h"
#include "core/import/inventory/column_values.h"
#include "core/import/inventory/rows.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {

void forgetZeros(DeviceRow& device) {
    const SheetTable& table = *device.origin.table;
    if ((device.draw != Power{} && device.mass != Mass{}) || table.has(Fact::CatalogEntry) ||
        table.has(Fact::CatalogId) || (table.hasHabit("draw-in-description") && !table.has(Fact::Power))) {
        return;
    }
    const std::string words = std::string(table.text(device.origin.row, Fact::Role)) + " " +
                              std::string(device.model.empty() ? device.name : device.model);
    const ItemKind kind = kindSuggestedBy(words);
    const bool passive =
        kind == ItemKind::Panel || kind == ItemKind::Pdu || kind == ItemKind::Ups || mentionsWord("passive", words);
    device.draw = device.draw == Power{} && !passive ? std::nullopt : device.draw;
    device.mass = device.mass == Mass{} ? std::nullopt : device.mass;
}

void doubtDraw(DeviceRow& device, RowValues& values) {
    const SheetTable& table = *device.origin.table;
    const int row = device.origin.row;
    if (!device.draw || device.draw == Power{} || device.draw >= watts(40) || table.has(Fact::CatalogId)) {
        return;
    }
    const std::string_view next =
        table.sheet->at(row, table.columns.contains(Fact::Power) ? table.columns.at(Fact::Power) + 1 : 0).text;
    const bool spilt = table.book->separator == ',' && next.size() == 3 && holdsWholeNumber({next}) &&
                       table.firstRow > table.headingRow &&
                       table.sheet->filled(row).back().column > table.sheet->filled(table.firstRow - 1).back().column;
    if ((spilt || device.height >= rackUnits(4)) &&
        values.ask("doubtful-draw",
                   "Row " + std::to_string(row + 1) +
                       (spilt ? " has a cell too many, so a comma may have cut its draw in two."
                              : " gives a tall device a few watts, which may be kilowatts.") +
                       " Is the draw right?",
                   "unknown") == "unknown") {
        device.draw.reset();
        device.mass = spilt ? std::nullopt : device.mass;
    }
}

void shareTotals(DeviceRow& device, double quantity) {
    const auto share = [&](auto& figure, Fact field) {
        if (figure && mentionsWord("sum-of-row", withSpacedWords(device.origin.table->heading(field)))) {
            figure = *figure / quantity;
        }
    };
    share(device.draw, Fact::Power);
    share(device.leastDraw, Fact::LesserPower);
    share(device.mass, Fact::Weight);
}

} // namespace rackwright::inventory
