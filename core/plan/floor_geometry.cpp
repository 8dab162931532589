#include "core/plan/floor_geometry.h"

#include "core/base/format.h"

namespace rackwright {
namespace {

constexpr double cellSize = 3000;
constexpr double mostCells = 400;

bool isLarge(const Box& box) {
    return (box.width / cellSize + 1) * (box.height / cellSize + 1) > mostCells;
}

template <class Action>
void forEachCell(const Box& box, Action action) {
    const auto cell = [](double at) { return static_cast<std::int64_t>(std::floor(at / cellSize)); };
    for (std::int64_t column = cell(box.x); column <= cell(box.right()); ++column) {
        for (std::int64_t row = cell(box.y); row <= cell(box.bottom()); ++row) {
            action(column * 1'000'003 + row);
        }
    }
}

/// The bounds of the part of a wall that passes through a box, by Liang and Barsky's clipping.
std::optional<Box> partWithin(Spot from, Spot to, const Box& box) {
    const Spot step = to - from;
    double enters = 0;
    double leaves = 1;
    for (const auto& [towards, room] : {std::pair(-step.x, from.x - box.x),
                                        {step.x, box.right() - from.x},
                                        {-step.y, from.y - box.y},
                                        {step.y, box.bottom() - from.y}}) {
        if (towards < 0) {
            enters = std::max(enters, room / towards);
        } else if (towards > 0) {
            leaves = std::min(leaves, room / towards);
        } else if (room < 0) {
            return std::nullopt;
        }
    }
    const auto at = [&](double share) { return from + Spot{step.x * share, step.y * share}; };
    return enters <= leaves ? std::optional(Box::between(at(enters), at(leaves))) : std::nullopt;
}

Spot after(const std::vector<Spot>& outline, std::size_t index) {
    return outline[(index + 1) % outline.size()];
}

double turnOf(Spot from, Spot via, Spot to) {
    return (via.x - from.x) * (to.y - from.y) - (via.y - from.y) * (to.x - from.x);
}

} // namespace

Facing turned(Facing facing, int quarters) {
    return static_cast<Facing>(((static_cast<int>(facing) + quarters) % 4 + 4) % 4);
}

Box footprintAt(const Pose& pose, double width, double depth) {
    const bool across = rowRunsAcross(pose.facing);
    return {pose.corner.x, pose.corner.y, across ? width : depth, across ? depth : width};
}

Box stripAhead(const Box& box, Facing side, double reach) {
    switch (side) {
    case Facing::North: return Box::between(box.corner(), {box.right(), box.y - reach});
    case Facing::East: return Box::between({box.right(), box.y}, {box.right() + reach, box.bottom()});
    case Facing::South: return Box::between({box.x, box.bottom()}, {box.right(), box.bottom() + reach});
    default: return Box::between(box.corner(), {box.x - reach, box.bottom()});
    }
}

double distanceAhead(const Box& box, Facing side, const Box& other) {
    switch (side) {
    case Facing::North: return box.y - other.bottom();
    case Facing::East: return other.x - box.right();
    case Facing::South: return other.y - box.bottom();
    default: return box.x - other.right();
    }
}

std::vector<Spot> cornersOf(const Box& box) {
    return {box.corner(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

Box boundsOf(const std::vector<Spot>& outline) {
    Box bounds = outline.empty() ? Box{} : Box{outline.front().x, outline.front().y};
    for (const Spot corner : outline) {
        bounds = bounds.united({corner.x, corner.y});
    }
    return bounds;
}

double squareMetresOf(const std::vector<Spot>& outline) {
    double twice = 0;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        twice += turnOf({}, outline[index], after(outline, index));
    }
    return std::abs(twice) / 2e6;
}

std::vector<double> crossings(const std::vector<Spot>& outline, bool across, double at) {
    const auto seen = [across](Spot spot) { return across ? spot : Spot{spot.y, spot.x}; };
    std::vector<double> found;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Spot from = seen(outline[index]);
        const Spot to = seen(after(outline, index));
        if ((from.y <= at) != (to.y <= at)) {
            found.push_back(from.x + (to.x - from.x) * (at - from.y) / (to.y - from.y));
        }
    }
    std::ranges::sort(found);
    return found;
}

bool liesInside(const Box& box, const std::vector<Spot>& outline) {
    const Box inner = box.inset(floorTolerance, floorTolerance);
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (partWithin(outline[index], after(outline, index), inner)) {
            return false;
        }
    }
    const Spot middle = box.middle();
    return std::ranges::count_if(crossings(outline, true, middle.y), [&](double x) { return x < middle.x; }) % 2 == 1;
}

std::optional<double> distanceToWall(const Box& box, Facing side, double reach, const std::vector<Spot>& outline) {
    const Box strip = stripAhead(box.inset(floorTolerance, floorTolerance), side, reach);
    std::optional<double> nearest;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (const std::optional<Box> part = partWithin(outline[index], after(outline, index), strip)) {
            nearest = std::min(nearest.value_or(reach), std::max(0.0, distanceAhead(box, side, *part)));
        }
    }
    return nearest;
}

