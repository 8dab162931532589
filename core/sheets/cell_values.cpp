#include "core/sheets/cell_values.h"

#include "core/base/text.h"
#include "core/sheets/vocabulary.h"

#include <QDate>

#include <algorithm>
#include <chrono>

namespace rackwright {
namespace {

constexpr const char* digits = "0123456789";

bool isHalfUnit(double unit) {
    return unit * 2 == std::round(unit * 2) && unit <= 100.5;
}

/// The unit among the words around a number; none if a word is neither a unit nor a hedge such as "approx".
std::optional<std::string> unitAmong(std::string_view text) {
    std::string unit = unitSymbol(text);
    for (const std::string& word : unit.empty() ? wordsOf(text) : std::vector<std::string>()) {
        if (const std::string symbol = unitSymbol(word); !symbol.empty() && unit.empty()) {
            unit = symbol;
        } else if (!isWord("hedge", word)) {
            return std::nullopt;
        }
    }
    return unit;
}

std::optional<CellFigure> readFoldedFigure(std::string_view text, bool mayBeRange) {
    std::size_t first = text.find_first_of(digits);
    if (first == std::string_view::npos || text.starts_with('=')) {
        return std::nullopt;
    }
    const std::size_t run = std::min(text.find_first_not_of("0123456789.,'_ ", first), text.size());
    const std::size_t end = text.find_last_of(digits, run - 1) + 1;
    const bool leadingMark = first > 0 && (text[first - 1] == '.' || text[first - 1] == ',') &&
                             (first == 1 || text[first - 2] == ' ' || text[first - 2] == '-');
    first -= leadingMark ? 1 : 0;
    const std::string_view before = text.substr(0, first);
    const std::string_view after = text.substr(end);
    const std::optional<Digits> number =
        readDigits((leadingMark ? "0" : "") + std::string(text.substr(first, end - first)));
    std::optional<CellFigure> figure = number ? std::optional(CellFigure{*number}) : std::nullopt;
    if (figure && mayBeRange && after.starts_with(after.starts_with(' ') ? " -" : "-") && hasDigit(after)) {
        const std::optional<CellFigure> upper = readFoldedFigure(after.substr(after.find('-') + 1), false);
        return upper && upper->valueWith(DecimalMark::Point) >= figure->value ? upper : std::nullopt;
    }
    const std::optional<std::string> unit =
        unitAmong(std::string(before == "+" ? "" : before) + " " + std::string(after));
    if (!figure || !unit) {
        return std::nullopt;
    }
    figure->unit = *unit;
    figure->value *= before.ends_with('-') || (before == "(" && after.ends_with(')')) ? -1 : 1;
    return figure;
}

/// The whole numbers in a text, each with the count of its digits and the character before it.
struct Run {
    int value = 0;
    std::size_t length = 0;
    char lead = 0;
};

std::vector<Run> runsOf(std::string_view text) {
    std::vector<Run> runs;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!isDigit(text[at])) {
            continue;
        }
        if (at == 0 || !isDigit(text[at - 1])) {
            runs.push_back({.lead = at == 0 ? '\0' : text[at - 1]});
        }
        if (runs.back().length < 9) {
            runs.back().value = runs.back().value * 10 + (text[at] - '0');
            ++runs.back().length;
        }
    }
    return runs;
}

/// The time of day in the runs after a date, less its zone's offset.
std::optional<double> secondsOfDay(std::span<const Run> runs, std::string_view text) {
    double total = 0;
    double scale = 3600;
    std::size_t index = 0;
    for (; index < runs.size() && index < 3 && (index == 0 || runs[index].lead == ':'); ++index, scale /= 60) {
        if (runs[index].value > (index == 0 ? 24 : 60)) {
            return std::nullopt;
        }
        total += runs[index].value * scale;
    }
    if (index < runs.size() && (runs[index].lead == '.' || runs[index].lead == ',')) {
        total += runs[index].value / std::pow(10, runs[index].length);
        ++index;
    }
    if (!runs.empty() && (text.ends_with("am") || text.ends_with("pm"))) {
        total += ((text.ends_with("pm") ? 12 : 0) - (runs.front().value == 12 ? 12 : 0)) * 3600;
    }
    if (index < runs.size() && (runs[index].lead == '+' || runs[index].lead == '-')) {
        const Run& zone = runs[index];
        const int minutes = zone.length > 2 ? zone.value / 100 * 60 + zone.value % 100
                                            : zone.value * 60 + (index + 1 < runs.size() ? runs[index + 1].value : 0);
        total -= (zone.lead == '+' ? 60.0 : -60.0) * minutes;
    }
    return total;
}

