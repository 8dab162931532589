#pragma once

#include <algorithm>

// Plane geometry in millimetres, with y downwards.
namespace rackwright {

struct Spot {
    double x = 0;
    double y = 0;

    Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
    Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Spot&) const = default;
};

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static Box between(Spot one, Spot other) {
        return {std::min(one.x, other.x), std::min(one.y, other.y), std::max(one.x - other.x, other.x - one.x),
                std::max(one.y - other.y, other.y - one.y)};
    }

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Spot corner() const { return {x, y}; }
    Spot middle() const { return {x + width / 2, y + height / 2}; }
    Box inset(double across, double down) const {
        return {x + across, y + down, width - 2 * across, height - 2 * down};
    }
    Box moved(Spot by) const { return {x + by.x, y + by.y, width, height}; }
    Box united(const Box& other) const {
        return between({std::min(x, other.x), std::min(y, other.y)},
                       {std::max(right(), other.right()), std::max(bottom(), other.bottom())});
    }
    bool contains(double atX, double atY) const { return atX >= x && atX <= right() && atY >= y && atY <= bottom(); }
    /// Boxes that only touch do not overlap.
    bool overlaps(const Box& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    bool operator==(const Box&) const = default;
};

} // namespace rackwright
