#include "core/facility/power/circuit.h"

#include "core/base/format.h"
#include "core/facility/power/pdu.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace rackwright {
namespace {

double derating(ElectricalCode code) {
    return code == ElectricalCode::Nec ? 0.8 : 1.0;
}

int survivingCircuits(const Feeds& feeds) {
    return std::max(1, feeds.sources - 1) * feeds.circuitsPerSource;
}

} // namespace

NorthAmerican isNorthAmerican(const Circuit& circuit) {
    const double voltage = inVolts(circuit.voltage);
    const auto between = [voltage](double least, double most) { return voltage >= least && voltage <= most; };
    const auto ratedAt = [&](std::initializer_list<double> ratings) {
        return std::ranges::count(ratings, inAmperes(circuit.rating)) > 0;
    };
    // 120, 208, 277, 480 and 600 V.
    if (between(100, 130) || between(200, 210) || between(265, 280) || between(460, 600)) {
        return NorthAmerican::Surely;
    }
    if (ratedAt({15, 30, 60}) && between(211, 459)) {
        return NorthAmerican::Surely;
    }
    // 240 V and 415 V are used in Britain and Australia too, with breakers of the IEC's sizes.
    const bool shared = between(235, 250) || between(410, 420);
    return shared && !ratedAt({10, 13, 16, 32, 63, 160, 315, 630}) ? NorthAmerican::Perhaps : NorthAmerican::No;
}

ElectricalCode codeFor(const Circuit& circuit, StatedCode stated) {
    return stated.value_or(isNorthAmerican(circuit) == NorthAmerican::No ? ElectricalCode::Iec : ElectricalCode::Nec);
}

Current continuousCurrent(const Circuit& circuit, StatedCode code) {
    return circuit.rating * derating(codeFor(circuit, code));
}

ApparentPower continuousCapacity(const Circuit& circuit, StatedCode code) {
    const double phaseFactor = circuit.phases == 3 ? std::numbers::sqrt3 : 1.0;
    return voltAmperes(phaseFactor * inVolts(circuit.voltage) * inAmperes(continuousCurrent(circuit, code)));
}

Power usablePower(const Feeds& feeds, const Standards& standards, const OptionalType& pdu) {
    const Circuit& circuit = feeds.circuit;
    const CircuitLimits limits = circuitLimitsOf(circuit, pdu, standards.code);
    ApparentPower one = continuousCapacity({circuit.voltage, limits.line, circuit.phases}, ElectricalCode::Iec);
    if (limits.branch) {
        one = std::min(one, voltAmperes(inVolts(supplyVoltage(circuit)) * inAmperes(*limits.branch) * limits.branches));
    }
    return watts(inVoltAmperes(one) * standards.powerFactor * survivingCircuits(feeds));
}

bool isDelta(const Circuit& circuit) {
    return circuit.phases == 3 && (circuit.wiring ? circuit.wiring == Wiring::Delta : circuit.voltage < volts(300));
}

Current deltaLine(Current oneLeg, Current otherLeg) {
    const double a = inAmperes(oneLeg);
    const double b = inAmperes(otherLeg);
    return amperes(std::sqrt(a * a + b * b + a * b));
}

Current neutralOf(const std::vector<Current>& lines) {
    const double a = inAmperes(lines.at(0));
    const double b = inAmperes(lines.at(1));
    const double c = inAmperes(lines.at(2));
    return amperes(std::sqrt(std::max(0.0, a * a + b * b + c * c - a * b - b * c - c * a)));
}

double imbalanceOf(const std::vector<Current>& lines) {
    const Current mean = std::accumulate(lines.begin(), lines.end(), Current{}) / static_cast<double>(lines.size());
    const auto [least, most] = std::ranges::minmax(lines);
    return mean > Current{} ? std::max(most - mean, mean - least) / mean : 0;
}

Voltage supplyVoltage(const Circuit& circuit) {
    return circuit.phases == 3 && !isDelta(circuit) ? circuit.voltage / std::numbers::sqrt3 : circuit.voltage;
}

