#pragma once

#include "core/planner/matrix/matrix.h"

namespace rackwright {

/// The utilisation that a workload's pattern of use gives, if it states one.
std::optional<double> patternOf(const Workload& workload);

/// The tokens or images a second from `scale` times the servers at work. A job takes all that they give; a service
/// delivers no more than is asked of it.
double rateDelivered(const Sizing& sizing, double scale);

/// The plan's costs, with the workload's pattern of use in place of the plan's utilisation. With no rate for their
/// currency, they are the catalog's US dollars.
CostBasis costsFor(const CostBasis& costs, const Workload& workload);

/// `costs` are those of costsFor, here and below.
CostTerms termsOf(const CostBasis& costs);

/// So many of one type, of which some work and the rest stand by.
struct Purchase {
    Shared<Equipment> type;
    int count = 0;
    int atWork = 0;
};

/// Fills in a sized candidate's power and its amounts. One unknown part makes its total unknown.
/// The first purchase is the servers. The cost is that of the Costs page, over counts alone: nothing is placed.
void costCandidate(Candidate& candidate, const std::vector<Purchase>& purchases, const Accelerator& chip,
                   const Matrix& matrix, const CostBasis& costs, const RackLimits& racks);

} // namespace rackwright
