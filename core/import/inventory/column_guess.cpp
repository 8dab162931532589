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

bool contradicts(const Table& table, Field field, int column) {
    const std::string& heading = table.headings.at(static_cast<std::size_t>(column));
    // "Devices" and "Racks" over numbers are counts, not slips of the pen.
    if ((field == Field::Name || field == Field::Rack) && squashed(heading).ends_with('s') &&
        namingsOf("inventory", heading, true).empty()) {
        const std::vector<Cell> cells = firstCellsOf(table, column);
        return !cells.empty() && std::ranges::all_of(cells, holdsFigure);
    }
    if (field >= Field::OutletA && field <= Field::FeedB) {
        // Plain "Feed" and "Circuit" are one slip away from these.
        return namingsOf("inventory", heading, true).empty() && !mentionsWord("feed-letter", heading);
    }
    if (field == Field::Half) {
        return !mostly(table, column,
                       [](const Cell& cell) { return isWord("left", cell.text) || isWord("right", cell.text); });
    }
    const bool figures = field == Field::Power || field == Field::Weight || field == Field::Quantity;
    if (!figures && field != Field::Position && field != Field::Top) {
        return false;
    }
    if (const std::string unit = unitOfColumn(table, column); unit == "%" || (field == Field::Power && unit == "a")) {
        return true;
    }
    // A slip in a short list is reported by its row, and does not cost the column.
    const std::vector<Cell> cells = firstCellsOf(table, column);
    return cells.size() > 1 && std::ranges::none_of(cells, [&](const Cell& cell) {
               return figures ? hasDigit(cell.text) && (field != Field::Power || !cell.text.starts_with("PDU"))
                              : namesUnits(cell) || readFigure(cell);
           });
}

/// "Location" is a room, a rack or a unit, and "Units" a height or a place: the cells tell which.
void settleLooseHeadings(const Table& table, Columns& columns) {
    const auto reassign = [&](Field from, Field to, const auto& test) {
        const auto found = columns.find(from);
        if (found != columns.end() && !columns.contains(to) &&
            mayName(table.headings.at(static_cast<std::size_t>(found->second)), to) &&
            mostly(table, found->second, test)) {
            columns[to] = columns.extract(found).mapped();
        }
    };
    reassign(Field::Room, Field::Position,
             [](const Cell& cell) { return namesUnits(cell) && !splitRackAndUnits(cell.text); });
    reassign(Field::Height, Field::Position, looksLikePosition);
    reassign(Field::Position, Field::Height, looksLikeHeight);
    const auto rackLike = [&](const Cell& cell) {
        return splitRackAndUnits(cell.text) || (columns.contains(Field::Position) && hasDigit(cell.text));
    };
    reassign(Field::Room, Field::Rack, rackLike);
    reassign(Field::Site, Field::Rack, rackLike);
}

/// For a figure that no heading names outright, one that has its word among others: "Operating power".
void addLooseColumns(const Table& table, Columns& columns) {
    const auto adopt = [&](Field field, const auto& test) {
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

    if (columns.contains(Field::Name) || columns.contains(Field::Model)) {
        adopt(Field::Power, holdsFigure);
        adopt(Field::Weight, holdsFigure);
        adopt(Field::Height, [&](const Cell& cell) { return holdsFigure(cell) && !looksLikePosition(cell); });
        if (!columns.contains(Field::Top)) {
            adopt(Field::Position, namesUnits);
        }
    }
}

/// A column of "Server" and "Switch" gives roles, and one of a database's numbers gives way to the names beside it.
void preferTellingColumns(const Table& table, Columns& columns) {
    const auto replace = [&](Field field, const auto& suits) {
        for (int column = table.firstColumn; column < table.endColumn; ++column) {
            if (std::ranges::count(columns, column, &Columns::value_type::second) == 0 &&
                mayName(table.headingAt(column), field) && suits(column)) {
                columns[field] = column;
                return;
            }
        }
    };
    const auto isKind = [](const Cell& cell) { return isWord("equipment-kind", cell.text); };
    if (const auto model = columns.find(Field::Model); model != columns.end() &&
                                                       mayName(table.headingAt(model->second), Field::Role) &&
                                                       mostly(table, model->second, isKind)) {
        const int kinds = columns.extract(model).mapped();
        columns.try_emplace(Field::Role, kinds);
        replace(Field::Model, [&](int column) { return column != kinds; });
    }
    for (const Field field : {Field::Rack, Field::Model, Field::Manufacturer, Field::Room, Field::Site, Field::Role}) {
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
void addUnitColumns(const Table& table, Columns& columns) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        for (const auto& [field, one, other] :
             {std::tuple(Field::PowerUnit, "w", "kw"), {Field::WeightUnit, "kg", "lb"}}) {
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
std::vector<std::string> headingsToGuess(const Table& table) {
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

void addColumnsOfSource(const Table& table, Columns& columns) {
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        const std::string* key = table.source->fieldOf(table.headingAt(column));
        if (const std::optional<Field> field = key != nullptr ? fromKey<Field>(*key) : std::nullopt) {
            columns[*field] = column;
        }
    }
}

} // namespace

std::optional<int> columnOfFace(const Table& table, Face face) {
    const auto headed = [&](std::string_view list) {
        return std::ranges::find_if(
            table.headings, [&](const std::string& heading) { return heading.size() > 1 && isWord(list, heading); });
    };
    if (headed("front") == table.headings.end() || headed("rear") == table.headings.end()) {
        return std::nullopt;
    }
    return static_cast<int>(headed(keyOf(face)) - table.headings.begin());
}

Columns guessFields(const Table& table) {
    std::vector<std::string> headings = headingsToGuess(table);
    Columns columns;
    for (bool settled = false; !settled;) {
        settled = true;
        columns.clear();
        for (const auto& [key, column] : guessColumns("inventory", headings)) {
            const Field field = fromKey<Field>(key).value();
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
    if (columns.contains(Field::Power) || columns.contains(Field::Weight)) {
        addUnitColumns(table, columns);
    }

    if (const std::optional<int> front = columnOfFace(table, Face::Front); front && columns.contains(Field::Position)) {
        columns.try_emplace(Field::Name, *front);
    }
    addLooseColumns(table, columns);
    return columns;
}

} // namespace rackwright::inventory