Result<void> checkOutline(const std::vector<Spot>& outline) {
    if (outline.size() < 3 || outline.size() > bounds::mostCorners) {
        return fail("An outline has from 3 to " + std::to_string(bounds::mostCorners) + " corners");
    }
    for (std::size_t one = 0; one < outline.size(); ++one) {
        const Spot from = outline[one];
        const Spot to = after(outline, one);
        if (std::max(std::abs(from.x), std::abs(from.y)) > bounds::floorPosition.most) {
            return fail("Corner " + std::to_string(one + 1) + " is more than 2 km from the origin");
        }
        for (std::size_t other = one + 1; other < outline.size(); ++other) {
            const Spot start = outline[other];
            const Spot end = after(outline, other);
            if (turnOf(from, to, start) * turnOf(from, to, end) < 0 &&
                turnOf(start, end, from) * turnOf(start, end, to) < 0) {
                return fail("Walls " + std::to_string(one + 1) + " and " + std::to_string(other + 1) + " cross");
            }
        }
    }
    return squareMetresOf(outline) < 1 ? fail("An outline must enclose at least 1 m²") : Result<void>();
}

std::string formatLength(double millimetres, bool imperial) {
    if (!imperial) {
        return std::abs(millimetres) < 10'000 ? formatNumber(millimetres) + " mm"
                                              : formatUpTo(millimetres / 1000, 2) + " m";
    }
    static constexpr std::array<std::string_view, 8> fractions{"", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"};
    const long eighths = std::lround(std::abs(millimetres) / 25.4 * 8);
    const long feet = eighths / 96;
    return (millimetres < 0 && eighths > 0 ? "-" : "") + (feet > 0 ? std::to_string(feet) + "′ " : "") +
           std::to_string(eighths % 96 / 8) + std::string(fractions.at(static_cast<std::size_t>(eighths % 8))) + "″";
}

void BoxIndex::add(std::size_t key, const Box& box) {
    if (isLarge(box)) {
        large_.emplace_back(key, box);
    } else {
        forEachCell(box, [&](std::int64_t cell) { cells_[cell].emplace_back(key, box); });
    }
}

std::vector<std::size_t> BoxIndex::overlapping(const Box& box) const {
    std::vector<std::size_t> keys;
    const auto search = [&](const Entries& entries) {
        for (const auto& [key, other] : entries) {
            if (other.overlaps(box)) {
                keys.push_back(key);
            }
        }
    };
    search(large_);
    if (isLarge(box)) {
        for (const auto& [cell, entries] : cells_) {
            search(entries);
        }
    } else {
        forEachCell(box, [&](std::int64_t cell) {
            if (const auto found = cells_.find(cell); found != cells_.end()) {
                search(found->second);
            }
        });
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

} // namespace rackwright
