#include "core/plan/edits/naming.h"

#include "core/base/text.h"
#include "core/plan/edits/rows.h"

#include <fmt/format.h>

#include <charconv>

namespace rackwright {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::size_t mostDigits = 9;

bool madeOf(std::string_view text, std::string_view letters) {
    return !text.empty() && text.size() <= mostDigits && text.find_first_not_of(letters) == std::string_view::npos;
}

long numberIn(std::string_view text) {
    long number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// A name that ends in no number is the first of "name-2", "name-3" and so on.
std::string seriesOf(std::string_view name) {
    const std::string_view stem = stemOf(name);
    return madeOf(name.substr(stem.size()), digits) ? std::string(stem) : std::string(name) + "-";
}

/// Digits keep their width, and capitals run as a spreadsheet's columns do.
std::string countedOn(std::string_view start, int steps) {
    if (madeOf(start, digits)) {
        return fmt::format("{:0{}}", numberIn(start) + steps, start.size());
    }
    const auto letters = std::ssize(capitals);
    std::int64_t number = 0;
    for (const char letter : start) {
        number = number * letters + (letter - 'A' + 1);
    }
    std::string text;
    for (number += steps; number > 0; number = (number - 1) / letters) {
        text.insert(text.begin(), static_cast<char>('A' + (number - 1) % letters));
    }
    return text;
}

} // namespace

void CopyNamer::want(std::string_view original) {
    const std::string series = seriesOf(original);
    long& highest = highest_[series];
    highest = std::max(highest, series.size() > original.size() ? 1 : numberIn(original.substr(series.size())));
    free_.emplace(original);
}

void CopyNamer::see(std::string_view taken) {
    if (const auto original = free_.find(taken); original != free_.end()) {
        free_.erase(original);
    }
    const std::string_view stem = stemOf(taken);
    if (const auto series = highest_.find(stem);
        series != highest_.end() && madeOf(taken.substr(stem.size()), digits)) {
        series->second = std::max(series->second, numberIn(taken.substr(stem.size())));
    }
}

std::string CopyNamer::next(const std::string& original) {
    if (free_.erase(original) > 0) {
        return original;
    }
    const std::string series = seriesOf(original);
    return fmt::format("{}{:0{}}", series, ++highest_[series],
                       std::max(original.size(), series.size() + 1) - series.size());
}

std::string nameAfter(std::string_view name) {
    const std::string_view number = name.substr(stemOf(name).size());
    const std::string_view word = name.substr(name.find_last_of(" -_.") + 1);
    const std::string_view mark = madeOf(number, digits) ? number : word;
    if (madeOf(mark, digits) || (mark.size() == 1 && madeOf(mark, capitals))) {
        return std::string(name.substr(0, name.size() - mark.size())) + countedOn(mark, 1);
    }
    return std::string(name) + " 2";
}

std::string nextRowStem(std::string_view stem) {
    const std::string_view head = stem.substr(0, stem.find_last_not_of(" -_.:/#") + 1);
    for (const std::string_view letters : {digits, capitals}) {
        const std::size_t start = head.find_last_not_of(letters) + 1;
        if (const std::string_view mark = head.substr(start);
            madeOf(mark, letters) && (letters == digits || mark.size() <= 2)) {
            return fmt::format("{}{}{}", head.substr(0, start), countedOn(mark, 1), stem.substr(head.size()));
        }
    }
    return fmt::format("{}2-", head);
}

Result<std::string> nameByPattern(std::string_view pattern, const NameFacts& facts) {
    const std::map<std::string, std::string> known{{"name", facts.name}, {"rack", facts.rack}, {"u", facts.unit}};
    std::string name;
    for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
        const std::size_t close = pattern.find('}', open);
        if (close == std::string_view::npos) {
            return fail(inQuotes(pattern.substr(open)) + " has no closing brace");
        }
        const std::string key(pattern.substr(open + 1, close - open - 1));
        const bool counts = madeOf(key, digits) || (madeOf(key, capitals) && key.size() <= 2);
        if (!counts && !known.contains(key)) {
            return fail(inQuotes("{" + key + "}") + " is not known; a pattern takes {01}, {A}, {name}, {rack} and {u}");
        }
        name.append(pattern.substr(0, open)).append(counts ? countedOn(key, facts.index) : known.at(key));
        pattern.remove_prefix(close + 1);
    }
    return std::string(trimmed(name.append(pattern)));
}

} // namespace rackwright
