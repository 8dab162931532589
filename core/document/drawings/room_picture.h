#pragma once

#include "core/document/document.h"
#include "core/document/drawings/room_scene.h"

#include <set>

namespace rackwright {

/// Where a room is seen from, in degrees. Parallel lines stay parallel, so sizes can be compared across the picture.
struct Camera {
    /// From the south, and then round by the east.
    double turn = 32;
    /// Above the floor.
    double tilt = 33;
};

struct PictureStyle {
    /// The millimetres in the thinnest line. It sets what is too small to draw.
    double pixel = 20;
    std::set<ThingId> selected;
};

/// In millimetres, with the middle of the floor at the origin.
Drawing drawRoom(const RoomScene& scene, const Camera& camera, const PictureStyle& style);
Box extentOf(const RoomScene& scene, const Camera& camera);

/// The nearest thing at a point of that picture. Containment is seen through.
const Solid* solidAt(const RoomScene& scene, const Camera& camera, Spot spot);

/// On paper, with a key beneath it.
Drawing drawRoomSheet(const Site& site, const Room& room, double width, double mostHeight);

/// A figure of each room that has racks, up to `most` of them, those with planned equipment first.
std::vector<Block> roomPictures(const Site& site, std::size_t most, double mostHeight);

} // namespace rackwright