std::optional<Moment> momentOfNumber(double number) {
    constexpr double excelDayOf1970 = 25'569;
    if (number > 30'000 && number < 80'000) {
        return Moment{seconds(std::round(inSeconds(days(number - excelDayOf1970))))};
    }
    if (number > 5e11 && number < 5e12) {
        return Moment{milliseconds(number)};
    }
    return number > 5e8 && number < 5e9 ? std::optional(Moment{seconds(number)}) : std::nullopt;
}

/// Moves a month that is named, as in "3 Jan 2026" and "Jan 3, 2026", between the day and the year.
void insertNamedMonth(std::string_view text, std::vector<Run>& runs, bool& dayFirst) {
    for (const std::string& word : wordsOf(text)) {
        if (const QDate named = QDate::fromString(QString::fromStdString(word).left(3), "MMM");
            named.isValid() && !runs.empty()) {
            runs.insert(runs.begin() + 1, Run{named.month(), 0});
            dayFirst = true;
            return;
        }
    }
}

std::optional<UnitRange> readBareUnits(std::string_view text) {
    if (text.empty() || text.size() > 60 || (text.starts_with('-') && hasDigit(text))) {
        return std::nullopt;
    }
    if (const std::optional<double> unit = plainNumber(text)) {
        return *unit == 0 || (*unit >= 1 && isHalfUnit(*unit)) ? std::optional(UnitRange{*unit, *unit}) : std::nullopt;
    }
    const std::string plain = folded(text);
    if (!hasDigit(plain)) {
        return mentionsWord("zero-u", text) ? std::optional(UnitRange{}) : std::nullopt;
    }
    std::vector<double> ends;
    for (const Run& run : runsOf(plain)) {
        const bool fraction = !ends.empty() && (run.lead == '.' || run.lead == ',') &&
                              plain.find("..") == std::string::npos &&
                              (run.lead == '.' || run.value == 0 || run.value == 5 || run.value == 50);
        if (fraction) {
            ends.back() += run.value / std::pow(10, run.length);
        } else {
            ends.push_back(run.value);
        }
    }
    std::string rest = plain;
    std::ranges::replace_if(rest, [](char letter) { return isDigit(letter) || letter == '+'; }, ' ');
    const auto belongs = [](const std::string& word) {
        return isWord("in-position", word) || isWord("front", word) || isWord("rear", word) || isWord("zero-u", word);
    };
    const auto [lowest, highest] = std::ranges::minmax(ends);
    if (!std::ranges::all_of(wordsOf(rest), belongs) || !std::ranges::all_of(ends, isHalfUnit) ||
        (lowest < 1 && highest > 0) || (ends.size() > 2 && highest - lowest + 1 != static_cast<double>(ends.size()))) {
        return std::nullopt;
    }
    return UnitRange{lowest, highest, ends.size() > 1};
}

/// "U12" or "front 12", which in "U12-U13" is no rack.
bool startsRange(std::string_view text) {
    const std::vector<std::string> lead = wordsOf(text.substr(0, text.find_first_of(digits)));
    const auto isPlain = [](const std::string& word) {
        return unitSymbol(word) == "u" ||
               (word.size() > 1 && (isWord("in-position", word) || isWord("front", word) || isWord("rear", word)));
    };
    return std::ranges::all_of(lead, isPlain) && readBareUnits(text) && (!lead.empty() || !text.starts_with('0'));
}

} // namespace

std::optional<CellFigure> readFigure(const Cell& cell) {
    if (const std::size_t space = cell.numeric ? cell.text.find(' ') : std::string_view::npos;
        space != std::string_view::npos) {
        const std::optional<double> value = plainNumber(cell.text.substr(0, space));
        return value ? std::optional(CellFigure{{*value}, unitSymbol(cell.text.substr(space + 1))}) : std::nullopt;
    }

    const bool exponent = cell.text.find_first_of("eE") != std::string_view::npos;
    if (cell.numeric || exponent || cell.text.find_first_not_of(digits) == std::string_view::npos) {
        if (const std::optional<double> value = plainNumber(cell.text)) {
            return CellFigure{{*value}};
        }
    }
    constexpr std::size_t longest = 40;
    if (cell.text.size() > longest) {
        return std::nullopt;
    }
    if (!cell.text.empty() && isDigit(cell.text.front()) &&
        cell.text.find_first_not_of("0123456789.,") == std::string_view::npos) {
        const std::optional<Digits> number = readDigits(std::string(cell.text));
        return number ? std::optional(CellFigure{*number}) : std::nullopt;
    }
    return readFoldedFigure(folded(cell.text), true);
}

