#include "core/import/inventory/weighing.h"

#include "core/import/inventory/column_values.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

constexpr int rowsWeighed = 600;
/// Few devices are taller, and few racks lower.
constexpr double tallestDevice = 16;
constexpr double lowestRack = 6;

std::optional<double> figureAt(const SheetTable& table, int row, Fact field) {
    const std::optional<CellFigure> figure = readFigure(table.cell(row, field));
    return figure && (figure->unit.empty() || figure->unit == "u") ? std::optional(figure->value) : std::nullopt;
}

int strayRacksIn(const SheetTable& table) {
    if (!table.has(Fact::Rack) || !allDiffer(table, table.columns.at(Fact::Rack))) {
        return 0;
    }
    const std::string& title = table.sheet->name;
    const bool ofOneRack =
        looksLikeRackName(title) && !isWord("plain-sheet", title.substr(0, title.find_first_of("0123456789")));
    return static_cast<int>(
        std::ranges::count_if(firstCellsOf(table, table.columns.at(Fact::Rack)), [&](const Cell& cell) {
            return (ofOneRack || mentionsWord("rack", title)) && hasDigit(title) &&
                   !squashed(title).ends_with(squashed(cell.text));
        }));
}

std::vector<Columns> otherReadingsOf(const SheetTable& table) {
    std::vector<Columns> readings;
    const auto moved = [](Columns columns, Fact from, Fact to) {
        columns[to] = columns.extract(from).mapped();
        return columns;
    };
    const auto has = [&](Fact field) { return table.has(field); };
    const bool positionIsLoose = has(Fact::Position) && mayName(table.heading(Fact::Position), Fact::Height);
    if (positionIsLoose && !has(Fact::Height)) {
        readings.push_back(moved(table.columns, Fact::Position, Fact::Height));
    } else if (positionIsLoose && mayName(table.heading(Fact::Height), Fact::Position)) {
        Columns& swapped = readings.emplace_back(table.columns);
        std::swap(swapped[Fact::Position], swapped[Fact::Height]);
    }
    if (has(Fact::RackHeight) && !has(Fact::Height)) {
        readings.push_back(moved(table.columns, Fact::RackHeight, Fact::Height));
    }
    if (has(Fact::Rack) && mostly(table, table.columns.at(Fact::Rack), namesUnits)) {
        if (!has(Fact::Position) || (positionIsLoose && !has(Fact::Height))) {
            readings.push_back(
                moved(has(Fact::Position) ? readings.front() : table.columns, Fact::Rack, Fact::Position));
        }
    } else if (has(Fact::Rack) && !has(Fact::Name)) {
        readings.push_back(moved(table.columns, Fact::Rack, Fact::Name));
    }
    return readings;
}

} // namespace

int contradictionsIn(const SheetTable& table) {
    int count = strayRacksIn(table);
    std::map<std::pair<std::string, int>, std::string_view> taken;
    std::map<std::string, double> rackHeights;
    for (int row = table.firstRow; row < std::min(table.endRow, table.firstRow + rowsWeighed); ++row) {
        std::string rack;
        for (const Fact field : {Fact::Site, Fact::Room, Fact::Row, Fact::Rack}) {
            rack.append(table.text(row, field)).append("/");
        }
        if (const std::optional<double> units = figureAt(table, row, Fact::RackHeight)) {
            count += *units < lowestRack || rackHeights.try_emplace(rack, *units).first->second != *units ? 1 : 0;
        }
        const double height = figureAt(table, row, Fact::Height).value_or(1);
        count += height > tallestDevice || (table.has(Fact::Height) &&
                                            readUnitRange(table.text(row, Fact::Height)).value_or(UnitRange{}).spans)
                     ? 1
                     : 0;
        const std::optional<UnitRange> units = readUnitRange(table.text(row, Fact::Position));
        if (!units || units->lowest == 0 || (table.has(Fact::Rack) && table.text(row, Fact::Rack).empty())) {
            continue;
        }
        for (const Fact field : {Fact::Face, Fact::Rear, Fact::Half, Fact::Parent}) {
            rack.append(table.text(row, field));
        }
        const std::string_view name = table.text(row, Fact::Name);
        bool overlaps = false;
        for (int above = 0; above < std::min(height, tallestDevice); ++above) {
            const auto [holder, isNew] = taken.try_emplace({rack, static_cast<int>(units->lowest) + above}, name);
            overlaps = overlaps || (!isNew && (name.empty() || holder->second != name));
        }
        count += overlaps ? 1 : 0;
    }
    return count;
}

void weighReadings(const std::vector<SheetTable*>& tables) {
    std::map<std::pair<std::string, Columns>, std::vector<SheetTable*>> alike;
    for (SheetTable* table : tables) {
        if (table->kind == TableKind::Devices && table->source == nullptr && !table->byValues) {
            alike[{table->signature(), table->columns}].push_back(table);
        }
    }
    for (const auto& [key, group] : alike) {
        const auto scoreOf = [&, &members = group](const Columns& columns) {
            int score = 0;
            for (SheetTable* table : members) {
                table->columns = columns;
                score += contradictionsIn(*table);
            }
            return score;
        };
        const std::vector<Columns> others = otherReadingsOf(*group.front());
        Columns best = key.second;
        // One slip does not outweigh the headings.
        int toBeat = others.empty() ? 0 : scoreOf(best) / 2;
        for (const Columns& other : toBeat > 0 ? others : std::vector<Columns>()) {
            if (const int score = scoreOf(other); score < toBeat) {
                std::tie(best, toBeat) = std::pair(other, score);
            }
        }
        std::ranges::for_each(group, [&](SheetTable* table) { table->columns = best; });
    }
}

} // namespace rackwright::inventory
