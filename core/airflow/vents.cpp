#include "core/airflow/vents.h"

#include "core/airflow/room_model.h"

#include <algorithm>

namespace rackwright::air {
namespace {

Things assumedVentsOf(const Plan& plan, RoomId id) {
    const Site site = siteOf(plan);
    const Room* room = findRoom(site, id);
    return room != nullptr ? modelOf(site, *room).assumedVents : Things();
}

Result<Plan> withVents(const Plan& plan, RoomId room, const Things& vents) {
    return fixLayout(plan, room).map([&](Plan changed) {
        std::vector<Fixture>& fixtures = std::ranges::find(changed.baseline.rooms, room, &Room::id)->floor.fixtures;
        for (const FloorThing& vent : vents) {
            const auto number = std::ranges::count(fixtures, vent.kind, &Fixture::kind) + 1;
            fixtures.push_back({changed.newId<ThingId>(), vent.kind,
                                std::string(labelOf(vent.kind)) + " " + std::to_string(number), vent.area});
        }
        return changed;
    });
}

} // namespace

double openShareOf(ThingKind vent) {
    if (vent == ThingKind::Tile) {
        return 0.25;
    }
    return vent == ThingKind::Grate ? 0.56 : 0.8;
}

FloorThing tileBefore(const FloorThing& rack, double kilogramsPerSecond, Length tile) {
    constexpr double usualPascals = 12.5;
    const Box area = stripAhead(rack.area, rack.facing, tile.base);
    const auto passedBy = [&](ThingKind kind) {
        return area.width * area.height / 1e6 *
               std::sqrt(2 * usualPascals * seaLevelDensity / lossCoefficient(openShareOf(kind)));
    };
    const bool needsGrate = kilogramsPerSecond > std::sqrt(passedBy(ThingKind::Tile) * passedBy(ThingKind::Grate));
    return {.kind = needsGrate ? ThingKind::Grate : ThingKind::Tile, .area = area, .placing = Placing::Assumed};
}

FloorThing returnOver(const Box& area) {
    return {.kind = ThingKind::Return, .area = area, .placing = Placing::Assumed};
}

Result<Plan> withAssumedVents(const Plan& plan, RoomId room) {
    return withVents(plan, room, assumedVentsOf(plan, room));
}

Result<Plan> addThingAmongVents(const Plan& plan, RoomId room, const FloorThing& thing) {
    if (!thing.isVent()) {
        return addThing(plan, room, thing);
    }
    Things assumed = assumedVentsOf(plan, room);
    std::erase_if(assumed, [&](const FloorThing& vent) {
        const bool replaced = vent.area.width * vent.area.height <= 2 * thing.area.width * thing.area.height &&
                              thing.area.contains(vent.area.middle().x, vent.area.middle().y);
        return replaced || (vent.kind == ThingKind::Return) != (thing.kind == ThingKind::Return);
    });
    return withVents(plan, room, assumed).and_then([&](const Plan& fixed) { return addThing(fixed, room, thing); });
}

} // namespace rackwright::air
