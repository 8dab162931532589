#include "core/planner/fixes.h"

#include "core/cluster/placing/placement.h"
#include "core/facility/power/circuit.h"
#include "core/model/edits/facility_edits.h"
#include "core/model/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

std::set<RackId> racksOf(const FindingGroup& group) {
    std::set<RackId> racks;
    for (const Subject& subject : group.subjects()) {
        if (subject.rack) {
            racks.insert(*subject.rack);
        }
    }
    return racks;
}

/// An overload that only turns into another of the same resource is not cleared.
bool stillHolds(const Finding& finding, const Findings& findings, bool sameSubject) {
    return std::ranges::any_of(findings, [&](const Finding& other) {
        const bool kin =
            other.rule == finding.rule || (other.severity == Severity::Error && other.resource == finding.resource);
        return kin && (!sameSubject || other.subject.key() == finding.subject.key());
    });
}

bool stillHolds(const Finding& finding, const Rack& rack, const Standards& standards) {
    return stillHolds(finding, checkRack(rack, budgetsOf(rack, standards), standards), false);
}

/// Smallest first.
std::vector<Feeds> largerThan(const Feeds& feeds, Fix fix) {
    std::vector<Feeds> larger;
    if (fix == Fix::AddFeeds) {
        for (int sources = feeds.sources + 1; sources <= mostSources; ++sources) {
            larger.push_back({sources, feeds.circuitsPerSource, feeds.circuit});
        }
        return larger;
    }
    std::set<Current> ratings{feeds.circuit.rating};
    for (const Circuit& circuit : commonCircuits()) {
        if (circuit.voltage == feeds.circuit.voltage && circuit.phases == feeds.circuit.phases &&
            circuit.rating > feeds.circuit.rating) {
            ratings.insert(circuit.rating);
        }
    }
    for (int circuits = feeds.circuitsPerSource; circuits <= mostCircuits; ++circuits) {
        for (const Current rating : ratings) {
            larger.emplace_back(Feeds{feeds.sources, circuits, feeds.circuit}).circuit.rating = rating;
        }
    }
    return larger;
}

Result<Plan> changeFeeds(const Plan& plan, const Evaluation& evaluation, const FindingGroup& group, Fix fix) {
    const std::set<RackId> chosen = racksOf(group);
    std::map<RackId, Feeds> upgrades;
    for (const auto& assessment : evaluation.racks) {
        if (!chosen.contains(assessment->rack->id)) {
            continue;
        }
        Rack rack = *assessment->rack;
        const std::vector<Feeds> larger = largerThan(*assessment->budgets.limits.feeds, fix);
        const auto enough = std::ranges::find_if(larger, [&](const Feeds& feeds) {
            rack.newFeeds = feeds;
            return !stillHolds(group.first(), rack, evaluation.site.standards);
        });
        if (enough == larger.end()) {
            return fail(std::string(fix == Fix::AddFeeds ? "No number of feeds" : "No usual circuit") +
                        " clears that in " + rack.name);
        }
        upgrades.emplace(rack.id, *enough);
    }
    return upgradeFeeds(plan, upgrades);
}

Result<Plan> rebalance(const Plan& plan, const FindingGroup& group) {
    const std::set<RackId> chosen = racksOf(group);
    Draft draft(plan);
    draft.changeRacks(
        [&](const Rack& rack) { return chosen.contains(rack.id); },
        [](Rack& rack) { std::ranges::for_each(rack.devices, [](Device& device) { device.cords.clear(); }); });
    for (const Shared<Rack>& rack : allRacks(draft.site())) {
        if (chosen.contains(rack->id) && group.first().severity == Severity::Error &&
            stillHolds(group.first(), *rack, draft.site().standards)) {
            return fail("Rebalancing the cords does not clear that in " + rack->name);
        }
    }
    return std::move(draft).finish();
}