std::optional<DecimalMark> provenMarkOf(const Sheet& sheet, int firstRow, int endRow, const std::vector<int>& columns) {
    constexpr int enough = 200;
    int points = 0;
    int commas = 0;
    for (int row = firstRow; row < endRow && points + commas < enough; ++row) {
        for (const int column : columns) {
            const Cell cell = sheet.at(row, column);
            if (cell.text.find_first_of(".,") != std::string_view::npos) {
                const std::optional<DecimalMark> mark = readFigure(cell).value_or(CellFigure{}).provenMark;
                points += mark == DecimalMark::Point ? 1 : 0;
                commas += mark == DecimalMark::Comma ? 1 : 0;
            }
        }
    }
    return (points > 0) == (commas > 0) ? std::nullopt
                                        : std::optional(points > 0 ? DecimalMark::Point : DecimalMark::Comma);
}

std::optional<UnitRange> readUnitRange(std::string_view text) {
    const auto both = splitRackAndUnits(text);
    return both ? both->second : readBareUnits(text);
}

std::optional<std::pair<std::string_view, UnitRange>> splitRackAndUnits(std::string_view text) {
    constexpr std::string_view marks = " -/:.,_";
    for (std::size_t at = 2; at + 1 < text.size() && text.size() < 200; ++at) {
        const std::size_t end = text.find_last_not_of(marks, at - 1) + 1;
        if ((text[at] == 'U' || text[at] == 'u') && end < at && hasDigit(text.substr(0, end)) &&
            !startsRange(text.substr(0, end))) {
            if (const std::optional<UnitRange> units = readBareUnits(text.substr(at))) {
                return std::pair(text.substr(0, end), *units);
            }
        }
    }
    return std::nullopt;
}

std::string_view rackNameIn(std::string_view title) {
    const std::size_t colon = title.find(':');
    return colon != std::string_view::npos && mentionsWord("rack", title.substr(0, colon))
               ? trimmed(title.substr(colon + 1))
               : title;
}

bool looksLikeRackName(std::string_view text) {
    const std::string_view name = rackNameIn(text);
    const auto spaces = std::ranges::count(name, ' ');
    return !name.empty() && name.size() <= 32 && name.find(':') == std::string_view::npos &&
           !readMoment({name}, true) &&
           (mentionsWord("rack", text) ? spaces <= 3 && (hasDigit(name) || spaces <= 1)
                                       : hasDigit(name) && spaces == 0);
}

const std::map<std::string, double, std::less<>>& kilogramsByUnit() {
    static const std::map<std::string, double, std::less<>> factors{
        {"", 1}, {"kg", 1}, {"g", 0.001}, {"lb", 0.45359237}, {"oz", 0.028349523125}};
    return factors;
}

std::optional<Moment> readMoment(const Cell& cell, bool dayFirst) {
    constexpr std::size_t packedDate = 8;
    // nvidia-smi dmon writes "20250402".
    if (cell.text.starts_with("20") && std::min(cell.text.find_first_not_of(digits), cell.text.size()) == packedDate) {
        std::string spelt(cell.text);
        return readMoment({spelt.insert(6, "-").insert(4, "-")}, dayFirst);
    }
    if (const std::optional<double> number = plainNumber(cell.text)) {
        return momentOfNumber(*number);
    }

    const std::string text = folded(cell.text.substr(0, 60));
    std::vector<Run> runs = runsOf(text);
    insertNamedMonth(text, runs, dayFirst);
    if (runs.size() < 3 || runs[1].lead == ':' || runs[2].lead == ':') {
        return std::nullopt;
    }
    Moment moment;
    int year = runs[0].value;
    int month = runs[1].value;
    int day = runs[2].value;
    if (runs[0].length != 4) {
        year = runs[2].value + (runs[2].length == 2 ? 2000 : 0);
        const bool dayLeads = runs[1].lead == '.' || runs[0].value > 12 || (dayFirst && runs[1].value <= 12);
        day = runs[dayLeads ? 0 : 1].value;
        month = runs[dayLeads ? 1 : 0].value;
        moment.orderDoubtful = runs[1].length > 0 && runs[1].lead != '.' && day <= 12;
    }
    const std::optional<double> time = secondsOfDay(std::span(runs).subspan(3), text);
    if (!time || year < 1970 || year > 2200 || month > 12 || day > 31) {
        return std::nullopt;
    }
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    moment.time = days(static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count())) + seconds(*time);
    return date.ok() ? std::optional(moment) : std::nullopt;
}

} // namespace rackwright
