#include "core/import/readings/log_layout.h"

#include "core/base/text.h"
#include "core/import/readings/log_subjects.h"
#include "core/sheets/cell_values.h"
#include "core/sheets/vocabulary.h"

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

/// The first figure of a column. A row of units below the headings gives its unit.
std::optional<CellFigure> firstFigureIn(const Sheet& sheet, int firstRow, int column) {
    for (int row = firstRow; row < std::min(sheet.rows(), firstRow + rowsSearched); ++row) {
        if (std::optional<CellFigure> figure = readFigure(sheet.at(row, column))) {
            figure->unit = figure->unit.empty() ? unitSymbol(sheet.at(firstRow, column).text) : figure->unit;
            return figure;
        }
    }
    return std::nullopt;
}

/// A heading less its unit and its words for the measure: "A01" from "A01 max power (kW)".
std::string partOf(const std::string& heading) {
    static const QRegularExpression separators(R"([\s_()\[\]/,:]+|\.(?=[A-Za-z%]))");
    QStringList words = QString::fromStdString(heading).split(separators, Qt::SkipEmptyParts);
    const bool ofHeat = mentionsWord("temperature", heading);
    words.removeIf([&](const QString& word) {
        const std::string text = word.toStdString();
        const auto names = [](const Naming& naming) {
            return naming.field == "power" || naming.field == "energy" || naming.field == "inlet";
        };
        const std::string unit = unitSymbol(text);
        return (!unit.empty() && unit != "a" && (ofHeat || (text != "C" && text != "F"))) ||
               isWord("statistic", text) || (ofHeat && isWord("inlet-place", text)) ||
               std::ranges::any_of(namingsOf("readings", text, true), names);
    });
    return words.join(' ').toStdString();
}

/// A limit stays the same for each rack, and a draw does not.
bool varies(const Sheet& sheet, const LogLayout& layout, int column) {
    std::map<std::string, std::string_view> first;
    for (int row = layout.firstRow; row < std::min(sheet.rows(), layout.firstRow + 5000); ++row) {
        std::string subject;
        for (const std::optional<int>& name : {layout.subject, layout.device, layout.channel, layout.gpu}) {
            subject.append(name ? sheet.at(row, *name).text : "").append("/");
        }
        if (const Cell cell = sheet.at(row, column);
            readFigure(cell) && first.try_emplace(subject, cell.text).first->second != cell.text) {
            return true;
        }
    }
    return false;
}

/// Of columns that measure one thing, such as the mean and the most of each interval, keeps the highest that varies.
void keepOneOfEach(const Sheet& sheet, LogLayout& layout) {
    const auto headingOf = [&](const LogColumn& column) {
        return layout.headings[static_cast<std::size_t>(column.column)];
    };
    const auto rank = [&](const LogColumn& column) {
        const std::string heading = headingOf(column);
        return std::tuple(!column.energy, varies(sheet, layout, column.column), !mentionsWord("least", heading),
                          mentionsWord("greatest", heading), !column.unit.ends_with("va"));
    };
    std::map<std::pair<Measure, std::string>, LogColumn> kept;
    std::map<std::string, int> repeats;
    for (const LogColumn& column : layout.values) {
        ++repeats[headingOf(column)];
    }
    std::map<std::string, int> seen;
    for (LogColumn column : layout.values) {
        // PDUs that are chained repeat their headings side by side.
        if (const std::string heading = headingOf(column); repeats[heading] > 1 || column.measure == Measure::Inlet) {
            column.part += column.measure == Measure::Inlet ? "" : " PDU" + std::to_string(++seen[heading]);
        }
        const std::string key = column.part + (column.measure == Measure::Inlet ? std::to_string(column.column) : "");
        const auto [entry, isNew] = kept.try_emplace({column.measure, key}, column);
        entry->second = !isNew && rank(column) > rank(entry->second) ? column : entry->second;
    }
    layout.values.clear();
    std::ranges::transform(kept, std::back_inserter(layout.values), [](const auto& entry) { return entry.second; });
}

/// "0" from "gpu0_power" and "GPU 0 power (W)".
std::string gpuNamedIn(const std::string& heading) {
    static const QRegularExpression numbered(R"(gpu[ _.-]?(\d+))", QRegularExpression::CaseInsensitiveOption);
    return numbered.match(QString::fromStdString(heading)).captured(1).toStdString();
}

