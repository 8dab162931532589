#include "core/io/plan/floor_tables.h"

#include "core/io/plan/plan_tables.h"
#include "core/model/floor_geometry.h"

namespace rackwright {
namespace {

using sqlite::Inserter;
using sqlite::Rows;

constexpr auto schema = std::to_array<const char*>({
    "CREATE TABLE floor (room INT UNIQUE REFERENCES room (id), ceiling_mm REAL, tile_mm REAL, x_mm REAL, y_mm REAL, "
    "imperial INTEGER, raised INTEGER, map_in_audit INTEGER)",
    "CREATE TABLE corner (room INTEGER REFERENCES room (id), x_mm REAL, y_mm REAL)",
    "CREATE TABLE fixture (room INTEGER REFERENCES room (id), id INT UNIQUE, kind TEXT, name TEXT, facing TEXT, "
    "x_mm REAL, y_mm REAL, across_mm REAL, down_mm REAL)",
    "CREATE TABLE backdrop (room INT UNIQUE REFERENCES room (id), image BLOB, x_mm REAL, y_mm REAL, across_mm REAL, "
    "down_mm REAL)",
    "CREATE TABLE siting (option INTEGER REFERENCES option (id), plant INTEGER, room INTEGER, width_mm REAL, "
    "depth_mm REAL, clearance_mm REAL, x_mm REAL, y_mm REAL, facing TEXT)",
});

QVariant keyCell(auto value) {
    return QString::fromStdString(std::string(keyOf(value)));
}

QVariant lengthCell(const std::optional<Length>& length) {
    return length ? QVariant(length->base) : QVariant();
}

template <class Thing>
QVariant idCell(std::optional<Id<Thing>> id) {
    return id ? QVariant(static_cast<qlonglong>(id->value)) : QVariant();
}

QVariantList boxCells(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}

Spot spotIn(const Rows& row) {
    return {row.number("x_mm", rules::floorPosition), row.number("y_mm", rules::floorPosition)};
}

Box boxIn(const Rows& row) {
    return Box{0, 0, row.number("across_mm", rules::floorSize), row.number("down_mm", rules::floorSize)}.moved(
        spotIn(row));
}

std::optional<Length> lengthIn(const Rows& row, const char* column) {
    const std::optional<double> figure = row.optionalNumber(column, rules::floorSize);
    return figure ? std::optional(millimetres(*figure)) : std::nullopt;
}

template <class Thing>
Thing& ownerIn(const Rows& row, const char* column, std::vector<Thing>& things) {
    const auto found = std::ranges::find(things, looseIdIn<Id<Thing>>(row, column).value_or(Id<Thing>{}), &Thing::id);
    if (found == things.end()) {
        row.refuse(column, "it refers to something that the plan does not hold");
    }
    return *found;
}

} // namespace

QVariantList poseCells(const std::optional<Pose>& pose) {
    return pose ? QVariantList{pose->corner.x, pose->corner.y, keyCell(pose->facing)} : QVariantList(3);
}

std::optional<Pose> poseIn(const Rows& row) {
    return row.isNull("facing") ? std::nullopt : std::optional(Pose{spotIn(row), row.choice<Facing>("facing")});
}

void writeFloors(const sqlite::Database& database, const Plan& plan) {
    for (const char* statement : schema) {
        database.run(statement);
    }
    Inserter floors(database, "floor");
    Inserter corners(database, "corner");
    Inserter fixtures(database, "fixture");
    Inserter backdrops(database, "backdrop");
    for (const Room& room : plan.baseline.rooms) {
        const Floor& floor = room.floor;
        const QVariant id = idCell(std::optional(room.id));
        floors.add({id, lengthCell(floor.ceiling), floor.tile.base, floor.tileOrigin.x, floor.tileOrigin.y,
                    floor.imperial ? 1 : 0, floor.raised ? QVariant(*floor.raised ? 1 : 0) : QVariant(),
                    floor.mapInAudit ? 1 : 0});
        for (const Spot corner : floor.outline) {
            corners.add({id, corner.x, corner.y});
        }
        for (const Fixture& fixture : floor.fixtures) {
            fixtures.add(QVariantList{id, idCell(std::optional(fixture.id)), keyCell(fixture.kind),
                                      QString::fromStdString(fixture.name), keyCell(fixture.facing)} +
                         boxCells(fixture.area));
        }
        if (floor.backdrop) {
            backdrops.add(QVariantList{id, QByteArray::fromStdString(*floor.backdrop->image)} +
                          boxCells(floor.backdrop->area));
        }
    }
    Inserter sitings(database, "siting");
    const auto writeSitings = [&](std::optional<OptionId> option, const std::vector<Plant>& plant) {
        for (const Plant& unit : plant) {
            if (const Siting& siting = unit.siting; siting != Siting{}) {
                sitings.add(QVariantList{idCell(option), idCell(std::optional(unit.id)), idCell(siting.room),
                                         lengthCell(siting.width), lengthCell(siting.depth),
                                         lengthCell(siting.clearance)} +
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
    const auto floorIn = [&](const Rows& row) -> Floor& { return ownerIn(row, "room", plan.baseline.rooms).floor; };
    for (Rows row(database, "floor"); row.next();) {
        floorIn(row) = {.ceiling = lengthIn(row, "ceiling_mm"),
                        .tile = millimetres(row.number("tile_mm", rules::tileSize)),
                        .tileOrigin = spotIn(row),
                        .imperial = row.number("imperial", {.most = 1}) != 0,
                        .raised =
                            row.isNull("raised") ? std::nullopt : std::optional(row.number("raised", {.most = 1}) != 0),
                        .mapInAudit = row.number("map_in_audit", {.most = 1}) != 0};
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
        if (fixture.kind < ThingKind::Column) {
            row.refuse("kind", "equipment is not a fixture");
        }
        floorIn(row).fixtures.push_back(fixture);
    }
    for (Rows row(database, "backdrop"); row.next();) {
        floorIn(row).backdrop = Backdrop{Shared(row.bytes("image")), boxIn(row)};
    }
    for (Rows row(database, "siting"); row.next();) {
        std::vector<Plant>& plant =
            row.isNull("option") ? plan.baseline.plant : ownerIn(row, "option", plan.options).plant;
        ownerIn(row, "plant", plant).siting = {looseIdIn<RoomId>(row, "room"), poseIn(row), lengthIn(row, "width_mm"),
                                               lengthIn(row, "depth_mm"), lengthIn(row, "clearance_mm")};
    }
}

} // namespace rackwright
