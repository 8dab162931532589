#include "core/design/cluster/fittings.h"

#include "core/design/cluster/cluster_design.h"
#include "core/facility/facility.h"
#include "core/facility/power/pdu.h"
#include "core/facility/rules/rack_rules.h"
#include "core/findings/raising.h"
#include "core/network/media.h"
#include "core/plan/bounds.h"
#include "core/plan/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

std::vector<Shared<Equipment>> cheapestFirst(const Catalog& catalog,
                                             const std::function<bool(const Equipment&)>& suits) {
    std::vector<Shared<Equipment>> types;
    for (const auto& [id, type] : catalog.equipment) {
        if (suits(*type)) {
            types.push_back(type);
        }
    }
    std::ranges::stable_sort(types, {}, [](const Shared<Equipment>& type) { return rankingPriceOf(*type); });
    return types;
}

/// Each new rack gets the cheapest that suits its circuits and raises no error. With no such PDU it gets none, and
/// its outlets stay not assessed.
Result<void> addPdus(Draft& draft, const Catalog& catalog) {
    const Standards& standards = draft.site().standards;
    const auto types = cheapestFirst(catalog, [](const Equipment& type) { return type.info.kind == ItemKind::Pdu; });
    bool feedsStated = true;
    const auto fit = [&](Rack& rack) {
        const RackLimits limits = limitsOf(rack, standards);
        feedsStated = feedsStated && limits.feeds;
        for (auto type = types.begin(); type != types.end() && limits.feeds && !limits.pdu; ++type) {
            if (!suits(**type, limits.feeds->circuit)) {
                continue;
            }
            rack.ownLimits.pdu = *type;
            const Findings findings = checkRack(rack, budgetsOf(rack, standards), standards);
            if (std::ranges::count(findings, Severity::Error, &Finding::severity) == 0) {
                draft.keep(*type);
                return;
            }
            rack.ownLimits.pdu.reset();
        }
    };
    draft.changeRacks(
        [](const Rack& rack) { return rack.planned() && !rack.locked && rack.wholeRackSystem() == nullptr; }, fit);
    return feedsStated ? Result<void>() : fail("Rack PDUs cannot be chosen until the racks' feeds are stated");
}

bool suffices(const CoolingPool& pool) {
    return pool.units.size() > 1 && !over(pool.firmHeat()) && !over(pool.firmFlow());
}

/// How many of a type carry the site's heat to liquid with any one CDU out, beside those that it has.
int cdusNeeded(Site site, const RackAssessments& racks, Plant unit) {
    site.plant.push_back(unit);
    for (CoolingPool pool : assessFacility(site, racks).cooling.pools) {
        const auto own = std::ranges::find(pool.units, unit.id, &Plant::id);
        if (own == pool.units.end() || pool.heat <= Power{}) {
            continue;
        }
        unit = *own;
        pool.units.erase(own);
        int count = 0;
        for (; !suffices(pool) && count < bounds::mostPlant; ++count) {
            unit.id = {-1 - count};
            pool.units.push_back(unit);
        }
        return count;
    }
    return 0;
}

/// Of the in-row type that costs least in all, among those whose capacity and flow are known.
void addCdus(Draft& draft, const Catalog& catalog) {
    Site& site = draft.site();
    const RackAssessments racks = assessRacks(site);
    const auto inRow = [](const Equipment& type) {
        return type.info.kind == ItemKind::Cdu && type.style == "in-row" && type.rating.capacity > Power{} &&
               type.cooling.coolantLitresPerMinute > 0.0;
    };
    Plant best;
    int bestCount = 0;
    for (const Shared<Equipment>& type : cheapestFirst(catalog, inRow)) {
        const Plant unit{.id = {draft.plan().lastId + 1}, .kind = PlantKind::Cdu, .phase = 1, .type = type};
        const int count = cdusNeeded(site, racks, unit);
        if (!best.type || count * rankingPriceOf(*type) < bestCount * rankingPriceOf(**best.type)) {
            best = unit;
            bestCount = count;
        }
    }
    for (int number = 1; bestCount > 0; ++number) {
        best.name = "CDU " + std::to_string(number);
        if (std::ranges::count(site.plant, best.name, &Plant::name) == 0) {
            best.id = draft.newId<PlantId>();
            site.plant.push_back(best);
            draft.keep(best.type);
            --bestCount;
        }
    }
}

/// In each rack that takes planned equipment, once the last of that is in.
void addBlanking(Draft& draft, const Catalog& catalog) {
    auto types = cheapestFirst(catalog, [](const Equipment& type) {
        return type.style == "blanking" && type.chassis.mounting == Mounting::Rack;
    });
    std::ranges::stable_sort(types, std::greater(), [](const Shared<Equipment>& type) { return type->chassis.height; });
    const Standards& standards = draft.site().standards;
    const auto blank = [&](Rack& rack) {
        const int phase = std::ranges::max(rack.devices, {}, &Device::phase).phase;
        for (const Shared<Equipment>& type : types) {
            while (const auto place = inFreeSlot({.id = {-1}, .type = type}, rack, standards, SearchFrom::Bottom)) {
                Device panel = draft.newDevice(type, "blank");
                panel.slot = place->slot;
                panel.phase = phase;
                insertInOrder(rack.devices, std::move(panel));
                draft.keep(type);
            }
        }
    };
    draft.changeRacks(
        [](const Rack& rack) { return !rack.locked && std::ranges::any_of(rack.devices, &Device::planned); }, blank);
}

} // namespace

Result<Plan> chooseCdus(const Plan& plan, const Catalog& catalog) {
    Draft draft(withOptionInView(plan));
    const std::size_t before = draft.site().plant.size();
    addCdus(draft, plan.catalog.over(catalog));
    if (draft.site().plant.size() == before) {
        return fail("No more CDUs are needed for the heat that is known to go to liquid");
    }
    return std::move(draft).finish();
}

Result<void> addFittings(Draft& draft, const Catalog& catalog) {
    const PlacementChoices choices = draft.site().cluster->placement;
    const Catalog known = draft.plan().catalog.over(catalog);
    if (choices.cdus.value_or(false)) {
        addCdus(draft, known);
    }
    if (choices.blanking.value_or(false)) {
        addBlanking(draft, known);
    }
    return choices.pdus.value_or(false) ? addPdus(draft, known) : Result<void>();
}

} // namespace rackwright
