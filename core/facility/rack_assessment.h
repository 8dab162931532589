#pragma once

#include "core/facility/rules/unstated.h"
#include "core/findings/waiver.h"
#include "core/plan/tally.h"

namespace rackwright {

/// What some racks ask of each of their feeds with certain circuits lost, and how they fare.
struct Demand {
    std::array<FeedLoad, mostSources> feeds{};
    Outcomes outcomes;
    /// The highest load on any line or branch, as a share of what may be planned.
    double busiestShare = 0;
    const Rack* busiest = nullptr;
    /// The part of `outcomes` that is in racks with an overloaded circuit.
    Outcomes strained;

    void add(const Demand& other, int sources);
};

/// All that depends on one rack alone, so that an edit elsewhere never repeats it.
struct RackAssessment {
    Shared<Rack> rack;
    RackBudgets budgets;
    Findings findings;
    /// likenessOf each finding.
    std::vector<std::size_t> likenesses;
    Unstated unstated;
    Tallies tallies;
    /// With each source lost, and then with none.
    std::vector<Demand> demands;
    /// The circuit whose loss is worst, and what follows. None where the feeds are not stated.
    std::optional<std::pair<Outage, Demand>> worstPdu;

    /// A rack whose feeds are not stated is taken to draw evenly from two.
    int sources() const { return static_cast<int>(demands.size()) - 1; }
};

using RackAssessments = std::vector<std::shared_ptr<const RackAssessment>>;

std::shared_ptr<const RackAssessment> assessRack(const Shared<Rack>& rack, const Standards& standards,
                                                 const Waivers& waivers = {});

/// Every rack of the site, with no waivers.
RackAssessments assessRacks(const Site& site);

Demand demandOf(const RackAssessment& rack, const LostCircuits& lost);

/// Orders losses: more devices down, then an overload, then more slowed, then the busier circuit.
bool worseThan(const Demand& one, const Demand& other);

/// Of the rack whose coolant comes back warmest; none where that is known of no rack.
std::optional<double> warmestReturn(const RackAssessments& racks);

} // namespace rackwright
