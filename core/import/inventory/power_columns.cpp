#include "core/import/inventory/power_columns.h"

#include "core/base/text.h"
#include "core/import/inventory/column_values.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

constexpr std::array feedFields{Fact::Power, Fact::PowerB, Fact::PowerC, Fact::PowerD};

/// One column, or one for each feed.
using Addends = std::vector<int>;

struct PowerColumns {
    std::vector<Addends> maxima;
    /// Figures that the site plans with, which are lower than a nameplate.
    std::vector<Addends> derated;
    std::vector<int> totals;
    std::vector<int> lesser;
};

/// A heading without the letter or the number of its feed; none if it has no such word.
std::optional<std::string> withoutFeedMark(std::string_view heading) {
    std::vector<std::string> words = wordsOf(withSpacedWords(heading));
    const bool numbered = mentionsWord("feed", heading);
    const auto marksFeed = [&](const std::string& word) {
        const std::string stem = word.substr(0, word.find_first_of("1234"));
        return isWord("feed-mark", word) || (word.size() == 1 && word[0] >= 'a' && word[0] <= 'd') ||
               (stem.size() + 1 == word.size() && (stem.empty() ? numbered : isWord("feed", stem)));
    };
    return std::erase_if(words, marksFeed) > 0 ? std::optional(joined(words)) : std::nullopt;
}

bool isLesser(std::string_view heading) {
    return mentionsWord("of-one-part", heading) ||
           (mentionsWord("lesser-draw", heading) && !mentionsWord("greatest", heading));
}

double sizeOf(const SheetTable& table, const Addends& columns) {
    double sum = 0;
    for (const int column : columns) {
        const std::string unit = unitOfColumn(table, column);
        for (const Cell& cell : firstCellsOf(table, column)) {
            sum += readFigure(cell).value_or(CellFigure{}).value * (unit.starts_with('k') ? 1000 : 1);
        }
    }
    return sum;
}

/// The columns that might give a draw; hidden ones only if no other does.
std::vector<int> candidatesIn(const SheetTable& table) {
    std::vector<int> columns;
    for (int column = table.firstColumn; column < table.endColumn; ++column) {
        const auto read = std::ranges::find(table.columns, column, &Columns::value_type::second);
        const bool open = read == table.columns.end() || read->first == Fact::OutletA || read->first == Fact::OutletB;
        if (open ? looksLikePower(table, column) : read->first == Fact::Power) {
            columns.push_back(column);
        }
    }
    const auto hidden = [&](int column) { return table.sheet->hiddenColumns.contains(column); };
    if (!std::ranges::all_of(columns, hidden)) {
        std::erase_if(columns, hidden);
    }
    return columns;
}

PowerColumns sortedByMeaning(const SheetTable& table) {
    PowerColumns sorted;
    std::map<std::string, Addends> byFeed;
    for (const int column : candidatesIn(table)) {
        const std::string heading = withSpacedWords(table.headingAt(column));
        const std::optional<std::string> rest = withoutFeedMark(heading);
        if (isLesser(heading)) {
            sorted.lesser.push_back(column);
        } else if (mentionsWord("derated", heading)) {
            sorted.derated.push_back({column});
        } else if (mentionsWord("not-a-draw", heading)) {
            continue;
        } else if (rest) {
            byFeed[*rest].push_back(column);
        } else if (mentionsWord("total", heading)) {
            sorted.totals.push_back(column);
        } else {
            sorted.maxima.push_back({column});
        }
    }
    for (const auto& [rest, columns] : byFeed) {
        if (columns.size() > 1 && columns.size() <= feedFields.size()) {
            sorted.maxima.push_back(columns);
        } else if (unitOfColumn(table, columns.front()) != "a") {
            sorted.lesser.push_back(columns.front());
        }
    }
    if (!sorted.totals.empty() && (sorted.maxima.empty() || !table.has(Fact::Quantity))) {
        sorted.maxima.push_back({sorted.totals.front()});
    }
    return sorted;
}

Addends chosenAmong(std::vector<Addends> rivals, const SheetTable& table, Asker& asker) {
    std::ranges::stable_sort(rivals, std::greater(), [&](const Addends& columns) { return sizeOf(table, columns); });
    Question question{"power-column", table.book->name, "Several columns give a draw. Which is each device's maximum?"};
    const double greatest = sizeOf(table, rivals.front());
    std::map<std::string, Addends> byKey;
    for (const Addends& columns : rivals) {
        if (const double size = sizeOf(table, columns); byKey.empty() || (size > 0 && size < greatest * 0.98)) {
            const std::string key = lowered(columnLetters(columns.front()));
            question.choices.emplace_back(key, inQuotes(table.headingAt(columns.front())) +
                                                   (columns.size() > 1 ? " and its like, added" : ""));
            byKey[key] = columns;
        }
    }
    question.answer = question.choices.front().first;
    return byKey.at(byKey.size() > 1 ? asker.ask(question) : question.answer);
}

void askAboutLesser(SheetTable& table, Asker& asker) {
    const int column = table.columns.at(Fact::LesserPower);
    if (asker.ask({"lesser-power",
                   table.book->name,
                   table.titleOf(column) +
                       " gives an average, an idle draw or that of one part. May it stand for each device's maximum?",
                   {{"floor", "No; the catalog's maximum counts, or else the draw is unknown"},
                    {"maximum", "Yes, it is the maximum"}},
                   "floor"}) == "maximum") {
        table.columns[Fact::Power] = table.columns.extract(Fact::LesserPower).mapped();
        table.told.insert(Fact::Power);
    }
}

} // namespace

bool looksLikePower(const SheetTable& table, int column) {
    const std::string heading = withSpacedWords(table.headingAt(column));
    const std::string unit = unitOfColumn(table, column);
    const bool inWatts = unit == "w" || unit == "kw" || unit == "va" || unit == "kva";
    // In "Power A" and "Power C", the letter is a feed's.
    const bool byWord = (unit.empty() || ((unit == "a" || unit == "c") && !heading.ends_with(')'))) &&
                        mentionsWord("power", heading) && !mentionsWord("of-a-part", heading);
    return (inWatts || byWord) && (table.source == nullptr || table.source->fieldOf(heading) == nullptr) &&
           mostly(table, column, holdsFigure);
}

void settlePower(SheetTable& table, Asker& asker) {
    if (!table.told.contains(Fact::Power) && !table.byValues) {
        PowerColumns found = sortedByMeaning(table);
        table.columns.erase(Fact::Power);
        const auto read = [&](Fact field, int column) {
            std::erase_if(table.columns, [&](const auto& entry) { return entry.second == column; });
            table.columns[field] = column;
        };
        if (!found.maxima.empty()) {
            found.maxima.insert(found.maxima.end(), found.derated.begin(), found.derated.end());
            for (std::size_t feed = 0; const int column : chosenAmong(found.maxima, table, asker)) {
                read(feedFields.at(feed++), column);
            }
        }
        if (!found.lesser.empty()) {
            read(Fact::LesserPower,
                 std::ranges::max(found.lesser, {}, [&](int column) { return sizeOf(table, {column}); }));
        }
    }
    if (table.has(Fact::LesserPower) && !table.has(Fact::Power)) {
        askAboutLesser(table, asker);
    }
}

} // namespace rackwright::inventory
