#pragma once

#include "core/assess/evaluation.h"
#include "core/cost/takeoff.h"
#include "core/workload/sizing.h"

namespace rackwright {

/// So many systems of one type that serve one workload, or none.
struct Assignment {
    Shared<Equipment> system;
    int count = 0;
    /// It points into the plan.
    const Workload* workload = nullptr;
    /// The least that meets the workload; none if there is no workload, or the system cannot meet it.
    std::optional<Sizing> sizing;

    /// The servers at work here, over those that the workload needs.
    double scale() const;
};

/// The planned accelerator systems, or the existing ones if none is planned.
std::vector<Assignment> assignmentsOf(const Plan& plan, const Evaluation& evaluation);

/// Counts what the active option buys, builds, draws and delivers. `catalog` gives the chips that can be rented.
cost::Takeoff takeoffOf(const Plan& plan, const Evaluation& evaluation, const Catalog& catalog);

/// The same without what could be rented, which takes most of the time.
cost::Takeoff ownedTakeoffOf(const Plan& plan, const Evaluation& evaluation);

bool sameButForCosts(const Plan& one, const Plan& other);

/// Whether one takeoff holds for both, since they differ at most in their prices and in terms that do not change
/// the design PUE.
bool sameTakeoff(const Plan& one, const Plan& other);

} // namespace rackwright
