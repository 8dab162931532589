#include "core/assess/costs/plan_takeoff.h"

#include "core/assess/costs/rentals.h"
#include "core/assess/costs/works.h"
#include "core/assess/utilisation.h"
#include "core/network/cabling.h"
#include "core/network/cluster_review.h"
#include "core/plan/tenancy.h"

#include <algorithm>

namespace rackwright {
namespace {

void addCabling(cost::Needs& needs, const Plan& plan, const Site& site) {
    const CablingBill cabling = cablingBillOf(site, plan.catalog);
    for (const CablingLine& line : cabling.lines) {
        cost::addTo(needs, cost::needOf(*line.type, line.quantity));
    }
    cost::Need unresolved = cost::needOf(cost::Allowance::FabricLink, cabling.unresolvedLinks);
    unresolved.note = "Links with no length, or no cable that reaches";
    cost::addTo(needs, std::move(unresolved));
}

/// Switches that a network lacks are needed all the same.
void addMissingSwitches(cost::Needs& needs, const Evaluation& evaluation) {
    for (const Network& network : *evaluation.cluster->wiring) {
        cost::Need need = cost::needOf(*network.switchType, network.missing);
        need.note = "Needed, and not yet racked";
        cost::addTo(needs, std::move(need));
    }
}

void addUsage(cost::Takeoff& takeoff, const Site& site, const std::string& tenant) {
    const std::set<RackId> theirs = racksOfOthers(site, tenant);
    for (const auto& [device, rack] : allDevices(site)) {
        const bool others = !tenant.empty() && !device->planned() && belongsToAnother(*device, tenant);
        if (!device->type->isReservation() && !others) {
            (device->planned() ? takeoff.added : takeoff.existing).add(*device->type, device->draw());
        }
    }
    for (const Shared<Rack>& rack : allRacks(site)) {
        if (std::ranges::any_of(rack->devices, &Device::planned)) {
            ++takeoff.added.racks;
        } else if (!rack->devices.empty() && !theirs.contains(rack->id)) {
            ++takeoff.existing.racks;
        }
    }
    if (const std::optional<double> share = site.standards.energy.averageLoad) {
        for (cost::Usage* usage : {&takeoff.added, &takeoff.existing}) {
            usage->resting = usage->reserved * *share;
            usage->working = {};
        }
    }
}

double weightOf(const Assignment& assignment) {
    return inWatts(assignment.system->draw.sustained.value_or(watts(1))) * assignment.count;
}

std::optional<double> priceOf(const Assignment& assignment) {
    const std::optional<Money> each = assignment.system->info.price;
    return each > Money{} ? std::optional(inWholeUnits(*each) * assignment.count) : std::nullopt;
}

/// Hardware is most of the cost, so its price sets the share. Where one price is unknown, the draw does.
double shareOf(const Assignment& assignment, const std::vector<Assignment>& all) {
    const bool priced = std::ranges::all_of(all, [](const Assignment& each) { return priceOf(each).has_value(); });
    const auto measure = [&](const Assignment& each) { return priced ? priceOf(each).value_or(0) : weightOf(each); };
    double whole = 0;
    for (const Assignment& each : all) {
        whole += measure(each);
    }
    return whole > 0 ? measure(assignment) / whole : 0;
}

cost::Service serviceOf(const Assignment& assignment, double share) {
    const Workload& workload = *assignment.workload;
    const Sizing& sizing = *assignment.sizing;
    cost::Service service{.name = workload.name, .share = share, .served = !trains(workload.kind)};
    const double rate = rateDelivered(sizing, assignment.scale());
    if (rate <= 0) {
        return service;
    }
    (usesLanguageModel(workload.kind) ? service.tokensPerSecond : service.imagesPerSecond) = rate;
    if (const std::optional<double> tokens = numberOf(workload, Input::OutputTokens); tokens > 0.0) {
        service.requestsPerSecond = rate / *tokens;
    } else if (serves(workload.kind)) {
        service.requestsPerSecond = rate;
    }
    if (sizing.jobTime) {
        service.runTime = sizing.jobTime->value / assignment.scale();
    }
    return service;
}

void addServices(cost::Takeoff& takeoff, const std::vector<Assignment>& assignments) {
    for (const Assignment& assignment : assignments) {
        const double share = shareOf(assignment, assignments);
        if (assignment.sizing) {
            takeoff.services.push_back(serviceOf(assignment, share));
        }
        if (const Workload* workload = assignment.workload) {
            std::vector<cost::Allotment>& all = takeoff.allotments;
            auto own = std::ranges::find(all, workload->id, &cost::Allotment::workload);
            own = own != all.end()
                      ? own
                      : all.insert(own, {workload->id, workload->name, 0, numberOf(*workload, Input::Budget)});
            own->share += share;
        }
    }
}

} // namespace

double Assignment::scale() const {
    return static_cast<double>(std::max(count - sizing->spares, 0)) / sizing->serversAtWork();
}

std::vector<Assignment> assignmentsOf(const Plan& plan, const Evaluation& evaluation) {
    Tallies systems = evaluation.workloadBasis.systems;
    std::erase_if(systems, [](const Tally& tally) { return tally.type->accelerators() == 0; });
    const bool planned = std::ranges::any_of(systems, &Tally::planned);
    std::vector<Assignment> assignments;
    for (const Tally& tally : systems) {
        if (tally.planned != planned) {
            continue;
        }
        const Workload* workload = tally.workload ? findWorkload(plan, *tally.workload) : nullptr;
        const auto alike = std::ranges::find_if(assignments, [&](const Assignment& other) {
            return other.workload == workload && other.system == tally.type;
        });
        if (alike != assignments.end()) {
            alike->count += tally.count;
            continue;
        }
        Assignment& added = assignments.emplace_back(Assignment{tally.type, tally.count, workload});
        if (workload != nullptr) {
            Result<Sizing> sizing = deploymentOf(*workload, *tally.type, evaluation.cluster->jobs, plan.catalog);
            added.sizing = sizing ? std::optional(std::move(*sizing)) : std::nullopt;
        }
    }
    return assignments;
}

cost::Takeoff ownedTakeoffOf(const Plan& plan, const Evaluation& evaluation) {
    const Site& site = evaluation.site;
    cost::Takeoff takeoff{.needs = cost::equipmentNeeds(site)};
    addCabling(takeoff.needs, plan, site);
    for (cost::Need& need : facilityChanges(plan, evaluation).needs) {
        cost::addTo(takeoff.needs, std::move(need));
    }
    addMissingSwitches(takeoff.needs, evaluation);
    addUsage(takeoff, site, tenantOf(plan.project, site));
    addServices(takeoff, assignmentsOf(plan, evaluation));
    if (const std::optional<double> use = utilisationByPatterns(plan, evaluation.workloadBasis.systems)) {
        takeoff.figures[cost::Term::Utilisation] = *use;
    }
    const EnergyBasis& energy = site.standards.energy;
    if (const std::optional<double> pue = evaluation.facility->energy.pue()) {
        takeoff.figures[cost::Term::Pue] = *pue;
    }
    if (energy.carbonKilogramsPerKilowattHour) {
        takeoff.figures[cost::Term::Carbon] = *energy.carbonKilogramsPerKilowattHour;
    }
    return takeoff;
}

cost::Takeoff takeoffOf(const Plan& plan, const Evaluation& evaluation, const Catalog& catalog) {
    cost::Takeoff takeoff = ownedTakeoffOf(plan, evaluation);
    takeoff.rentals = rentalsFor(assignmentsOf(plan, evaluation), plan.catalog.over(catalog));
    return takeoff;
}

bool sameButForCosts(const Plan& one, const Plan& other) {
    Plan repriced = one;
    repriced.costs = other.costs;
    return repriced == other;
}

bool sameTakeoff(const Plan& one, const Plan& other) {
    return sameButForCosts(one, other) && energyUseOf(one, {}).utilisation == energyUseOf(other, {}).utilisation &&
           cost::Terms(one.costs).stated(cost::Term::Utilisation) ==
               cost::Terms(other.costs).stated(cost::Term::Utilisation);
}

} // namespace rackwright
