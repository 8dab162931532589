#pragma once

#include "core/document/drawings/elevation.h"

#include <map>

namespace rackwright {

/// Where the elevations of a whole site are, in millimetres: rows side by side, and room below room.
struct RackBoard {
    /// One face of one rack.
    struct Stand {
        Shared<Rack> rack;
        RackGeometry geometry;
        Spot corner;

        Box box() const { return {corner.x, corner.y, RackGeometry::width, geometry.height()}; }
    };
    struct Row {
        RoomId room;
        /// "Hall 1 › Row A", or in a site of one room "Row A".
        std::string title;
        /// Around its racks.
        Box box;
        RackId first;
    };

    /// A rack's faces follow each other.
    std::vector<Stand> stands;
    std::vector<Row> rows;
    Box bounds;
    std::size_t faces = 1;
    /// The index of each rack's first stand.
    std::map<RackId, std::size_t> indexes;

    const Stand* standAt(Spot spot) const;
    const Stand* standOf(RackId rack) const;
    /// The rack that many places further on; null beyond either end.
    const Rack* beside(RackId rack, int steps) const;
    /// How many places further on `to` is.
    int stepsBetween(RackId from, RackId to) const;
    /// The line above a row, for its title.
    static Box captionOf(const Row& row);
};

RackBoard boardOf(const Site& site, const std::vector<Face>& faces);

} // namespace rackwright