std::vector<Circuit> commonCircuits(std::optional<Region> region) {
    const auto circuit = [](double voltage, double rating, int phases) {
        return Circuit{volts(voltage), amperes(rating), phases};
    };
    std::vector<Circuit> all{circuit(120, 30, 1), circuit(230, 16, 1), circuit(230, 32, 1), circuit(230, 63, 1),
                             circuit(400, 16, 3), circuit(400, 32, 3), circuit(400, 63, 3), circuit(208, 30, 1),
                             circuit(208, 30, 3), circuit(208, 50, 3), circuit(208, 60, 3), circuit(415, 30, 3),
                             circuit(415, 32, 3), circuit(415, 60, 3), circuit(415, 100, 3)};
    if (const StatedCode code = region ? customsOf(*region).code : std::nullopt) {
        std::erase_if(all, [&](const Circuit& each) {
            return isNorthAmerican(each) == (code == ElectricalCode::Nec ? NorthAmerican::No : NorthAmerican::Surely);
        });
    }
    return all;
}

FieldOf<RackLimits> circuitField(std::optional<Region> region, const std::optional<Feeds>& own) {
    std::vector<Circuit> circuits = commonCircuits(region);
    const auto textOf = [](const Circuit& circuit) {
        return fmt::format("{} V {} {}ph", formatUpTo(inVolts(circuit.voltage), 1), formatCurrent(circuit.rating),
                           circuit.phases);
    };
    if (own && std::ranges::count(circuits, textOf(own->circuit), textOf) == 0) {
        circuits.push_back(own->circuit);
    }
    Choices choices;
    for (const Circuit& circuit : circuits) {
        const std::string key = textOf(circuit);
        choices.push_back({key, key.substr(0, key.size() - 2) + "φ"});
    }
    const auto write = [=](RackLimits& limits, std::string_view text, const Catalog&) -> Result<void> {
        const auto found = std::ranges::find(circuits, text, textOf);
        if (text.empty()) {
            limits.feeds.reset();
        } else if (found == circuits.end()) {
            return fail(inQuotes(text) + " is not one of the usual circuits");
        } else if (!limits.feeds || textOf(limits.feeds->circuit) != text) {
            limits.feeds = limits.feeds.value_or(Feeds{});
            limits.feeds->circuit = *found;
        }
        return {};
    };
    return {
        declare::choice({"racks.feeds", "Rack circuit", {}, "Of each of a rack's A and B feeds."}, choices),
        [=](const RackLimits& limits) { return limits.feeds ? textOf(limits.feeds->circuit) : ""; }, write,
        [](RackLimits& limits, const RackLimits& other) { limits.feeds = limits.feeds ? limits.feeds : other.feeds; }};
}

std::string circuitText(const Circuit& circuit) {
    return fmt::format("{} V · {} · {}-phase", formatUpTo(inVolts(circuit.voltage), 1), formatCurrent(circuit.rating),
                       circuit.phases);
}

std::string sourcesText(const Feeds& feeds) {
    std::string text = sourceName(0);
    for (int source = 1; source < feeds.sources; ++source) {
        text += " + " + sourceName(source);
    }
    if (feeds.circuitsPerSource > 1) {
        text += fmt::format(", {} circuits{}", feeds.circuitsPerSource, feeds.sources > 1 ? " each" : "");
    }
    return text;
}

std::string usablePowerWorking(const Feeds& feeds, const Standards& standards, const OptionalType& pdu) {
    const Circuit& circuit = feeds.circuit;
    const int circuits = survivingCircuits(feeds);
    const ElectricalCode code = codeFor(circuit, standards.code);
    const std::string where = feeds.sources > 1 ? "with one feed lost" : "on the only feed";
    std::string text = fmt::format(
        "{}{} V{} × {} × {} ({}) × {} power factor × {} {} = {}", circuit.phases == 3 ? "√3 × " : "",
        formatUpTo(inVolts(circuit.voltage), 1), circuit.phases == 3 ? " line to line" : "",
        formatCurrent(circuit.rating), formatPercent(derating(code)),
        std::string(labelOf(code)) + (standards.code ? "" : ", assumed"), formatUpTo(standards.powerFactor, 3),
        formatCount(circuits, "circuit"), where, formatKilowatts(usablePower(feeds, standards)));
    const Power throughPdu = usablePower(feeds, standards, pdu);
    if (exceeds(usablePower(feeds, standards), throughPdu)) {
        text += ", which " + (*pdu)->info.name() + " holds to " + formatKilowatts(throughPdu);
    }
    if (standards.headroom > 0.0) {
        text += "; less " + formatPercent(*standards.headroom) + " headroom, " +
                formatKilowatts(throughPdu * standards.plannable());
    }
    return text;
}

} // namespace rackwright
