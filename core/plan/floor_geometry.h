#pragma once

#include "core/base/parse.h"
#include "core/plan/floor.h"

#include <unordered_map>

namespace rackwright {

namespace bounds {
inline constexpr NumberRule floorPosition{.least = -2'000'000, .most = 2'000'000, .unit = "mm"};
inline constexpr NumberRule floorSize{.least = 10, .most = 2'000'000, .unit = "mm"};
/// Of a room itself, where a bare number in US units is feet.
inline constexpr NumberRule roomSize{.least = 1000, .most = floorSize.most, .unit = "mm"};
inline constexpr NumberRule tileSize{.least = 100, .most = 10'000, .unit = "mm"};
inline constexpr std::size_t mostCorners = 200;
inline constexpr int mostBackdropBytes = 30'000'000;
} // namespace bounds

/// Things closer than this are taken to touch, so that rounding inches never makes an overlap.
inline constexpr double floorTolerance = 0.5;

Facing turned(Facing facing, int quarters);
inline Facing opposite(Facing facing) {
    return turned(facing, 2);
}
/// Whether a row of things that face this way runs from west to east.
inline bool rowRunsAcross(Facing facing) {
    return facing == Facing::North || facing == Facing::South;
}

Box footprintAt(const Pose& pose, double width, double depth);
/// The strip that adjoins one side of a box. A negative reach gives a strip inside it.
Box stripAhead(const Box& box, Facing side, double reach);
/// How far `other` begins beyond that side of `box`.
double distanceAhead(const Box& box, Facing side, const Box& other);

std::vector<Spot> cornersOf(const Box& box);
Box boundsOf(const std::vector<Spot>& outline);
double squareMetresOf(const std::vector<Spot>& outline);
/// The stretches of a line, across at `y` or down at `x`, that lie inside the outline: starts and ends in turn.
std::vector<double> crossings(const std::vector<Spot>& outline, bool across, double at);
bool liesInside(const Box& box, const std::vector<Spot>& outline);
/// The distance from one side of a box to the nearest wall straight ahead of it, if that is within `reach`.
std::optional<double> distanceToWall(const Box& box, Facing side, double reach, const std::vector<Spot>& outline);
/// Refuses too few or too many corners, and walls that cross.
Result<void> checkOutline(const std::vector<Spot>& outline);

/// "1,200 mm" and "12.35 m", or "3′ 11¼″".
std::string formatLength(double millimetres, bool imperial);

/// Finds the boxes near a place without looking at all of them.
class BoxIndex {
public:
    void add(std::size_t key, const Box& box);
    /// The keys of the boxes that overlap it, in order.
    std::vector<std::size_t> overlapping(const Box& box) const;

private:
    using Entries = std::vector<std::pair<std::size_t, Box>>;

    std::unordered_map<std::int64_t, Entries> cells_;
    /// Those that would fill too many cells.
    Entries large_;
};

} // namespace rackwright
