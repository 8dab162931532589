#include "core/import/inventory/column_guess.h"

#include "core/import/inventory/column_values.h"
#include "core/sheets/cell_values.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>

namespace rackwright::inventory {
namespace {

/// "U3", "11-12", or more than nearly any device is tall.
bool looksLikePosition(const Cell& cell) {
    constexpr double tallest = 12;
    const std::optional<UnitRange> units = readUnitRange(cell.text);
    return units && (units->spans || units->lowest > tallest || !hasDigit(cell.text.substr(0, 1)));
}

/// "2U", where a position would be "U2".
bool looksLikeHeight(const Cell& cell) {
    return namesUnits(cell) && !looksLikePosition(cell) && readFigure(cell).value_or(CellFigure{}).unit == "u";
}

bool contradicts(const SheetTable& table, Fact field, int column) {
    const std::string& heading = table.headings.at(static_cast<std::size_t>(column));
    // "Devices" and "Racks" over numbers are counts, not slips of the pen.
    if ((field == Fact::Name || field == Fact::Rack) && squashed(heading).ends_with('s') &&
        namingsOf("inventory", heading, true).empty()) {
        const std::vector<Cell> cells = firstCellsOf(table, column);
        return !cells.empty() && std::ranges::all_of(cells, holdsFigure);
    }
    if (isOneOf(field, {Fact::OutletA, Fact::OutletB, Fact::FeedA, Fact::FeedB})) {
        // Plain "Feed" and "Circuit" are one slip away from these.
        return namingsOf("inventory", heading, true).empty() && !mentionsWord("feed-letter", heading);
    }
    if (field == Fact::Half) {
        return !mostly(table, column,
                       [](const Cell& cell) { return isWord("left", cell.text) || isWord("right", cell.text); });
    }
    const bool figures = field == Fact::Power || field == Fact::Weight || field == Fact::Quantity;
    if (!figures && field != Fact::Position && field != Fact::Top) {
        return false;
    }
    if (const std::string unit = unitOfColumn(table, column); unit == "%" || (field == Fact::Power && unit == "a")) {
        return true;
    }
    // A slip in a short list is reported by its row, and does not cost the column.
    const std::vector<Cell> cells = firstCellsOf(table, column);
    return cells.size() > 1 && std::ranges::none_of(cells, [&](const Cell& cell) {
               return figures ? hasDigit(cell.text) && (field != Fact::Power || !cell.text.starts_with("PDU"))
                              : namesUnits(cell) || readFigure(cell);
           });
}

/// "Location" is a room, a rack or a unit, and "Units" a height or a place: the cells tell which.
void settleLooseHeadings(const SheetTable& table, Columns& columns) {
    const auto reassign = [&](Fact from, Fact to, const auto& test) {
        const auto found = columns.find(from);
        if (found != columns.end() && !columns.contains(to) &&
            mayName(table.headings.at(static_cast<std::size_t>(found->second)), to) &&
            mostly(table, found->second, test)) {
            columns[to] = columns.extract(found).mapped();
        }
    };
    reassign(Fact::Room, Fact::Position,
             [](const Cell& cell) { return namesUnits(cell) && !splitRackAndUnits(cell.text); });
    reassign(Fact::Height, Fact::Position, looksLikePosition);
    reassign(Fact::Position, Fact::Height, looksLikeHeight);
    const auto rackLike = [&](const Cell& cell) {
        return splitRackAndUnits(cell.text) || (columns.contains(Fact::Position) && hasDigit(cell.text));
    };
    reassign(Fact::Room, Fact::Rack, rackLike);
    reassign(Fact::Site, Fact::Rack, rackLike);
}

/// For a figure that no heading names outright, one that has its word among others: "Operating power".
void addLooseColumns(const SheetTable& table, Columns& columns) {
    const auto adopt = [&](Fact field, const auto& test) {
        const auto names = [&](const std::string& word) {
            return std::ranges::any_of(namingsOf("inventory", word, true), [&](const Naming& naming) {
                return naming.field == keyOf(field) && naming.score >= likelyScore && !isWord("loose-not-alone", word);
            });
        };
        for (int column = table.firstColumn; column < table.endColumn && !columns.contains(field); ++column) {
            const std::string& heading = table.headings.at(static_cast<std::size_t>(column));
            if (std::ranges::count(columns, column, &Columns::value_type::second) == 0 &&
                std::ranges::any_of(wordsOf(heading), names) && !mentionsWord("not-a-draw", heading) &&
                !mentionsWord("of-a-part", heading) && !contradicts(table, field, column) &&
                mostly(table, column, test)) {
                columns[field] = column;
            }
        }
    };

    if (columns.contains(Fact::Name) || columns.contains(Fact::Model)) {
        adopt(Fact::Power, holdsFigure);
        adopt(Fact::Weight, holdsFigure);
        adopt(Fact::Height, [&](const Cell& cell) { return holdsFigure(cell) && !looksLikePosition(cell); });
        if (!columns.contains(Fact::Top)) {
            adopt(Fact::Position, namesUnits);
        }
    }
}

/// A column of "Server" and "Switch" gives roles, and one of a database's numbers gives way to the names beside it.
void preferTellingColumns(const SheetTable& table, Columns& columns) {
    const auto replace = [&](Fact field, const auto& suits) {
        for (int column = table.firstColumn; column < table.endColumn; ++column) {
            if (std::ranges::count(columns, column, &Columns::value_type::second) == 0 &&
                mayName(table.headingAt(column), field) && suits(column)) {
                columns[field] = column;
                return;
            }
        }
    };
    const auto isKind = [](const Cell& cell) { return isWord("equipment-kind", cell.text); };
    if (const auto model = columns.find(Fact::Model); model != columns.end() &&
                                                      mayName(table.headingAt(model->second), Fact::Role) &&
                                                      mostly(table, model->second, isKind)) {
        const int kinds = columns.extract(model).mapped();
        columns.try_emplace(Fact::Role, kinds);
        replace(Fact::Model, [&](int column) { return column != kinds; });
    }
    for (const Fact field : {Fact::Rack, Fact::Model, Fact::Manufacturer, Fact::Room, Fact::Site, Fact::Role}) {
        if (const auto key = columns.find(field);
            key != columns.end() && mostly(table, key->second, holdsWholeNumber)) {
            const std::string stem = wordsOf(table.headingAt(key->second)).at(0);
            replace(field, [&](int column) {
                return squashed(table.headingAt(column)).starts_with(stem) && !mostly(table, column, holdsWholeNumber);
            });
        }
    }
}

/// A column of "W" and "kW" gives each row's unit, whatever its heading.
void addUnitColumns(const SheetTable& table, Columns& columns) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        for (const auto& [field, one, other] :
             {std::tuple(Fact::PowerUnit, "w", "kw"), {Fact::WeightUnit, "kg", "lb"}}) {
            const auto isUnitOf = [units = std::pair(one, other)](const Cell& cell) {
                const std::string unit = cell.text.size() < 10 ? unitSymbol(cell.text) : "";
                return unit == units.first || unit == units.second;
            };
            if (!columns.contains(field) && mostly(table, column, isUnitOf)) {
                std::erase_if(columns, [&](const auto& entry) { return entry.second == column; });
                columns[field] = column;
            }
        }
    }
}

