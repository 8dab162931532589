#include "core/document/blocks/wording.h"

#include "core/facility/power/circuit.h"
#include "core/model/base/format.h"
#include "core/model/base/measures.h"
#include "core/model/base/parse.h"

#include <cmath>
#include <regex>

namespace rackwright {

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
    if (shownUnit("m").name == "m") {
        return prose;
    }
    static const std::regex measure(R"((-?\d[\d,]{0,15}(?:\.\d{1,6})?) (kg/m²|m³/h|L/min|°C|kg|mm|m²|m|K)(?![\w/]|²|³))");
    std::string shown;
    auto rest = prose.begin();
    for (std::sregex_iterator match(prose.begin(), prose.end(), measure), end; match != end; ++match) {
        std::string digits = match->str(1);
        std::erase(digits, ',');
        if (const Result<double> value = parseNumber(digits, {.least = -1e15, .most = 1e15})) {
            const std::string unit = match->str(2);
            shown.append(rest, (*match)[0].first);
            shown += formatMeasure(*value, unit, std::abs(shownUnit(unit).of(*value)) < 100 ? 1 : 0);
            rest = (*match)[0].second;
        }
    }
    return shown.append(rest, prose.end());
}

} // namespace rackwright
