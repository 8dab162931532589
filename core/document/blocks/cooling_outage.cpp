#include "core/document/blocks/cooling_outage.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>

namespace rackwright {

std::optional<Banner> coolingOutageBanner(const CoolingPools& cooling, const Outages& outages) {
    std::vector<std::string> out;
    std::vector<Budget> budgets;
    Power otherHeat;
    for (const CoolingPool& pool : cooling.pools) {
        const std::size_t before = out.size();
        for (const Plant& unit : pool.units) {
            if (std::ranges::count(outages, unit.id, &Outage::unit) > 0) {
                out.push_back(unit.name);
            }
        }
        if (out.size() > before) {
            budgets.insert(budgets.end(), {pool.heatBudget(outages), pool.flowBudget(outages)});
            otherHeat += pool.otherHeat;
        }
    }
    if (out.empty()) {
        return std::nullopt;
    }
    std::string detail;
    for (const Budget& budget : budgets) {
        detail += (detail.empty() ? "" : " ") + budget.label + ": " + budget.requiredText() + " needed, " +
                  (budget.available ? budget.availableText() + " available." : "against a rating that is not stated.");
    }
    if (otherHeat > Power{}) {
        detail += " The heat includes " + formatKilowatts(otherHeat) + " from lights, people and electrical losses.";
    }
    const std::string lead = "With " + listed(out, 3) + " out, ";
    if (const auto over = std::ranges::find(budgets, BudgetState::Over, &Budget::state); over != budgets.end()) {
        return Banner{Tone::Bad, lead + "the cooling is " + over->marginText(), detail};
    }
    if (std::ranges::count(budgets, BudgetState::NotAssessed, &Budget::state) > 0) {
        return Banner{Tone::Neutral, lead + "not all of the cooling can be assessed", detail};
    }
    return Banner{Tone::Good, lead + "the rest carry the heat", detail};
}

} // namespace rackwright