/// The headings to go by: not those that the source explains, nor hidden ones that a visible one repeats.
std::vector<std::string> headingsToGuess(const SheetTable& table) {
    std::vector<std::string> headings = table.headings;
    std::vector<std::string> visible = headings;
    for (const int column : table.sheet->hiddenColumns) {
        if (column < std::ssize(visible)) {
            visible[static_cast<std::size_t>(column)].clear();
        }
    }
    const auto shown = visible == headings ? std::map<std::string, int>() : guessColumns("inventory", visible);
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const auto isShown = [&](const Naming& naming) { return shown.contains(naming.field); };
        if ((table.source != nullptr && table.source->fieldOf(headings[column]) != nullptr) ||
            (visible[column].empty() && std::ranges::any_of(namingsOf("inventory", headings[column]), isShown))) {
            headings[column].clear();
        }
    }
    return headings;
}

void addColumnsOfSource(const SheetTable& table, Columns& columns) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        const std::string* key = table.source->fieldOf(table.headingAt(column));
        if (const std::optional<Fact> field = key != nullptr ? fromKey<Fact>(*key) : std::nullopt) {
            columns[*field] = column;
        }
    }
}

} // namespace

std::optional<int> columnOfFace(const SheetTable& table, Face face) {
    const auto headed = [&](std::string_view list) {
        return std::ranges::find_if(
            table.headings, [&](const std::string& heading) { return heading.size() > 1 && isWord(list, heading); });
    };
    if (headed("front") == table.headings.end() || headed("rear") == table.headings.end()) {
        return std::nullopt;
    }
    return static_cast<int>(headed(keyOf(face)) - table.headings.begin());
}

Columns guessFields(const SheetTable& table) {
    std::vector<std::string> headings = headingsToGuess(table);
    Columns columns;
    for (bool settled = false; !settled;) {
        settled = true;
        columns.clear();
        for (const auto& [key, column] : guessColumns("inventory", headings)) {
            const Fact field = fromKey<Fact>(key).value();
            if (contradicts(table, field, column)) {
                headings.at(static_cast<std::size_t>(column)).clear();
                settled = false;
            }
            columns[field] = column;
        }
    }
    if (table.source != nullptr) {
        addColumnsOfSource(table, columns);
        return columns;
    }
    settleLooseHeadings(table, columns);
    preferTellingColumns(table, columns);
    if (columns.contains(Fact::Power) || columns.contains(Fact::Weight)) {
        addUnitColumns(table, columns);
    }

    if (const std::optional<int> front = columnOfFace(table, Face::Front); front && columns.contains(Fact::Position)) {
        columns.try_emplace(Fact::Name, *front);
    }
    addLooseColumns(table, columns);
    return columns;
}

} // namespace rackwright::inventory
