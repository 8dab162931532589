#include "core/export/files/table_grids.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace rackwright::exports {
namespace {

struct Reading {
    double value = 0;
    std::string unit;
};

/// "1,200 kg", "750 W" as 0.75 kW, "$2.9M", "28%". A code such as "007", or one too long to be exact, is no figure.
std::optional<Reading> readingOf(const std::string& text) {
    static const QRegularExpression figure(
        R"(^([-−+]?)(\p{Sc}?)(0|[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,8})(\.\d{1,9})?([kMB%U]?| [^\s\d]{1,8})$)");
    const QRegularExpressionMatch match = figure.match(QString::fromStdString(text));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    static const std::map<QString, Reading> scaled{{"k", {1e3}},         {"M", {1e6}},         {"B", {1e9}},
                                                   {" W", {1e-3, "kW"}}, {" MW", {1e3, "kW"}}, {" week", {1, "weeks"}},
                                                   {" day", {1, "days"}}};
    const QString suffix = match.captured(5);
    Reading reading = scaled.contains(suffix) ? scaled.at(suffix) : Reading{1, suffix.trimmed().toStdString()};
    const bool negative = match.capturedLength(1) > 0 && match.captured(1) != "+";
    reading.value *= (negative ? -1 : 1) * (match.captured(3).remove(',') + match.captured(4)).toDouble();
    reading.unit.insert(0, match.captured(2).toStdString());
    return reading;
}

/// The unit of at least half of the cells that hold a digit. None where the column is words or names.
std::optional<std::string> unitOf(const std::vector<std::string>& texts) {
    std::map<std::string, int> counts;
    int withDigits = 0;
    for (const std::string& text : texts) {
        withDigits += text.find_first_of("0123456789") != std::string::npos ? 1 : 0;
        if (const std::optional<Reading> reading = readingOf(text)) {
            ++counts[reading->unit];
        }
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    return most != counts.end() && 2 * most->second >= withDigits ? std::optional(most->first) : std::nullopt;
}

void addColumn(Grid& grid, const std::string& title, const std::vector<std::string>& texts) {
    if (title.empty() && std::ranges::all_of(texts, &std::string::empty)) {
        return;
    }
    const std::optional<std::string> unit = unitOf(texts);
    grid.headings.push_back(title + (unit && !unit->empty() ? " (" + *unit + ")" : ""));
    for (std::size_t row = 0; row < texts.size(); ++row) {
        const std::optional<Reading> reading = readingOf(texts[row]);
        grid.rows[row].push_back(reading && reading->unit == unit ? Value(reading->value) : text(texts[row]));
    }
}

Grid gridOf(const Table& table, std::string name) {
    Grid grid{std::move(name), {}, std::vector<std::vector<Value>>(table.rows.size())};
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::vector<std::string> texts;
        std::vector<std::string> notes;
        for (const TableRow& row : table.rows) {
            const TableCell cell = column < row.size() ? row[column] : TableCell{};
            texts.push_back(cell.text.empty() ? cell.note : cell.text);
            notes.push_back(cell.text.empty() ? "" : cell.note);
        }
        const std::string& title = table.columns[column].title;
        addColumn(grid, title, texts);
        if (!std::ranges::all_of(notes, &std::string::empty)) {
            addColumn(grid, title.empty() ? "Note" : title + ": note", notes);
        }
    }
    return grid;
}

} // namespace

std::vector<Grid> gridsOf(const std::vector<Block>& blocks) {
    std::vector<Grid> grids;
    for (const Block& block : blocks) {
        if (const auto* table = std::get_if<Table>(&block); table != nullptr && !table->rows.empty()) {
            grids.push_back(gridOf(*table, "Table " + std::to_string(grids.size() + 1)));
        }
    }
    std::erase_if(grids, [](const Grid& grid) { return grid.headings.empty(); });
    return grids;
}

} // namespace rackwright::exports
