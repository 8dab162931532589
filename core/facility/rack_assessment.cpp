#include "core/facility/rack_assessment.h"

#include "core/facility/rules/rack_rules.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr int assumedSources = 2;

Demand assumedDemand(const RackAssessment& rack, const LostCircuits& lost) {
    const Load& load = rack.budgets.load;
    const int live = (lost.hasSource(0) ? 0 : 1) + (lost.hasSource(1) ? 0 : 1);
    Demand demand;
    for (int source = 0; source < assumedSources; ++source) {
        if (!lost.hasSource(source)) {
            const double onPhase = inWatts(load.power) / live / 3;
            demand.feeds.at(static_cast<std::size_t>(source)) = {{onPhase, onPhase, onPhase},
                                                                 inWatts(load.peak) / live};
        }
    }
    Outcomes& outcomes = demand.outcomes;
    (live == 0 ? outcomes.down : (lost.none() ? outcomes.full : outcomes.unknown)) = static_cast<int>(
        std::ranges::count_if(rack.rack->devices, [](const Device& device) { return device.draw() != Power{}; }));
    return demand;
}

std::pair<Outage, Demand> worstPduOf(const RackAssessment& rack) {
    const Feeds& feeds = rack.budgets.cording->feeds;
    std::optional<std::pair<Outage, Demand>> worst;
    for (int source = 0; source < feeds.sources; ++source) {
        for (int circuit = 0; circuit < feeds.circuitsPerSource; ++circuit) {
            const Demand demand = feeds.circuitsPerSource == 1
                                      ? rack.demands[static_cast<std::size_t>(source)]
                                      : demandOf(rack, LostCircuits().loseCircuit(source, circuit));
            if (!worst || worseThan(demand, worst->second)) {
                worst = {{.kind = Outage::Kind::Pdu, .rack = rack.rack->id, .feed = source, .circuit = circuit},
                         demand};
            }
        }
    }
    return *worst;
}

} // namespace

void Demand::add(const Demand& other, int sources) {
    for (std::size_t source = 0; source < static_cast<std::size_t>(sources); ++source) {
        for (std::size_t phase = 0; phase < 3; ++phase) {
            feeds[source].phases[phase] += other.feeds[source].phases[phase];
        }
        feeds[source].peak += other.feeds[source].peak;
    }
    outcomes += other.outcomes;
    strained += other.strained;
    if (exceeds(other.busiestShare, busiestShare)) {
        busiestShare = other.busiestShare;
        busiest = other.busiest;
    }
}

Demand demandOf(const RackAssessment& rack, const LostCircuits& lost) {
    const RackBudgets& budgets = rack.budgets;
    if (!budgets.cording) {
        return assumedDemand(rack, lost);
    }
    const RackState state = stateOf(*budgets.cording, lost);
    CircuitLimits limits = budgets.cording->limits;
    limits.line = amperes(*budgets.line.available);
    const double share = busiestShare(state, limits);
    return {state.feeds, state.outcomes, share, &*rack.rack, exceeds(share, 1) ? state.outcomes : Outcomes{}};
}

bool worseThan(const Demand& one, const Demand& other) {
    const auto rank = [](const Demand& demand) {
        return std::tuple(demand.outcomes.down, exceeds(demand.busiestShare, 1), demand.outcomes.degraded,
                          demand.outcomes.unknown);
    };
    return rank(one) == rank(other) ? exceeds(one.busiestShare, other.busiestShare) : rank(one) > rank(other);
}

std::shared_ptr<const RackAssessment> assessRack(const Shared<Rack>& rack, const Standards& standards,
                                                 const Waivers& waivers) {
    const auto result = std::make_shared<RackAssessment>(RackAssessment{rack, budgetsOf(*rack, standards)});
    const RackBudgets& budgets = result->budgets;
    result->findings = withWaivers(checkRack(*rack, budgets, standards), waivers);
    std::ranges::transform(result->findings, std::back_inserter(result->likenesses), likenessOf);
    result->unstated = unstatedIn(*rack, budgets, standards.route);
    result->tallies = talliesOf(rack->devices);
    const int sources = budgets.cording ? budgets.cording->feeds.sources : assumedSources;
    result->demands.reserve(static_cast<std::size_t>(sources) + 1);
    for (int source = 0; source < sources; ++source) {
        result->demands.push_back(demandOf(*result, LostCircuits().loseSource(source)));
    }
    result->demands.push_back(demandOf(*result, {}));
    if (budgets.cording) {
        result->worstPdu = worstPduOf(*result);
    }
    return result;
}

RackAssessments assessRacks(const Site& site) {
    RackAssessments racks;
    for (const Shared<Rack>& rack : allRacks(site)) {
        racks.push_back(assessRack(rack, site.standards));
    }
    return racks;
}

std::optional<double> warmestReturn(const RackAssessments& racks) {
    std::optional<double> warmest;
    for (const auto& rack : racks) {
        warmest = std::max(warmest, returnCelsius(rack->budgets.load, rack->budgets.limits));
    }
    return warmest;
}

} // namespace rackwright
