#pragma once

#include "core/airflow/estimate.h"
#include "core/document/drawings/shading.h"

// The temperature map and its section, in the floor's own millimetres.
namespace rackwright {

/// A plane through a room.
struct AirSlice {
    /// The axis that it cuts: 0 for a section that runs north to south, 1 for west to east, and 2 for a map.
    std::size_t across = 2;
    double metres = 1.5;

    /// Of a spot in its drawing. In a section, y is minus the height.
    air::Point pointAt(Spot spot) const;
    Box boxOf(const air::Cuboid& body) const;
    bool operator==(const AirSlice&) const = default;
};

/// The scale is the same for every room, so that two maps can be compared: blues up to the recommended 27 °C.
Ink inkOfAir(double celsius);
Legend airLegend(Units units);

/// Bands of temperature and arrows of flow, as finely as `style.pixel` can show and within `style.within`.
Drawing drawAir(const air::Field& field, const AirSlice& slice, const FloorStyle& style);

/// A rack's state, and its inlet that is nearest its limit.
RackShade shadeOfInlet(const air::RackInlet* rack, Units units);

/// The vertical plane through the hottest rack that shows its front and its back.
AirSlice sectionThrough(const air::RoomEstimate& estimate, const air::RackInlet* rack = nullptr);
/// "North to south, 4.2 m from the west wall"
std::string sliceTitle(const air::RoomEstimate& estimate, const AirSlice& slice);

/// The air in a vertical plane, with the floor, the ceiling and what it cuts.
Drawing drawSection(const air::RoomEstimate& estimate, const AirSlice& slice, const FloorStyle& style);

/// The line along which a section is cut, on the map.
void addSectionLine(Drawing& drawing, const air::Hall& hall, const AirSlice& section, double pixel);

/// "24.3 °C · 0.4 m/s"; empty where there is no air.
std::string airTextAt(const air::Field& field, const air::Point& point, Units units = {});

/// The map above its section and its legend, on paper.
Drawing drawAirSheet(const air::RoomEstimate& estimate, double mostWidth, double mostHeight);

} // namespace rackwright
