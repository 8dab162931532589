#include "core/document/blocks/wording.h"

#include "core/facility/power/circuit.h"
#include "core/model/base/format.h"
#include "core/model/base/measures.h"
#include "core/model/base/parse.h"

#include <algorithm>
#include <cmath>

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

} // namespace

std::string atLeast(bool partial, const std::string& figure) {
    return (partial ? "≥ " : "") + figure;
}

std::string rangeText(const std::string& least, const std::string& most) {
    return least == most ? least : least + " to " + most;
}

std::string fullSpeedSentence(int count, std::optional<int> fullSpeed) {
    if (count == 0) {
        return {};
    }
    if (!fullSpeed) {
        return " Whether they keep full speed with a feed lost is not assessed.";
    }
    const std::string some = fullSpeed == 0 ? "None" : (fullSpeed == count && count > 1 ? "All" : formatNumber(*fullSpeed));
    return " " + some + (fullSpeed > 1 ? " keep" : " keeps") + " full speed with a feed lost.";
}

std::string feedsText(const std::optional<Feeds>& feeds) {
    return feeds ? sourcesText(*feeds) + ", " + circuitText(feeds->circuit) : "Not stated";
}

std::string tradeFor(const Finding& finding) {
    switch (finding.resource) {
    case Resource::Power: return "Electrical";
    case Resource::AirCooling:
    case Resource::LiquidCooling: return "Mechanical";
    case Resource::Weight: return "Structural";
    case Resource::Network:
    case Resource::Storage: return "IT";
    default: return finding.subject.workload ? "IT" : "Facilities";
    }
}

std::string inShownUnits(const std::string& prose) {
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
        if (value && shownUnit(unit).name != unit) {
            shown += prose.substr(done, start - done) + formatMeasure(*value, unit, std::abs(shownUnit(unit).of(*value)) < 100 ? 1 : 0);
            done = end + 1 + unit.size();
        }
        start = prose.find_first_of(digits, end);
    }
    return shown + prose.substr(done);
}

} // namespace rackwright
