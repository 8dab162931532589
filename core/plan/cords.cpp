#include "core/plan/cords.h"

#include "core/base/digits.h"
#include "core/base/text.h"
#include "core/plan/limits.h"

#include <algorithm>
#include <sstream>

namespace rackwright {
namespace {

/// The same number, counted from 0.
std::optional<int> takeIndex(std::string_view& text, int most) {
    const std::optional<int> number = takeNumber(text, most);
    return number ? std::optional(*number - 1) : std::nullopt;
}

Result<CordChoice> parseCord(const std::string& word) {
    const std::size_t mark = word.find('#');
    const std::string lower = lowered(word.substr(0, mark));
    const Result<int> feed = parseSource(lower.substr(0, 1));
    std::string_view rest = std::string_view(lower).substr(lower.empty() ? 0 : 1);
    CordChoice cord{feed.value_or(0), takeIndex(rest, mostCircuits)};
    if (rest.size() > 2 && rest.starts_with("/l")) {
        rest.remove_prefix(2);
        cord.line = takeIndex(rest, 3);
    }
    cord.outlet = mark != std::string::npos ? word.substr(mark + 1) : "";
    if (!feed || !rest.empty()) {
        return fail(inQuotes(word) + " is not a cord; write a feed, circuit and line, as in A, B2 or A/L3");
    }
    return cord;
}

} // namespace

Result<std::vector<CordChoice>> parseCords(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    std::istringstream words(spaced);
    std::vector<CordChoice> cords;
    for (std::string word; words >> word;) {
        const Result<CordChoice> cord = parseCord(word);
        if (!cord) {
            return fail(cord.error());
        }
        cords.push_back(*cord);
    }
    return cords;
}

std::string cordsText(const std::vector<CordChoice>& cords) {
    std::string text;
    for (const CordChoice& cord : cords) {
        text += (text.empty() ? "" : ", ") + sourceName(cord.feed);
        text += cord.circuit ? std::to_string(*cord.circuit + 1) : "";
        text += cord.line ? "/L" + std::to_string(*cord.line + 1) : "";
        text += cord.outlet.empty() ? "" : "#" + cord.outlet;
    }
    return text;
}

std::string sourceName(int source) {
    return {static_cast<char>('A' + source)};
}

Result<int> parseSource(std::string_view letter) {
    const std::string lower = lowered(trimmed(letter));
    if (lower.size() != 1 || lower[0] < 'a' || lower[0] >= 'a' + mostSources) {
        return fail(inQuotes(letter) + " is not a feed; feeds are named A to " + sourceName(mostSources - 1));
    }
    return lower[0] - 'a';
}

} // namespace rackwright
