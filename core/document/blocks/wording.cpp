#include "core/document/blocks/wording.h"

#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/base/parse.h"
#include "core/base/text.h"
#include "core/facility/power/circuit.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace rackwright {
namespace {

/// The word that follows one space, up to any punctuation but a slash.
std::string_view unitAfter(std::string_view text) {
    if (!text.starts_with(' ')) {
        return {};
    }
    text.remove_prefix(1);
    return text.substr(0, text.find_first_of(" ,.;:)"));
}

/// For "owner/name", then "@revision" and ":path" if it has them. None for anything else, such as a web address.
std::optional<std::string> repositoryText(std::string_view reference) {
    const std::size_t colon = reference.find(':');
    const std::string_view head = reference.substr(0, colon);
    const std::size_t slash = head.find('/');
    const std::size_t at = head.find('@');
    if (slash == std::string_view::npos || head.find('/', slash + 1) != std::string_view::npos || at < slash ||
        head.find('.') < slash || head.find(' ') != std::string_view::npos) {
        return std::nullopt;
    }
    std::string text =
        std::string(head.substr(0, slash)) + ", repository “" + std::string(head.substr(0, at).substr(slash + 1)) + "”";
    if (at != std::string_view::npos) {
        text += ", revision " + std::string(head.substr(at + 1));
    }
    if (colon != std::string_view::npos) {
        const std::string_view path = reference.substr(colon + 1);
        // Only a single file is known by its name alone.
        const bool several = path.find(" and ") != std::string_view::npos || path.find('*') != std::string_view::npos;
        text += several ? ", files " + std::string(path) : ", file " + std::string(path.substr(path.rfind('/') + 1));
    }
    return text;
}

} // namespace

std::string citationOf(std::string_view source) {
    constexpr std::string_view lead = "Second-hand: ";
    constexpr std::string_view cites = "cites ";
    const bool secondHand = source.starts_with(lead);
    source.remove_prefix(secondHand ? lead.size() : 0);
    if (secondHand && source.starts_with(cites)) {
        return "Second-hand, citing " + std::string(source.substr(cites.size()));
    }
    const std::string_view reference = source.substr(0, source.find(" ("));
    // Without a path or the catalog's own lead, "guide/rev-C" is a user's words.
    const bool marked = secondHand || reference.find(':') != std::string_view::npos;
    const std::optional<std::string> repository = marked ? repositoryText(reference) : std::nullopt;
    return std::string(secondHand ? lead : "") + repository.value_or(std::string(reference)) +
           std::string(source.substr(reference.size()));
}

Attribution attributionOf(std::string_view source) {
    static const std::regex copied(R"((.*), read in (?:a|the) copy.*)");
    static const std::regex cited(R"(Second-hand: .*?\b(?:cites|citing|transcribes) (?:the )?([^()]*).*)");
    static const std::regex named(R"(Second-hand: ([^:()]*\b(?:guide|manual|data ?sheet)s?)\b.*)");
    const std::string text(source);
    std::smatch parts;
    if (std::regex_match(text, parts, copied) || std::regex_match(text, parts, cited) ||
        std::regex_match(text, parts, named)) {
        return {std::string(trimmed(parts.str(1))), true};
    }
    const bool passedOn = source.starts_with("Second-hand: ") || citationOf(source) != source;
    return {passedOn ? "" : text, passedOn};
}

std::string atLeast(bool partial, const std::string& figure) {
    return (partial ? "≥ " : "") + figure;
}

std::string rangeText(const std::string& least, const std::string& most) {
    return least == most ? least : least + " to " + most;
}

std::string weeksText(std::optional<double> weeks) {
    return weeks ? formatUpTo(*weeks, 1) + (*weeks == 1 ? " week" : " weeks") : "Unknown";
}

std::string fullSpeedSentence(int count, std::optional<int> fullSpeed) {
    if (count == 0) {
        return {};
    }
    if (!fullSpeed) {
        return " Whether they keep full speed with a feed lost is not assessed.";
    }
    const std::string some =
        fullSpeed == 0 ? "None" : (fullSpeed == count && count > 1 ? "All" : formatNumber(*fullSpeed));
    return " " + some + (fullSpeed > 1 ? " keep" : " keeps") + " full speed with a feed lost.";
}

std::string feedsText(const std::optional<Feeds>& feeds) {
    return feeds ? sourcesText(*feeds) + ", " + circuitText(feeds->circuit) : "Not stated";
}

std::string inShownUnits(Units units, const std::string& prose) {
    constexpr const char* digits = "0123456789";
    std::string shown;
    std::size_t done = 0;
    for (std::size_t start = prose.find_first_of(digits); start != std::string::npos;) {
        const std::size_t end = std::min(prose.find_first_not_of("0123456789,.", start), prose.size());
        const std::string_view unit = unitAfter(std::string_view(prose).substr(end));
        start -= start > 0 && prose[start - 1] == '-' && (start == 1 || prose[start - 2] == ' ') ? 1 : 0;
        std::string figure = prose.substr(start, end - start);
        std::erase(figure, ',');
        const Result<double> value = parseNumber(figure, {.least = -1e15, .most = 1e15});
        if (value && units.unit(unit).name != unit) {
            shown += prose.substr(done, start - done) +
                     units.measure(*value, unit, std::abs(units.unit(unit).of(*value)) < 100 ? 1 : 0);
            done = end + 1 + unit.size();
        }
        start = prose.find_first_of(digits, end);
    }
    return shown + prose.substr(done);
}

} // namespace rackwright
