#pragma once

#include "core/base/box.h"
#include "core/base/ids.h"
#include "core/base/names.h"
#include "core/base/shared.h"
#include "core/base/units.h"

#include <array>
#include <string>

// What the user stated about a room's floor, in millimetres from its north-west corner. North is up.
// core/facility/floor/floor_plan.h fills in the rest.
namespace rackwright {

/// Clockwise.
enum class Facing { North, East, South, West };

template <>
inline constexpr auto namesOf<Facing> = std::to_array<Named<Facing>>({
    {Facing::North, "north", "North (up)"},
    {Facing::East, "east", "East (right)"},
    {Facing::South, "south", "South (down)"},
    {Facing::West, "west", "West (left)"},
});

/// Where something stands.
struct Pose {
    /// The north-west corner of its footprint.
    Spot corner;
    /// The way that its front looks. A rack draws air in at its front, and a cooler blows it out there.
    Facing facing = Facing::North;

    bool operator==(const Pose&) const = default;
};

/// What a unit of plant takes of a floor. A size left out is its type's, or else assumed.
struct Siting {
    /// With none, the room that it serves, or else the first.
    std::optional<RoomId> room;
    std::optional<Pose> pose;
    std::optional<Length> width;
    std::optional<Length> depth;
    /// To be kept free in front of it.
    std::optional<Length> clearance;

    bool operator==(const Siting&) const = default;
};

/// Equipment, and then fixtures.
enum class ThingKind { Rack, Cooler, Cdu, Panel, Ups, Column, Door, KeepOut, Tile, Grate, Return, ColdAisle, HotAisle };

constexpr bool isAisle(ThingKind value) {
    using enum ThingKind;
    return isOneOf(value, {ColdAisle, HotAisle});
}

constexpr bool isEquipment(ThingKind value) {
    using enum ThingKind;
    return isOneOf(value, {Rack, Cooler, Cdu, Panel, Ups});
}

template <>
inline constexpr auto namesOf<ThingKind> = std::to_array<Named<ThingKind>>({
    {ThingKind::Rack, "rack", "Rack"},
    {ThingKind::Cooler, "cooler", "Cooler"},
    {ThingKind::Cdu, "cdu", "CDU"},
    {ThingKind::Panel, "panel", "Panel"},
    {ThingKind::Ups, "ups", "UPS"},
    {ThingKind::Column, "column", "Column"},
    {ThingKind::Door, "door", "Door"},
    {ThingKind::KeepOut, "keep-out", "Keep-out"},
    {ThingKind::Tile, "tile", "Perforated tile"},
    {ThingKind::Grate, "grate", "Floor grate"},
    {ThingKind::Return, "return", "Ceiling return"},
    {ThingKind::ColdAisle, "cold-containment", "Cold containment"},
    {ThingKind::HotAisle, "hot-containment", "Hot containment"},
});

/// A part of the building. A door's area is what its leaf sweeps, and it faces into the room.
struct Fixture {
    ThingId id;
    ThingKind kind = ThingKind::Column;
    std::string name;
    Box area;
    Facing facing = Facing::North;

    bool operator==(const Fixture&) const = default;
};

/// A picture to trace over.
struct Backdrop {
    /// The bytes of a PNG or JPEG file.
    Shared<std::string> image;
    Box area;

    bool operator==(const Backdrop&) const = default;
};

inline constexpr Length metricTile = millimetres(600);

struct Floor {
    /// The corners of the walls, in order. With none, the room is assumed to be as large as its contents need.
    std::vector<Spot> outline;
    std::optional<Length> ceiling;
    Length tile = metricTile;
    /// A corner of one tile.
    Spot tileOrigin;
    /// Its lengths are in feet and inches, even in a metric plan.
    bool imperial = false;
    std::vector<Fixture> fixtures;
    std::optional<Backdrop> backdrop;
    /// Whether coolers blow into a void beneath it. With none, they are assumed to.
    std::optional<bool> raised;
    /// Its temperature map is an appendix of the audit.
    bool mapInAudit = false;

    bool operator==(const Floor&) const = default;
};

} // namespace rackwright
