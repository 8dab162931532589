#include "core/facility/rules/floor_rules.h"

#include "core/findings/raising.h"

namespace rackwright {
namespace {

/// Screening distances of our own: how far a rack's intake and exhaust are taken to reach, and to spread sideways.
constexpr double airReach = 1500;
constexpr double airSpread = 300;

Finding findingOn(const FloorThing& thing, RoomId room, Wording wording) {
    Subject subject{.name = thing.name, .room = room};
    if (thing.kind == ThingKind::Rack) {
        subject.rack = RackId{thing.id.value};
    } else {
        subject.plant = PlantId{thing.id.value};
    }
    return raised(std::move(subject), std::move(wording));
}

/// A quick test that spares most pairs of racks the exact one.
bool couldBlowOn(const FloorThing& rack, const Box& intake) {
    const bool across = rowRunsAcross(rack.facing);
    return stripAhead(rack.area, opposite(rack.facing), airReach)
        .inset(across ? -airSpread : 0, across ? 0 : -airSpread)
        .overlaps(intake);
}

bool statesAnyPlace(const Site& site, const Room& room) {
    return !room.floor.outline.empty() || !room.floor.fixtures.empty() ||
           std::ranges::any_of(room.racks, [](const Shared<Rack>& rack) { return rack->pose.has_value(); }) ||
           std::ranges::any_of(site.plant, [](const Plant& unit) { return unit.siting.pose.has_value(); });
}

} // namespace

FloorJudge::FloorJudge(const FloorPlan& plan, const std::function<bool(const FloorThing&)>& absent) : plan_(plan) {
    for (std::size_t index = 0; index < plan.things.size(); ++index) {
        const FloorThing& thing = plan.things[index];
        if (thing.placing != Placing::Waiting && !(absent && absent(thing))) {
            index_.add(index, thing.area);
        }
    }
}

std::vector<const FloorThing*> FloorJudge::around(const FloorThing& thing, const Box& area) const {
    std::vector<const FloorThing*> found;
    for (const std::size_t index : index_.overlapping(area.inset(floorTolerance, floorTolerance))) {
        if (plan_.things[index].id != thing.id) {
            found.push_back(&plan_.things[index]);
        }
    }
    return found;
}

std::optional<Obstacle> FloorJudge::obstacleAhead(const FloorThing& thing, Facing side, double reach) const {
    std::optional<Obstacle> nearest;
    if (const std::optional<double> wall = distanceToWall(thing.area, side, reach, plan_.floor.outline)) {
        nearest = Obstacle{*wall};
    }
    for (const FloorThing* other : around(thing, stripAhead(thing.area, side, reach))) {
        const double distance = std::max(0.0, distanceAhead(thing.area, side, other->area));
        if (other->isSolid() && (!nearest || distance < nearest->distance)) {
            nearest = Obstacle{distance, other};
        }
    }
    return nearest;
}

Box FloorJudge::airOf(const FloorThing& rack, Facing side) const {
    const std::optional<Obstacle> obstacle = obstacleAhead(rack, side, airReach);
    return stripAhead(rack.area, side, obstacle ? obstacle->distance : airReach);
}

std::optional<Finding> FloorJudge::checkSide(const FloorThing& thing, bool front) const {
    double needed = front ? thing.front : thing.rear;
    const std::optional<Obstacle> obstacle =
        needed > 0 ? obstacleAhead(thing, front ? thing.facing : opposite(thing.facing), needed) : std::nullopt;
    if (!obstacle) {
        return std::nullopt;
    }
    const bool isRack = thing.kind == ThingKind::Rack;
    const bool aisle = isRack && (obstacle->thing == nullptr || obstacle->thing->kind == ThingKind::Rack);
    bool stated = front ? thing.frontStated : thing.rearStated;
    if (isRack && !aisle && thing.rear < needed) {
        // A column may narrow a cold aisle, as long as a person can still work there.
        needed = thing.rear;
        stated = thing.rearStated;
    }
    if (obstacle->distance >= needed - floorTolerance) {
        return std::nullopt;
    }
    const auto length = [this](double size) { return formatLength(size, plan_.floor.imperial); };
    const std::string gap = length(obstacle->distance);
    const std::string name = obstacle->thing != nullptr ? obstacle->thing->name : "A wall";
    const std::string ofAisle = std::string(front ? "The cold" : "The hot") + " aisle is " + gap + " wide";
    const std::string ofService = name + " leaves " + gap + (front ? " in front" : " behind") + " for service";
    const std::string& what = aisle ? ofAisle : ofService;
    // Each side has a rule of its own, so that waiving one leaves the other open.
    const Rule& inAisle = front ? rules::floorAisle : rules::floorAisleRear;
    const Rule& forService = front ? rules::floorClearance : rules::floorClearanceRear;
    Finding finding = findingOn(
        thing, plan_.room,
        {.rule = aisle ? inAisle : forService,
         .message = what + ", and " + length(needed) + (stated ? " is required" : " is advised"),
         .action = "Open the gap by " + length(needed - obstacle->distance),
         .formula = "The clear distance from its face to the nearest wall, column or equipment straight ahead",
         .milder = !stated});
    finding.required = needed;
    finding.available = obstacle->distance;
    finding.unit = "mm";
    finding.source = stated ? "" : finding.source;
    return finding;
}

std::optional<Finding> FloorJudge::checkExhaust(const FloorThing& rack) const {
    const Box intake = airOf(rack, rack.facing);
    const Box doorstep = stripAhead(rack.area, rack.facing, airSpread).inset(floorTolerance, floorTolerance);
    for (const FloorThing* other : around(rack, intake.inset(-airReach - airSpread, -airReach - airSpread))) {
        bool breathes = other->kind == ThingKind::HotAisle && other->area.overlaps(doorstep);
        if (other->kind == ThingKind::Rack && couldBlowOn(*other, intake)) {
            const bool across = rowRunsAcross(other->facing);
            const Box exhaust =
                airOf(*other, opposite(other->facing)).inset(across ? -airSpread : 0, across ? 0 : -airSpread);

            breathes = exhaust.overlaps(intake.inset(floorTolerance, floorTolerance));
        }
        if (breathes) {
            return findingOn(rack, plan_.room,
                             {rules::floorExhaust,
                              other->kind == ThingKind::Rack ? "It takes in another rack's exhaust air"
                                                             : "It draws its air from a contained hot aisle",
                              "Turn the racks so that fronts face fronts and rears face rears",
                              "The 1.5 m of free floor before it meets the 1.5 m behind another rack, widened by 0.3 m "
                              "on each side. A screening rule, not an airflow calculation"});
        }
    }
    return std::nullopt;
}

Findings FloorJudge::check(const FloorThing& thing) const {
    if (!thing.isEquipment()) {
        return {};
    }
    if (!plan_.outlineAssumed() && !liesInside(thing.area, plan_.outline)) {
        return {findingOn(thing, plan_.room,
                          {rules::floorOutside, "The footprint is not within the walls of " + plan_.name,
                           "Move the equipment, or correct the room's outline"})};
    }
    for (const FloorThing* other : around(thing, thing.area)) {
        if (!other->isContainment() && !other->isVent()) {
            const std::string verb = other->kind == ThingKind::Door ? "It blocks " : "It overlaps ";
            return {findingOn(thing, plan_.room,
                              {.rule = rules::floorOverlap,
                               .message = verb + other->name,
                               .action = "Move the equipment to free floor",
                               .instance = std::to_string(other->id.value)})};
        }
    }
    Findings findings;
    for (const std::optional<Finding>& finding : {checkSide(thing, true), checkSide(thing, false),
                                                  thing.kind == ThingKind::Rack ? checkExhaust(thing) : std::nullopt}) {
        if (finding) {
            findings.push_back(*finding);
        }
    }
    return findings;
}

Findings checkFloor(const FloorPlan& plan) {
    const FloorJudge judge(plan, [](const FloorThing& thing) { return thing.placing != Placing::Stated; });
    Findings findings;
    for (const FloorThing& thing : plan.things) {
        if (thing.placing == Placing::Stated) {
            std::ranges::move(judge.check(thing), std::back_inserter(findings));
        } else if (thing.placing == Placing::Waiting) {
            findings.push_back(findingOn(thing, plan.room,
                                         {rules::floorUnplaced, "No free place was found for it in " + plan.name,
                                          "Give the equipment a place on the Floor page"}));
        }
    }
    return findings;
}

FloorFindings checkFloors(const Site& site, const Site* before, const FloorFindings& earlier) {
    const bool comparable = before != nullptr && before->rooms.size() == site.rooms.size() &&
                            before->standards == site.standards && before->plant == site.plant;
    FloorFindings all;
    for (std::size_t index = 0; index < site.rooms.size(); ++index) {
        const Room& room = site.rooms[index];
        const Room* old = comparable ? &before->rooms[index] : nullptr;
        if (old != nullptr && old->id == room.id && earlier.contains(room.id) && old->name == room.name &&
            old->floor == room.floor && std::ranges::equal(old->racks, room.racks, standsAlike)) {
            all.emplace(room.id, earlier.at(room.id));
        } else {
            all.emplace(room.id, std::make_shared<const Findings>(
                                     statesAnyPlace(site, room) ? checkFloor(floorPlanOf(site, room)) : Findings()));
        }
    }
    return all;
}

} // namespace rackwright