/// Planned before existing; the smallest that clears it, or else the largest.
std::optional<DeviceId> bestToMove(const Rack& rack, const Finding& finding, const Standards& standards) {
    std::optional<std::pair<std::tuple<bool, bool, double>, DeviceId>> best;
    for (const Device& device : rack.devices) {
        const double size = finding.resource == Resource::Weight ? inKilograms(device.mass().value_or(Mass{}))
                                                                 : inWatts(device.draw().value_or(Power{}));
        if (size <= 0 || device.locked || rack.locked || !childrenOf(device, rack).empty()) {
            continue;
        }
        Rack lighter = rack;
        std::erase_if(lighter.devices, [&](const Device& other) { return other.id == device.id; });
        const bool clears = !stillHolds(finding, lighter, standards);
        best = std::max(
            best, std::optional(std::pair(std::tuple(device.planned(), clears, clears ? -size : size), device.id)));
    }
    return best ? std::optional(best->second) : std::nullopt;
}

Result<Plan> moveOut(const Plan& plan, const FindingGroup& group) {
    Draft draft(plan);
    const Site& site = draft.site();
    const std::size_t unracked = site.unracked.size();
    std::vector<Device> moving;
    for (const RackId id : racksOf(group)) {
        for (const Shared<Rack>& rack = *draft.find(id); stillHolds(group.first(), *rack, site.standards);) {
            const std::optional<DeviceId> device = bestToMove(*rack, group.first(), site.standards);
            if (!device) {
                return fail("Moving equipment out of " + rack->name + " cannot clear that");
            }
            moving.push_back(*draft.take(*device));
        }
    }
    const Device first = moving.at(0);
    placeDevices(draft, std::move(moving));
    if (site.unracked.size() > unracked) {
        return fail("No other rack can take " + first.name + " or whatever else must leave");
    }
    return std::move(draft).finish();
}

Result<Plan> withOneMore(const Plan& plan, const Evaluation& evaluation, PlantId id, Fix fix) {
    Plant unit = *findPlant(evaluation.site, id);
    if (fix == Fix::AddModule) {
        ++unit.addedModules;
        return setPlant(plan, unit);
    }
    for (const CoolingPool& pool : evaluation.facility->cooling.pools) {
        if (pool.subject.plant == id) {
            unit = *findPlant(evaluation.site, std::ranges::max_element(pool.units, {}, &Plant::capacity)->id);
        }
    }
    unit.name.clear();
    unit.phase = 1;
    unit.siting.pose.reset();
    return addPlant(plan, unit);
}

Result<Plan> addPlantUntilClear(Plan plan, Evaluation evaluation, const Findings& findings, Fix fix) {
    constexpr int mostAdded = 50;
    for (const Finding& finding : findings) {
        for (int added = 0; stillHolds(finding, evaluation.facility->findings, true); ++added) {
            Result<Plan> more = added < mostAdded ? withOneMore(plan, evaluation, *finding.subject.plant, fix)
                                                  : fail("Even " + std::to_string(mostAdded) +
                                                         " more would not clear that for " + finding.subject.name);
            if (!more) {
                return more;
            }
            plan = std::move(*more);
            evaluation = evaluate(plan, &evaluation);
        }
    }
    return plan;
}

} // namespace

Result<Plan> applyFix(const Plan& plan, const Evaluation& evaluation, const FindingGroup& group, Fix fix) {
    if (std::ranges::count(group.first().fixes, fix) == 0) {
        return fail("That is no remedy for this finding");
    }
    switch (fix) {
    case Fix::AddFeeds:
    case Fix::LargerCircuits: return changeFeeds(plan, evaluation, group, fix);
    case Fix::RebalanceCords: return rebalance(plan, group);
    case Fix::MoveDevice: return moveOut(plan, group);
    case Fix::PlaceUnracked: return placeUnracked(plan);
    default: return addPlantUntilClear(plan, evaluation, flattened({group}), fix);
    }
}

} // namespace rackwright
