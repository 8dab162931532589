#include "core/import/inventory/column_questions.h"

#include "core/base/text.h"
#include "core/import/inventory/column_values.h"
#include "core/import/inventory/power_columns.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

void askAboutUnused(SheetTable& table, int column, Fact field, const std::string& looksLike, Asker& asker) {
    const std::string key(keyOf(field));
    if (asker.ask({"column-" + lowered(columnLetters(column)),
                   table.book->name,
                   table.titleOf(column) + " looks like " + looksLike + ". Should it be read?",
                   {{"unused", "It is not used"}, {key, "Read it as " + inQuotes(labelOf(field))}},
                   "unused"}) == key) {
        table.columns[field] = column;
    }
}

/// "Total no. of devices" can count nothing but the row's own equipment.
bool onlyCounts(std::string_view heading) {
    return std::ranges::all_of(wordsOf(heading), [](const std::string& word) {
        const std::string one = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
        return isWord("counting", word) || isWord("total", word) || (isWord("filler", word) && word != "u") ||
               mayName(one, Fact::Name) || one == "unit";
    });
}

void reviewUnusedOfDevices(SheetTable& table, int column, Asker& asker) {
    const std::string heading = withSpacedWords(table.headingAt(column));
    const bool ofPart = std::ranges::any_of(wordsOf(heading), [](const std::string& word) {
        return isWord("of-a-part", word) && !isWord("counting", word) && !isWord("total", word);
    });
    const auto spelt = [](const Cell& cell) {
        return namesUnits(cell) && hasDigit(cell.text) && !isDigit(cell.text.front());
    };
    if (looksLikePower(table, column)) {
        if (!table.has(Fact::Power)) {
            askAboutUnused(table, column, Fact::Power, "power, but may be a rating and not a draw", asker);
        }
    } else if (!table.has(Fact::Quantity) && !ofPart && mentionsWord("counting", heading) &&
               mostly(table, column, holdsWholeNumber)) {
        askAboutUnused(table, column, Fact::Quantity, "a count", asker);
    } else if (!table.has(Fact::Position) && !table.has(Fact::Top) && !ofPart && mostly(table, column, namesUnits) &&
               (mentionsWord("placing", heading) || mostly(table, column, spelt))) {
        askAboutUnused(table, column, Fact::Position, "a position", asker);
    }
}

/// Under "U", a few small numbers that do not overlap may as well be heights.
void askWhetherHeights(SheetTable& table, Asker& asker) {
    constexpr double usualTallest = 4;
    const std::vector<Cell> cells = firstCellsOf(table, table.columns.at(Fact::Position));
    const auto small = [](const Cell& cell) {
        return holdsWholeNumber(cell) && readFigure(cell).value_or(CellFigure{}).value <= usualTallest;
    };
    if (cells.size() > 2 && std::ranges::all_of(cells, small) && !allDiffer(table, table.columns.at(Fact::Position)) &&
        asker.ask({"small-units",
                   table.book->name,
                   table.titleOf(table.columns.at(Fact::Position)) +
                       " holds only small numbers. Are they positions or heights?",
                   {{"position", "They are positions"}, {"height", "They are heights"}},
                   "position"}) == "height") {
        table.columns[Fact::Height] = table.columns.extract(Fact::Position).mapped();
    }
}

void askToConfirmColumns(const SheetTable& table, Asker& asker) {
    std::map<int, Fact> inOrder;
    for (const auto& [field, column] : table.columns) {
        inOrder[column] = field;
    }
    std::vector<std::string> parts;
    parts.reserve(inOrder.size());
    for (const auto& [column, field] : inOrder) {
        parts.push_back(columnLetters(column) + " as " + inQuotes(labelOf(field)));
    }
    asker.ask({"columns",
               table.book->name,
               "There are no headings, so the cells alone suggest column " + listed(parts) + ". Is that right?",
               {{"right", "The columns are read so"}},
               "right"});
}

} // namespace

void adoptCount(SheetTable& table) {
    for (int column = table.firstColumn; column < table.endColumn && !table.has(Fact::Quantity); ++column) {
        const std::string heading = withSpacedWords(table.headingAt(column));
        if (table.source == nullptr && !table.told.contains(Fact::Quantity) && !table.reads(column) &&
            (mentionsWord("counting", heading) || (heading.ends_with('s') && !isWord("filler", heading))) &&
            onlyCounts(heading) && mostly(table, column, holdsWholeNumber)) {
            table.columns[Fact::Quantity] = column;
        }
    }
}

void askAboutColumns(SheetTable& table, Asker& asker) {
    const bool ofDevices = table.kind == TableKind::Devices;
    for (int column = table.firstColumn; column < table.endColumn && table.told.size() < namesOf<Fact>.size();
         ++column) {
        if (table.reads(column) || table.sheet->hiddenColumns.contains(column) ||
            (table.source != nullptr && table.source->fieldOf(table.headingAt(column)) != nullptr)) {
            continue;
        }
        if (ofDevices) {
            reviewUnusedOfDevices(table, column, asker);
        } else if (table.kind == TableKind::Racks && !table.has(Fact::RackCooling) && looksLikePower(table, column) &&
                   mentionsWord("a-limit", table.headingAt(column))) {
            askAboutUnused(table, column, Fact::RackCooling,
                           "a limit on each rack's load, which would be checked as its air cooling", asker);
        }
    }
    if (table.byValues && table.told.empty()) {
        askToConfirmColumns(table, asker);
    } else if (ofDevices && table.has(Fact::Position) && !table.has(Fact::Height) &&
               !table.told.contains(Fact::Position) && mayName(table.heading(Fact::Position), Fact::Height)) {
        askWhetherHeights(table, asker);
    }
}

} // namespace rackwright::inventory