std::optional<Measure> gpuMeasureOf(const std::string& heading, const LogLayout& layout, bool indexed) {
    if (const std::string* field = layout.source != nullptr ? layout.source->fieldOf(heading) : nullptr) {
        return fromKey<Measure>(*field);
    }
    const std::string key = squashed(heading);
    // A spreadsheet's "Power draw" is a rack's; nvidia-smi joins the words with a point.
    const bool telling =
        indexed || heading.find("power.draw") != std::string::npos || key.find("gpu") != std::string::npos;
    if (!telling || mentionsWord("not-a-reading", heading) || key.find("mem") != std::string::npos ||
        (layout.source != nullptr && !heading.starts_with("power.draw") && !heading.starts_with("utilization.gpu"))) {
        return std::nullopt;
    }
    if (key.find("util") != std::string::npos || (unitOfHeading(heading) == "%" && mentionsWord("in-use", heading))) {
        return Measure::GpuUse;
    }
    const bool ofPower = mentionsWord("power", withSpacedWords(heading)) || unitOfHeading(heading) == "w";
    return ofPower && unitOfHeading(heading) != "%" ? std::optional(Measure::GpuPower) : std::nullopt;
}

void addGpuColumns(const Sheet& sheet, LogLayout& layout) {
    const auto ofGpu = [](const std::string& heading) { return lowered(heading).find("gpu") != std::string::npos; };
    const bool indexed = layout.gpu && std::ranges::any_of(layout.headings, ofGpu);
    for (int column = 0; const std::string& heading : layout.headings) {
        if (const std::optional<Measure> measure =
                column != layout.gpu ? gpuMeasureOf(heading, layout, indexed) : std::nullopt;
            measure && (layout.source != nullptr || sheet.filled(layout.firstRow - 1).size() > 1 ||
                        heading.find('.') != std::string::npos)) {
            const std::string unit = unitOfHeading(heading);
            layout.values.push_back({column, *measure, false, unit == "kw" ? unit : "", gpuNamedIn(heading)});
        }
        ++column;
    }
}

/// What a column of a meter's log measures, by its unit or the words of its heading.
std::optional<LogColumn> meterColumn(const Sheet& sheet, const LogLayout& layout, int index) {
    const std::string& heading = layout.headings[static_cast<std::size_t>(index)];
    const std::string spaced = withSpacedWords(heading);
    const std::optional<CellFigure> figure = firstFigureIn(sheet, layout.firstRow, index);
    if (!figure || heading.empty() || mentionsWord("not-a-reading", spaced)) {
        return std::nullopt;
    }
    const auto names = [&](const char* field) {
        return std::ranges::count(namingsOf("readings", heading), field, &Naming::field) > 0;
    };
    LogColumn column{index, Measure::Power, false, figure->unit.empty() ? unitOfHeading(heading) : figure->unit,
                     partOf(heading)};
    const bool ofPower = names("power") || mentionsWord("power", spaced);
    const bool inWatts = column.unit.ends_with('w') || column.unit.ends_with("va");
    if (!inWatts && !column.unit.ends_with("wh") && !ofPower &&
        (names("inlet") || mentionsWord("temperature", spaced) || heading.find("°") != std::string::npos ||
         figure->unit == "c" || figure->unit == "f")) {
        column.measure = Measure::Inlet;
        return mentionsWord("not-an-inlet", spaced) || column.unit == "a" || column.unit == "v" ? std::nullopt
                                                                                                : std::optional(column);
    }
    column.energy = column.unit.ends_with("wh") || (!inWatts && names("energy"));
    // In "Power A" the letter is a feed's. "Load (A)" is a current, which would pass for a very small power.
    if ((column.unit == "a" || column.unit == "c") && mentionsWord("power", spaced) && figure->unit.empty() &&
        isFeedWord(lowered(heading.substr(heading.size() - 1))) && !heading.ends_with(')') && !heading.ends_with(']')) {
        column.unit.clear();
    }
    const bool shareOrCurrent = column.unit.empty() && heading.find('%') != std::string::npos;
    return inWatts || column.energy || (ofPower && column.unit.empty() && !shareOrCurrent) ? std::optional(column)
                                                                                           : std::nullopt;
}

