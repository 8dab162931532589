#pragma once

#include "core/facility/floor/floor_edits.h"
#include "core/facility/rules/floor_rules.h"

// Where things would stand after a drag, a turn or an alignment. placeThings makes it so.
namespace rackwright {

Things thingsOf(const FloorPlan& floor, const ThingIds& chosen);
Box boundsOf(const Things& things);

Things movedBy(Things things, Spot step);
/// Clockwise, as one body about its middle.
Things turnedBy(Things things, int quarters);
/// Each turns about on the spot.
Things turnedAround(Things things);
/// Each moves straight towards that side, as far as the one that is furthest there.
Things alignedTo(Things things, Facing side);
/// Along the longer side of their bounds: shoulder to shoulder, or with equal gaps between the two outermost.
Things closedUp(Things things);
Things spreadEvenly(Things things);

/// The findings that other things would gain if these stood here. The judge must have left these out.
Findings harmDoneBy(const Things& moved, const FloorPlan& floor, const FloorJudge& judge);

/// Draws the edges of a box to tile lines, walls and other things.
class Snapper {
public:
    Snapper(const FloorPlan& floor, const ThingIds& absent);

    /// How far to move it. Beyond `reach` of everything, it goes to a round figure.
    Spot pull(const Box& box, double reach) const;

private:
    double pull(double from, double to, bool across, double reach) const;

    /// Edges that run down, by their x, and those that run across, by their y.
    std::array<std::vector<double>, 2> edges_;
    Floor floor_;
};

/// The picture once the distance between two of its points is known. The first point stays where it is.
Backdrop scaledThrough(Backdrop backdrop, Spot first, Spot second, Length distance);

/// The outline stretched to new bounds, with its north-west corner where it was.
std::vector<Spot> stretchedTo(std::vector<Spot> outline, double width, double height);

} // namespace rackwright
