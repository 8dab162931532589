#include "core/planner/matrix/matrix_costs.h"

#include "core/cost/ownership.h"
#include "core/model/base/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

using cost::Term;

/// What the candidate's cluster needs, counted without placing or routing anything.
cost::Needs needsFor(const Candidate& candidate, const std::vector<Purchase>& purchases, int rackCount,
                     const RackLimits& racks) {
    cost::Needs needs;
    for (const Purchase& purchase : purchases) {
        cost::addDevices(needs, *purchase.type, purchase.count);
    }
    const Equipment& system = *purchases.front().type;
    cost::addRacks(needs, racks, rackCount, system.fillsRack());
    if (candidate.switches > 0) {
        // A link takes two ports, and each that leaves a server takes one of them from a switch.
        const int fromServers = system.compute.fabricPorts.value_or(system.accelerators()) * candidate.servers;
        const int ofSwitches = purchases.back().type->network.ports.value_or(0) * candidate.switches;
        cost::addTo(needs, cost::needOf(cost::Allowance::FabricLink,
                                        std::clamp((fromServers + ofSwitches) / 2, fromServers,
                                                   candidate.switches == 1 ? fromServers : 3 * fromServers)));
    }
    return needs;
}

/// Of the purchases alone, after discounts.
std::optional<Money> priceOf(const cost::Bill& bill, const std::vector<Purchase>& purchases) {
    double price = 0;
    for (const cost::BillLine& line : bill.lines) {
        const auto bought = [&](const Purchase& purchase) { return purchase.type->info.id == line.need.id; };
        price += std::ranges::any_of(purchases, bought) ? cost::amountOf(line.amount) : 0;
    }
    return cost::moneyOf(std::round(price));
}

/// Amounts in a currency of no known rate cannot be added to the catalog's dollars.
CostBasis withoutOwnAmounts(CostBasis costs) {
    costs.currency = cost::Currency().code;
    for (const cost::TermSpec& spec : cost::termSpecs()) {
        if (spec.form == cost::TermForm::Amount) {
            costs.terms.erase(spec.key);
        }
    }
    for (auto& [id, entry] : costs.book) {
        entry.price.reset();
    }
    return costs;
}

} // namespace

std::optional<double> patternOf(const Workload& workload) {
    constexpr auto patterns = std::to_array<std::pair<std::string_view, double>>(
        {{"steady", 0.9}, {"daily", 0.55}, {"business-hours", 0.3}, {"occasional", 0.1}});
    const auto* const found =
        std::ranges::find(patterns, textOf(workload, Input::Pattern), &std::pair<std::string_view, double>::first);
    return found == patterns.end() ? std::nullopt : std::optional(found->second);
}

double rateDelivered(const Sizing& sizing, double scale) {
    const double most = sizing.rate ? sizing.rate->value * scale : 0;
    return sizing.jobTime ? most : std::min(sizing.neededRate.value_or(0), most);
}

CostBasis costsFor(const CostBasis& costs, const Workload& workload) {
    CostBasis own = cost::known(cost::Terms(costs)[Term::ExchangeRate]) ? costs : withoutOwnAmounts(costs);
    if (const std::optional<double> use = patternOf(workload)) {
        own.terms[cost::specOf(Term::Utilisation)->key] = *use;
    }
    // These belong to the whole plan, not to one workload's servers.
    own.lines.clear();
    for (const Term term : {Term::Staff, Term::IntegrationDays}) {
        own.terms.erase(cost::specOf(term)->key);
    }
    return own;
}

CostTerms termsOf(const CostBasis& costs) {
    const cost::Terms terms(costs);
    const auto shown = [&](Term term, std::string_view words = {}) {
        return terms.shown(*cost::specOf(term)) + std::string(words) + (terms.stated(term) ? "" : " (assumed)");
    };
    return {terms[Term::Years], terms.currency(), terms[Term::ExchangeRate],
            fmt::format("Costs are for owning this workload's servers and fabric alone, without storage, management "
                        "or works: {}, {}, PUE {}, {}.",
                        shown(Term::Years), shown(Term::EnergyPrice, " a kWh"), shown(Term::Pue),
                        shown(Term::Utilisation, " use"))};
}

void costCandidate(Candidate& candidate, const std::vector<Purchase>& purchases, const Accelerator& chip,
                   const Matrix& matrix, const CostBasis& costs, const RackLimits& racks) {
    const Sizing& sizing = *candidate.sizing;
    const cost::Terms terms(costs);
    const int rackCount = candidate.racks.value_or(candidate.servers);
    cost::Usage usage{.racks = static_cast<double>(rackCount)};
    for (const Purchase& purchase : purchases) {
        usage.add(*purchase.type, purchase.type->draw.sustained, purchase.count, purchase.atWork);
    }
    const cost::Bill bill = cost::billOf(needsFor(candidate, purchases, rackCount, racks), costs, terms);
    const cost::Ownership ownership = cost::ownershipOf(cost::fleetOf(usage, bill), terms);
    const double hoursUsed = terms[Term::Years] * cost::hoursPerYear * terms[Term::Utilisation];

    candidate.power = usage.unknownDraws == 0 ? std::optional(usage.reserved) : std::nullopt;
    const cost::BillLine* server = bill.find(candidate.system);
    candidate.listPrice = server != nullptr ? server->listPrice : std::nullopt;
    candidate.price = priceOf(bill, purchases);
    candidate.rent = cost::moneyOf(
        std::round(cost::amountOf(chip.cloudPricePerHour) * matrix.terms.rate * sizing.gpusAtWork() * hoursUsed));
    if (ownership.incomplete) {
        return;
    }
    candidate.capital = cost::moneyOf(std::round(inWholeUnits(bill.total())));
    candidate.cost = cost::moneyOf(std::round(inWholeUnits(ownership.total)));
    if (const double volume = rateDelivered(sizing, 1) * hoursUsed * 3600; volume > 0) {
        candidate.unitCost =
            inWholeUnits(ownership.total) / volume * (usesLanguageModel(matrix.workload.kind) ? 1e6 : 1e3);
    }
}

} // namespace rackwright
