#pragma once

#include "core/network/members.h"

namespace rackwright {

/// The way that a cable takes: up its rack, along a tray above the row to one of its ends, square across the room to
/// the end of the other row, and down. It holds for any site with the same racks in the same places.
class Routes {
public:
    /// From the top of a rack to its tray, and what is left for dressing at each end. Both are assumptions.
    static constexpr Length trayAbove = millimetres(300);
    static constexpr Length slackAtEnd = millimetres(500);

    explicit Routes(const Site& site);

    /// None if either is unracked, or they are in two rooms and the route between rooms is not stated.
    std::optional<Length> between(const Member& one, const Member& other) const;

    /// No route is longer. None where some cannot be known.
    std::optional<Length> longest() const;

private:
    struct Station {
        std::size_t room = 0;
        int row = 0;
        Spot at;
        std::array<Spot, 2> rowEnds;
        double tray = 0;
    };

    void addRoom(const Site& site, std::size_t room);
    std::optional<double> overhead(const Station& one, const Station& other) const;

    std::vector<Station> stations_;
    std::optional<Length> betweenRooms_;
    int rows_ = 0;
};

/// Whether the routes of one site hold for the other.
bool sameLayout(const Site& one, const Site& other);

/// The shortest length that cables are sold in which is long enough.
Length stockLength(Length routed);

} // namespace rackwright
