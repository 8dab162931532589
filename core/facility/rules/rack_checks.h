#pragma once

#include "core/facility/rack_budgets.h"
#include "core/findings/raising.h"

// Private to this folder: the rules for a rack, by trade.
namespace rackwright::checks {

/// A rack being checked, and what has been found in it.
struct InRack {
    const Rack& rack;
    const RackBudgets& budgets;
    Findings findings;

    /// Calls `wording` only if the budget is exceeded.
    template <class MakeWording>
    void ifOver(const Budget& budget, const MakeWording& wording) {
        if (over(budget)) {
            findings.push_back(raised(Budget(budget).in(budgets.shownIn), subjectOf(rack), wording()));
        }
    }

    void note(const Device& device, Wording wording) {
        findings.push_back(raised(subjectOf(device, rack), std::move(wording)));
    }

    void note(const Budget& budget, const Device& device, Wording wording) {
        findings.push_back(raised(Budget(budget).in(budgets.shownIn), subjectOf(device, rack), std::move(wording)));
    }
};

/// A consumer's supplies in the single loss that takes most of them.
struct WorstLoss {
    const Consumer* consumer = nullptr;
    int left = 0;
};

/// For each of the rack's devices; with no consumer for one that has no cords of its own.
std::vector<WorstLoss> worstLosses(const InRack& in);

void powerBreaches(InRack& in);
void powerCautions(InRack& in, const Standards& standards);
void devicePower(InRack& in, const Device& device);
void deviceSupplies(InRack& in, const Device& device, const WorstLoss& loss);

void coolingBreaches(InRack& in);
void coolingCautions(InRack& in);
void deviceCooling(InRack& in, const Device& device);

void structureBreaches(InRack& in);
void structureCautions(InRack& in, const Route& route);
void deviceStructure(InRack& in, const Device& device);

/// What an inventory left open about a device.
void deviceRecord(InRack& in, const Device& device);

} // namespace rackwright::checks