void addMeterColumns(const Sheet& sheet, LogLayout& layout) {
    std::vector<LogColumn> bare;
    for (int index = 0; index < std::ssize(layout.headings); ++index) {
        const std::string& heading = layout.headings[static_cast<std::size_t>(index)];
        if (layout.names(index)) {
            continue;
        }
        if (const std::optional<LogColumn> column = meterColumn(sheet, layout, index)) {
            layout.values.push_back(*column);
        } else if (!layout.subject && looksLikeRackName(heading) && unitOfHeading(heading).empty() &&
                   !mentionsWord("temperature", heading) &&
                   firstFigureIn(sheet, layout.firstRow, index).value_or(CellFigure{.unit = "none"}).unit.empty()) {
            bare.push_back({index, Measure::Power, false, "", heading});
        }
    }
    const auto readsPower = [](const LogColumn& column) { return column.measure == Measure::Power && !column.energy; };
    if (std::ranges::count(layout.values, Measure::Power, &LogColumn::measure) == 0) {
        layout.values.insert(layout.values.end(), bare.begin(), bare.end());
    }
    // Power as it was read shows the peaks that a counter hides.
    if (std::ranges::any_of(layout.values, readsPower)) {
        std::erase_if(layout.values, [](const LogColumn& column) { return column.energy; });
    }
}

/// "PDU B (kW)" holds readings, and not the names of PDUs.
Headings withoutThoseOfFigures(Headings naming, const Sheet& sheet, int row) {
    for (int column = 0; std::string& heading : naming) {
        const std::string unit = unitOfHeading(heading);
        const double first = firstFigureIn(sheet, row + 1, column++).value_or(CellFigure{}).value;
        if (unit.ends_with('w') || unit.ends_with("wh") || unit.ends_with("va") ||
            (first < 1e4 && first != std::floor(first) && mentionsWord("feed", heading))) {
            heading.clear();
        }
    }
    return naming;
}

std::optional<LogLayout> layoutHeadedAt(const Sheet& sheet, int row) {
    Headings headings(static_cast<std::size_t>(sheet.columns()));
    for (const Cell& cell : sheet.filled(row)) {
        headings[static_cast<std::size_t>(cell.column)] = cell.text;
    }
    const std::map<std::string, int> columns = guessColumns("readings", withoutThoseOfFigures(headings, sheet, row));
    const auto find = [&](const char* field) {
        return columns.contains(field) ? std::optional(columns.at(field)) : std::nullopt;
    };
    LogLayout layout{row + 1,        find("time"),    find("date"), find("subject"),
                     find("device"), find("channel"), find("gpu")};
    layout.metric = find("metric");
    layout.unit = find("unit");
    layout.headings = headings;
    layout.source = sourceWith(headings);
    for (int column = 0; layout.source != nullptr && column < std::ssize(headings); ++column) {
        if (const std::string* field = layout.source->fieldOf(headings[static_cast<std::size_t>(column)]);
            field != nullptr && *field == "gpu") {
            layout.gpu = column;
            layout.subject = layout.subject == column ? std::nullopt : layout.subject;
            layout.device = layout.device == column ? std::nullopt : layout.device;
        }
    }
    addGpuColumns(sheet, layout);
    if (!layout.values.empty()) {
        keepOneOfEach(sheet, layout);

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
        addMeterColumns(sheet, layout);
        keepOneOfEach(sheet, layout);
    }
    return layout.values.empty() ? std::nullopt : std::optional(layout);
}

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

bool LogLayout::names(int column) const {
    return std::ranges::count(std::array{time, date, subject, device, channel, metric, unit}, column) > 0 ||
           (gpu == column && !values.empty() && ofGpus());
}

std::vector<std::string> LogLayout::unused() const {
    std::vector<std::string> left;
    for (int column = 0; const std::string& heading : headings) {
        if (!heading.empty() && !names(column) && std::ranges::count(values, column, &LogColumn::column) == 0) {
            left.push_back(inQuotes(heading));
        }
        ++column;
    }
    return left;
}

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
