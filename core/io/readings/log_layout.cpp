#include "core/io/readings/log_layout.h"

#include "core/io/tables/cell_values.h"
#include "core/io/tables/vocabulary.h"
#include "core/model/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

constexpr int rowsSearched = 40;

using Headings = std::vector<std::string>;

bool holdsTime(const Cell& cell) {
    return readMoment(cell, true).has_value();
}

/// The first cell of a column that says anything.
Cell firstIn(const Sheet& sheet, int firstRow, int column) {
    for (int row = firstRow; row < std::min(sheet.rows(), firstRow + rowsSearched); ++row) {
        if (const Cell cell = sheet.at(row, column); !saysUnknown(cell.text)) {
            return cell;
        }
    }
    return {};
}

void addGpuColumns(const Headings& headings, LogLayout& layout) {
    for (const auto& [measure, names] : std::initializer_list<std::pair<Measure, std::vector<std::string_view>>>{
             {Measure::GpuPower, {"powerdraw", "gpupower"}}, {Measure::GpuUse, {"utilizationgpu", "gpuutil"}}}) {
        const auto found = std::ranges::find_if(headings, [&, &starts = names](const std::string& heading) {
            // A spreadsheet's "Power draw" is a rack's; nvidia-smi joins the words with a point.
            const bool telling =
                heading.find('.') != std::string::npos || lowered(heading).find("gpu") != std::string::npos;
            return telling && std::ranges::any_of(
                                  starts, [&](std::string_view start) { return squashed(heading).starts_with(start); });
        });
        if (found != headings.end()) {
            layout.values.push_back({static_cast<int>(found - headings.begin()), measure});
        }
    }
}

/// A heading less its unit and its words for the measure: "A01" from "A01 power (kW)".
std::string partOf(const std::string& heading) {
    static const QRegularExpression separators(R"([\s_()\[\]/,:]+)");
    QStringList words = QString::fromStdString(heading).split(separators, Qt::SkipEmptyParts);
    words.removeIf([](const QString& word) {
        const std::string text = word.toStdString();
        const auto names = [](const Naming& naming) {
            return naming.field == "power" || naming.field == "energy" || naming.field == "inlet";
        };
        const std::string unit = unitSymbol(text);
        return (!unit.empty() && unit != "a" && text != "C" && text != "F") ||
               std::ranges::any_of(namingsOf("readings", text, true), names);
    });
    return words.join(' ').toStdString();
}

/// For a log with a column to each rack or phase, the unit or a word of the heading tells the measure.
void addColumnsByUnit(const Sheet& sheet, const Headings& headings, LogLayout& layout) {
    const auto has = [&](const LogColumn& column) {
        return std::ranges::any_of(layout.values, [&](const LogColumn& other) {
            return other.measure == column.measure && other.part.empty() && other.energy <= column.energy;
        });
    };
    std::vector<LogColumn> parts;
    for (int index = 0; index < std::ssize(headings); ++index) {
        const std::string& heading = headings[static_cast<std::size_t>(index)];
        const std::optional<CellFigure> figure = readFigure(firstIn(sheet, layout.firstRow, index));
        const bool taken = std::ranges::count(layout.values, index, &LogColumn::column) > 0;
        if (!figure || taken || index == layout.time || index == layout.date ||
            mentionsWord("not-a-reading", heading)) {
            continue;
        }
        LogColumn column{index, Measure::Power, false, figure->unit.empty() ? unitOfHeading(heading) : figure->unit,
                         partOf(heading)};
        column.energy = column.unit.ends_with("wh");
        if (mentionsWord("temperature", heading) || heading.find("°") != std::string::npos || figure->unit == "c" ||
            figure->unit == "f") {
            column.measure = Measure::Inlet;
        } else if (!column.energy && !column.unit.ends_with('w') &&
                   (!column.unit.empty() || layout.subject || !looksLikeRackName(heading))) {
            continue;
        }
        if (!has(column) && !column.part.empty()) {
            parts.push_back(column);
        }
    }
    layout.values.insert(layout.values.end(), parts.begin(), parts.end());
}

/// A PDU's "Load" may be a current or a share of its rating, which would pass for a very small power.
bool holdsOtherThanPower(const std::string& heading, const Cell& first) {
    const std::string own = readFigure(first).value_or(CellFigure{}).unit;
    const std::string unit = own.empty() ? unitOfHeading(heading) : own;
    return unit == "a" || unit == "v" || unit == "%" || (unit.empty() && heading.find('%') != std::string::npos);
}

