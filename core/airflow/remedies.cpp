#include "core/airflow/remedies.h"

#include "core/airflow/vents.h"
#include "core/plan/edits/bulk_edits.h"

#include <algorithm>

namespace rackwright::air {
namespace {

/// Less than this is within what the grid alone can change.
constexpr double leastGainKelvin = 0.3;
constexpr std::size_t mostBlankedAtOnce = 50;
constexpr double widestAisle = 3000;

const Cabinet& cabinetOf(const RoomEstimate& estimate, const RackInlet& rack) {
    return estimate.model.hall.cabinets[static_cast<std::size_t>(&rack - estimate.racks.data())];
}

const FloorThing* thingOf(const RoomEstimate& estimate, const RackInlet& rack) {
    return estimate.model.floor && rack.facts.id ? estimate.model.floor->find({rack.facts.id->value}) : nullptr;
}

bool isContained(const FloorPlan& floor, const FloorThing& rack) {
    const Box around =
        stripAhead(rack.area, rack.facing, 600).united(stripAhead(rack.area, opposite(rack.facing), 600));
    return std::ranges::any_of(floor.things, [&](const FloorThing& thing) {
        return thing.isContainment() && thing.area.overlaps(around.inset(floorTolerance, floorTolerance));
    });
}

/// The unbroken row of equipment that a thing is part of.
Box rowOf(const FloorPlan& floor, const FloorThing& member) {
    const bool across = rowRunsAcross(member.facing);
    Box row = member.area;
    for (Box before; std::exchange(before, row) != row;) {
        for (const FloorThing& thing : floor.things) {
            const Box reach = row.inset(across ? -100 : floorTolerance, across ? floorTolerance : -100);
            if (thing.isEquipment() && thing.facing == member.facing && thing.area.overlaps(reach)) {
                row = row.united(thing.area);
            }
        }
    }
    return row;
}

/// The aisle on one side of a rack's row, as far as the next thing or the wall.
Box aisleBeside(const FloorPlan& floor, const FloorThing& rack, Facing side) {
    const Box row = rowOf(floor, rack);
    const Box ahead = stripAhead(row, side, widestAisle).inset(floorTolerance, floorTolerance);
    std::optional<double> width = distanceToWall(row, side, widestAisle, floor.outline);
    for (const FloorThing& thing : floor.things) {
        if (thing.isEquipment() && thing.area.overlaps(ahead)) {
            width = std::min(width.value_or(widestAisle), distanceAhead(row, side, thing.area));
        }
    }
    return stripAhead(row, side, std::max(0.0, width.value_or(usual::coldAisle)));
}

/// The rack of the same size with the coolest air before it, among those with under half the heat.
const RackInlet* coolestLightRack(const RoomEstimate& estimate, const RackInlet& hot) {
    const Cabinet& own = cabinetOf(estimate, hot);
    const auto sizeOf = [](const Cabinet& cabinet) {
        const std::size_t axis = cabinet.intake.axis;
        return std::pair(std::lround(cabinet.body[axis].length() * 100),
                         std::lround(cabinet.body[1 - axis].length() * 100));
    };
    const RackInlet* coolest = nullptr;
    for (const RackInlet& rack : estimate.racks) {
        const Cabinet& other = cabinetOf(estimate, rack);
        if (!rack.isHotSpot() && rack.meanCelsius && wattsOf(other.bands) < wattsOf(own.bands) / 2 &&
            sizeOf(other) == sizeOf(own) && (coolest == nullptr || rack.meanCelsius < coolest->meanCelsius)) {
            coolest = &rack;
        }
    }
    return coolest;
}

struct Candidate {
    Remedy::Kind kind;
    std::string title;
    Result<Plan> plan;
};

std::optional<Candidate> moreAirFor(const Plan& plan, const RoomEstimate& estimate, const FloorThing& rack) {
    const FloorPlan& floor = *estimate.model.floor;
    const auto isUnder = [](const Box& area) {
        return [=](const FloorThing& vent) {
            return vent.isVent() && vent.kind != ThingKind::Return &&
                   area.contains(vent.area.middle().x, vent.area.middle().y);
        };
    };
    Box area = stripAhead(rack.area, rack.facing, floor.floor.tile.base);
    for (int step = 0; step < 2; ++step, area = stripAhead(area, rack.facing, floor.floor.tile.base)) {
        const auto isGrate = [&](const FloorThing& vent) {
            return vent.kind == ThingKind::Grate && isUnder(area)(vent);
        };
        if (std::ranges::none_of(floor.things, isGrate) && std::ranges::none_of(estimate.model.assumedVents, isGrate)) {
            ThingIds replaced;
            for (const FloorThing& vent : floor.things) {
                if (isUnder(area)(vent) && vent.area.width * vent.area.height <= 2 * area.width * area.height) {
                    replaced.insert(vent.id);
                }
            }
            const Result<Plan> added =
                addThingAmongVents(plan, floor.room, {.id = {-1}, .kind = ThingKind::Grate, .area = area});
            return Candidate{Remedy::Kind::Tile,
                             std::string(step == 0 ? "Put a grate" : "Put a second grate") + " before " + rack.name,
                             added.and_then([&](const Plan& next) {
                                 return replaced.empty() ? Result<Plan>(next)
                                                         : removeThings(next, floor.room, replaced);
                             })};
        }
    }
    return std::nullopt;
}

std::vector<Candidate> candidatesFor(const Plan& plan, const Catalog& catalog, const RoomEstimate& estimate,
                                     const RackInlet& rack, const FloorThing& thing) {
    const FloorPlan& floor = *estimate.model.floor;
    std::vector<Candidate> candidates;
    if (rack.facts.openUnits > 0) {
        candidates.push_back({Remedy::Kind::Blanking, "Blank the open units of " + rack.name,
                              blankGaps(plan, {*rack.facts.id}, catalog)});
    }
    RackIds unblanked;
    for (const RackInlet* other : estimate.worstFirst()) {
        if (other->isHotSpot() && other->facts.openUnits > 0 && unblanked.size() < mostBlankedAtOnce) {
            unblanked.insert(*other->facts.id);
        }
    }
    if (unblanked.size() > 1 && unblanked.contains(*rack.facts.id)) {
        candidates.push_back({Remedy::Kind::Blanking,
                              "Blank the " + std::to_string(unblanked.size()) + " hottest racks",
                              blankGaps(plan, unblanked, catalog)});
    }
    for (const ThingKind kind : {ThingKind::ColdAisle, ThingKind::HotAisle}) {
        if (const bool cold = kind == ThingKind::ColdAisle; !isContained(floor, thing)) {
            const Box aisle = aisleBeside(floor, thing, cold ? thing.facing : opposite(thing.facing));
            candidates.push_back(
                {Remedy::Kind::Containment,
                 (cold ? "Contain the cold aisle before " : "Contain the hot aisle behind ") + rack.name,
                 addThing(plan, floor.room, {.id = {-1}, .kind = kind, .area = aisle})});
        }
    }
    if (const auto grate = estimate.model.hall.tiles.empty() ? std::nullopt : moreAirFor(plan, estimate, thing)) {
        candidates.push_back(*grate);
    }
    if (const RackInlet* other = coolestLightRack(estimate, rack)) {
        Things pair{thing, *thingOf(estimate, *other)};
        pair[0].standAt(pair[1].pose());
        pair[1].standAt(thing.pose());
        candidates.push_back(
            {Remedy::Kind::Move, "Swap " + rack.name + " with " + other->name, placeThings(plan, floor.room, pair)});
    }
    return candidates;
}

} // namespace

std::string adviceFor(const RoomEstimate& estimate, const RackInlet& rack) {
    if (!rack.isHotSpot()) {
        return {};
    }
    const double goal = std::min(rack.facts.recommendedCelsius, rack.limit()->celsius);
    const double excess = *rack.worstCelsius() - goal;
    const std::vector<Cooler>& coolers = estimate.model.hall.coolers;
    if (rack.backflowKelvin >= excess / 2) {
        return "Blank its open units";
    }
    if (std::ranges::min(coolers, {}, &Cooler::supplyCelsius).supplyCelsius >= goal - 1) {
        return "Supply cooler air";
    }
    if (estimate.rti > 100.0 || std::ranges::all_of(estimate.solution.coolers, [](const CoolerAir& cooler) {
            return cooler.overloaded || cooler.watts == 0;
        })) {
        return "Add cooling, or move load out";
    }
    const FloorThing* thing = thingOf(estimate, rack);
    if (thing == nullptr || !isContained(*estimate.model.floor, *thing)) {
        return "Contain its aisle";
    }
    return estimate.model.hall.tiles.empty() ? "Move it nearer a cooler" : "Add a grate to its aisle";
}

int hotSpotsOf(const RoomEstimate& estimate) {
    return static_cast<int>(std::ranges::count_if(estimate.racks, &RackInlet::isHotSpot));
}

std::vector<Remedy> tryRemedies(const Plan& plan, const Catalog& catalog, const Outages& outages,
                                const RoomEstimate& estimate, RackId rack, SolveOptions options) {
    const RackInlet* before = estimate.find(rack);
    if (before == nullptr || !before->isHotSpot()) {
        return {};
    }
    options.start = &estimate.solution.field;
    std::vector<Remedy> remedies;
    for (Candidate& candidate : candidatesFor(plan, catalog, estimate, *before, *thingOf(estimate, *before))) {
        if (!candidate.plan || options.progress.cancelled()) {
            continue;
        }
        const Site site = siteOf(*candidate.plan);
        const RoomEstimate trial =
            estimateAir(modelOf(site, *findRoom(site, estimate.model.floor->room), outages), options);
        const RackInlet* after = trial.find(rack);
        if (after != nullptr && after->worstCelsius() &&
            *after->worstCelsius() <= *before->worstCelsius() - leastGainKelvin) {
            remedies.push_back({candidate.kind, std::move(candidate.title), std::move(*candidate.plan),
                                *after->worstCelsius(), hotSpotsOf(trial)});
        }
    }
    std::ranges::stable_sort(remedies, {}, &Remedy::celsius);
    return remedies;
}

} // namespace rackwright::air
