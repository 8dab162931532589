#pragma once

#include "core/facility/power/failover.h"
#include "core/facility/structure.h"
#include "core/findings/budget.h"

#include <memory>

namespace rackwright {

/// A rack's loads beside its limits. Limits of power and cooling are less any planning headroom.
struct RackBudgets {
    RackLimits limits;
    Load load;
    /// Against what the feeds carry with one source lost.
    Budget power;
    /// The busiest line in the worst failure.
    Budget line;
    Budget air;
    Budget weight;
    Budget space;
    Bearing bearing;
    /// In kg/m².
    Budget floor;
    Budget liquid;
    /// None where the feeds are not stated.
    std::optional<CircuitLoad> busiestCircuit;
    std::optional<CircuitLoad> busiestBranch;
    std::shared_ptr<const Cording> cording;
    /// Before headroom.
    std::optional<Power> usable;
    std::optional<double> headroom;
    Length altitude;
    StatedCode code;
    Units shownIn;

    Budget branch() const;
    Budget airflow() const;
    Budget pointLoad() const;
};

RackBudgets budgetsOf(const Rack& rack, const Standards& standards);

/// The units that rack-mounted PDUs take, one on every circuit, where they are not among the rack's devices.
HalfUnits heightOfPdus(const Rack& rack, const RackLimits& limits);

/// L1, L2 and L3 of one circuit, each against the line's limit.
std::vector<Budget> lineBudgets(const RackBudgets& budgets, const CircuitLoad& circuit);
/// The same for the busiest circuit. None where the feeds are not stated.
std::vector<Budget> lineBudgets(const RackBudgets& budgets);

/// A load in kW, beside the share of its limit that may be planned.
Budget kilowattBudget(Resource resource, std::string label, Power load, std::optional<Power> limit,
                      std::optional<double> headroom, bool partial);
/// The same for air in m³/h, or for liquid in L/min.
Budget flowBudget(Resource resource, Flow load, std::optional<Flow> limit, std::optional<double> headroom,
                  bool partial);

} // namespace rackwright
