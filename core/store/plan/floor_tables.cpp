#include "core/store/plan/floor_tables.h"

#include "core/plan/floor_geometry.h"
#include "core/store/database/cells.h"
#include "core/store/plan/plan_tables.h"

namespace rackwright {
namespace {

using sqlite::cells;
using sqlite::Inserter;
using sqlite::Rows;

QVariantList boxCells(const Box& box) {
    return cells(box.x, box.y, box.width, box.height);
}

Spot spotIn(const Rows& row) {
    return {row.number("x_mm", bounds::floorPosition), row.number("y_mm", bounds::floorPosition)};
}

Box boxIn(const Rows& row) {
    return Box{0, 0, row.number("across_mm", bounds::floorSize), row.number("down_mm", bounds::floorSize)}.moved(
        spotIn(row));
}

std::optional<Length> lengthIn(const Rows& row, const char* column) {
    const std::optional<double> figure = row.optionalNumber(column, bounds::floorSize);
    return figure ? std::optional(millimetres(*figure)) : std::nullopt;
}

} // namespace

QVariantList poseCells(const std::optional<Pose>& pose) {
    return pose ? cells(pose->corner.x, pose->corner.y, pose->facing) : QVariantList(3);
}

std::optional<Pose> poseIn(const Rows& row) {
    return row.isNull("facing") ? std::nullopt : std::optional(Pose{spotIn(row), row.choice<Facing>("facing")});
}

void writeFloors(const sqlite::Database& database, const Plan& plan) {
    Inserter floors(database, "floor");
    Inserter corners(database, "corner");
    Inserter fixtures(database, "fixture");
    Inserter backdrops(database, "backdrop");
    for (const Room& room : plan.baseline.rooms) {
        const Floor& floor = room.floor;
        floors.add(cells(room.id, floor.ceiling, floor.tile, floor.tileOrigin.x, floor.tileOrigin.y, floor.imperial,
                         floor.raised, floor.mapInAudit));
        for (const Spot corner : floor.outline) {
            corners.add(cells(room.id, corner.x, corner.y));
        }
        for (const Fixture& fixture : floor.fixtures) {
            fixtures.add(cells(room.id, fixture.id, fixture.kind, fixture.name, fixture.facing) +
                         boxCells(fixture.area));
        }
        if (floor.backdrop) {
            backdrops.add(cells(room.id) + sqlite::blobCell(*floor.backdrop->image) + boxCells(floor.backdrop->area));
        }
    }
    Inserter sitings(database, "siting");
    const auto writeSitings = [&](std::optional<OptionId> option, const std::vector<Plant>& plant) {
        for (const Plant& unit : plant) {
            if (const Siting& siting = unit.siting; siting != Siting{}) {
                sitings.add(cells(option, unit.id, siting.room, siting.width, siting.depth, siting.clearance) +
                            poseCells(siting.pose));
            }
        }
    };
    writeSitings(std::nullopt, plan.baseline.plant);
    for (const Option& option : plan.options) {
        writeSitings(option.id, option.plant);
    }
}

void readFloors(const sqlite::Database& database, Plan& plan) {
    const auto floorIn = [&](const Rows& row) -> Floor& { return referredTo(row, "room", plan.baseline.rooms).floor; };
    for (Rows row(database, "floor"); row.next();) {
        floorIn(row) = {.ceiling = lengthIn(row, "ceiling_mm"),
                        .tile = millimetres(row.number("tile_mm", bounds::tileSize)),
                        .tileOrigin = spotIn(row),
                        .imperial = row.flag("imperial"),
                        .raised = row.isNull("raised") ? std::nullopt : std::optional(row.flag("raised")),
                        .mapInAudit = row.flag("map_in_audit")};
    }
    for (Rows row(database, "corner"); row.next();) {
        floorIn(row).outline.push_back(spotIn(row));
    }
    for (const Room& room : plan.baseline.rooms) {
        if (const Result<void> sound = checkOutline(room.floor.outline); !sound && !room.floor.outline.empty()) {
            throw sqlite::Failure{sound.error().at("table corner, room " + inQuotes(room.name))};
        }
    }
    for (Rows row(database, "fixture"); row.next();) {
        const NumberRule givenOut{.least = 1, .most = static_cast<double>(plan.lastId), .whole = true};
        const Fixture fixture{{static_cast<std::int64_t>(row.number("id", givenOut))},
                              row.choice<ThingKind>("kind"),
                              row.text("name"),
                              boxIn(row),
                              row.choice<Facing>("facing")};
        if (isEquipment(fixture.kind)) {
            row.refuse("kind", "equipment is not a fixture");
        }
        floorIn(row).fixtures.push_back(fixture);
    }
    for (Rows row(database, "backdrop"); row.next();) {
        floorIn(row).backdrop = Backdrop{Shared(row.bytes("image")), boxIn(row)};
    }
    for (Rows row(database, "siting"); row.next();) {
        std::vector<Plant>& plant =
            row.isNull("option") ? plan.baseline.plant : referredTo(row, "option", plan.options).plant;
        referredTo(row, "plant", plant).siting = {looseIdIn<RoomId>(row, "room"), poseIn(row),
                                                  lengthIn(row, "width_mm"), lengthIn(row, "depth_mm"),
                                                  lengthIn(row, "clearance_mm")};
    }
}

} // namespace rackwright