void addMeterColumns(const Sheet& sheet, const Headings& headings, const std::map<std::string, int>& columns,
                     LogLayout& layout) {
    for (const std::string field : {"power", "energy", "inlet"}) {
        const auto found = columns.find(field);
        const std::string heading = found == columns.end() ? "" : headings[static_cast<std::size_t>(found->second)];
        const bool ofPart =
            hasDigit(heading) || (field != "inlet" && !partOf(heading).empty() && mentionsWord("feed", heading));
        if (!heading.empty() && !ofPart && !mentionsWord("not-a-reading", heading) &&
            (field == "inlet" || !holdsOtherThanPower(heading, firstIn(sheet, layout.firstRow, found->second)))) {
            const std::string unit = unitOfHeading(heading);
            layout.values.push_back({found->second, field == "inlet" ? Measure::Inlet : Measure::Power,
                                     field == "energy" || unit.ends_with("wh"), unit});
        }
    }
    addColumnsByUnit(sheet, headings, layout);
    // Power as it was read shows the peaks that a counter hides.
    if (std::ranges::any_of(layout.values, [](const LogColumn& column) {
            return column.measure == Measure::Power && !column.energy;
        })) {
        std::erase_if(layout.values, [](const LogColumn& column) { return column.energy; });
    }
}

std::optional<LogLayout> layoutHeadedAt(const Sheet& sheet, int row) {
    Headings headings(static_cast<std::size_t>(sheet.columns()));
    for (const Cell& cell : sheet.filled(row)) {
        headings[static_cast<std::size_t>(cell.column)] = cell.text;
    }
    const std::map<std::string, int> columns = guessColumns("readings", headings);
    const auto find = [&](const char* field) {
        return columns.contains(field) ? std::optional(columns.at(field)) : std::nullopt;
    };
    LogLayout layout{row + 1,        find("time"),    find("date"), find("subject"),
                     find("device"), find("channel"), find("gpu")};
    addGpuColumns(headings, layout);
    if (!layout.values.empty()) {
        // To nvidia-smi, "name" is the GPU's model.
        const bool named = layout.subject && squashed(headings[static_cast<std::size_t>(*layout.subject)]) != "name";
        layout.subject = named ? layout.subject : std::nullopt;
        return layout;
    }
    // With no column of racks, a PDU or a sensor is itself what is measured.
    if (!layout.subject && !layout.device && layout.channel &&
        std::ranges::count(namingsOf("readings", headings[static_cast<std::size_t>(*layout.channel)]), "subject",
                           &Naming::field) > 0) {
        std::swap(layout.subject, layout.channel);
    }
    if (!layout.time) {
        layout.time = layout.date || !holdsTime(sheet.at(row + 1, 0)) ? std::exchange(layout.date, std::nullopt) : 0;
    }
    if (layout.time && sheet.filled(row).size() > 1 && !holdsTime(sheet.at(row, *layout.time))) {
        addMeterColumns(sheet, headings, columns, layout);
    }
    return layout.values.empty() ? std::nullopt : std::optional(layout);
}

/// A limit stays the same, and a draw does not.
int varietyOf(const Sheet& sheet, int column) {
    std::set<std::string_view> values;
    for (int row = 0; row < std::min(sheet.rows(), 500); ++row) {
        values.insert(sheet.at(row, column).text);
    }
    return static_cast<int>(values.size());
}

/// nvidia-smi with no header: the units in its cells tell the columns.
std::optional<LogLayout> layoutByCells(const Sheet& sheet, int row) {
    LogLayout layout{row};
    std::optional<int> power;
    std::optional<int> use;
    for (int column = 0; column < sheet.columns(); ++column) {
        const Cell cell = firstIn(sheet, row, column);
        const std::optional<CellFigure> figure = readFigure(cell);
        const bool index = figure && cell.text == "0" && sheet.at(row + 1, column).text == "1";
        if (!layout.time && cell.text.find(':') != std::string_view::npos && holdsTime(cell)) {
            layout.time = column;
        } else if (!layout.gpu && (index || cell.text.starts_with("GPU-") || cell.text.starts_with("00000000:"))) {
            layout.gpu = column;
        } else if (figure && figure->unit == "w" && (!power || varietyOf(sheet, column) > varietyOf(sheet, *power))) {
            power = column;
        } else if (figure && figure->unit == "%" && !use) {
            use = column;
        }
    }
    for (const auto& [column, measure] : {std::pair(power, Measure::GpuPower), {use, Measure::GpuUse}}) {
        if (column) {
            layout.values.push_back({*column, measure});
            layout.notes.push_back("It has no header, so column " + columnLetters(*column) + " is taken to be " +
                                   std::string(labelOf(measure)));
        }
    }
    return layout.values.empty() || (!layout.time && !(power && use)) ? std::nullopt : std::optional(layout);
}

} // namespace

std::optional<LogLayout> findLogLayout(const Sheet& sheet) {
    std::optional<int> firstFilled;
    for (int row = 0; row < std::min(sheet.rows(), rowsSearched); ++row) {
        if (std::optional<LogLayout> layout = layoutHeadedAt(sheet, row)) {
            return layout;
        }
        firstFilled = firstFilled || sheet.filled(row).size() < 2 ? firstFilled : row;
    }
    return firstFilled ? layoutByCells(sheet, *firstFilled) : std::nullopt;
}

} // namespace rackwright
