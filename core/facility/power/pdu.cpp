#include "core/facility/power/pdu.h"

#include "core/base/digits.h"
#include "core/base/text.h"
#include "core/facility/power/circuit.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr double continuousShare = 0.8;
/// More than any PDU has. Cording takes time with the square of their number.
constexpr int mostBreakers = 96;

/// From "30 C13; 12 C19". A combination outlet counts as the larger.
std::optional<std::array<int, 2>> outletsIn(std::string_view text) {
    std::optional<std::array<int, 2>> outlets;
    while (const std::optional<int> count = takeNumber(text)) {
        const std::size_t end = std::min(text.find(';'), text.size());
        const std::string_view kind = text.substr(0, end);
        outlets = outlets.value_or(std::array{0, 0});
        if (kind.find("C19") != std::string_view::npos || kind.find("C21") != std::string_view::npos) {
            (*outlets)[1] += *count;
        } else {
            (*outlets)[0] += *count;
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return outlets;
}

} // namespace

Current CircuitLimits::ratingOf(Outlet outlet) const {
    // North America rates a C13 at 15 A and a C19 at 20 A, of which 80% is continuous.
    return amperes(outlet == Outlet::C19 ? 16 : (northAmerican ? 12 : 10));
}

int CircuitLimits::outletsOn(int index, Outlet outlet) const {
    const int all = outlets->at(static_cast<std::size_t>(outlet));
    return all / branches + (index < all % branches ? 1 : 0);
}

CircuitLimits circuitLimitsOf(const Circuit& circuit, const OptionalType& pdu, StatedCode code) {
    CircuitLimits limits{.line = continuousCurrent(circuit, code), .branches = circuit.phases};
    if (!pdu || !suits(**pdu, circuit)) {
        return limits;
    }
    const FacilityRating& rating = (*pdu)->rating;
    limits.northAmerican = codeFor(circuit, code) == ElectricalCode::Nec || rating.region == "North America";
    // The maker's continuous figure is derated already.
    if (rating.continuousCurrent > Current{}) {
        limits.line = std::min(limits.line, *rating.continuousCurrent);
    }
    limits.outlets = outletsIn(rating.outlets);
    limits.breakersKnown = rating.breakers == "none";
    std::string_view text = rating.breakers;
    const std::optional<int> count = takeNumber(text);
    if (count && *count <= mostBreakers && *count % circuit.phases == 0 && text.starts_with('x')) {
        text.remove_prefix(1);
        if (const std::optional<int> size = takeNumber(text)) {
            limits.branches = *count;
            limits.branch = amperes(*size) * (limits.northAmerican ? continuousShare : 1);
            limits.breakersKnown = true;
        }
    }
    return limits;
}

bool sameConnector(Current one, Current other) {
    const auto family = [](Current rating) {
        for (const auto& [low, high] : {std::pair(16.0, 20.0), {30, 32}, {60, 63}, {100, 125}}) {
            if (rating == amperes(high)) {
                return amperes(low);
            }
        }
        return rating;
    };
    return family(one) == family(other);
}

std::optional<Circuit> circuitOf(const Equipment& pdu) {
    const FacilityRating& rating = pdu.rating;
    return rating.voltage && rating.current && rating.phases
               ? std::optional(Circuit{*rating.voltage, *rating.current, *rating.phases == 3 ? 3 : 1})
               : std::nullopt;
}

bool suits(const Equipment& pdu, const Circuit& circuit) {
    // A PDU for 208 V takes 200 to 240 V, and one for 400 V takes 346 to 415 V.
    constexpr double voltageBand = 0.16;
    const std::optional<Circuit> own = circuitOf(pdu);
    return own && own->phases == circuit.phases && std::abs(circuit.voltage / own->voltage - 1) < voltageBand &&
           sameConnector(own->rating, circuit.rating);
}

std::optional<Outlet> outletFor(const Supplies& supplies) {
    if (supplies.inlet == "C14" || supplies.inlet == "C16") {
        return Outlet::C13;
    }
    return supplies.inlet == "C20" || supplies.inlet == "C22" ? std::optional(Outlet::C19) : std::nullopt;
}

std::optional<Current> connectorRating(const Supplies& supplies) {
    constexpr std::string_view standard = "IEC 60309";
    std::string_view text = supplies.inlet;
    if (!text.starts_with(standard)) {
        return std::nullopt;
    }
    text.remove_prefix(standard.size());
    const std::optional<int> rating = takeNumber(text);
    return rating && text == "A" ? std::optional(amperes(*rating)) : std::nullopt;
}

} // namespace rackwright
