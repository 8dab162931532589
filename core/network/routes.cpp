#include "core/network/routes.h"

#include "core/facility/floor/floor_plan.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

constexpr double halfUnitMillimetres = 22.225;
/// A tray runs on over a gap this wide, such as an in-row cooler.
constexpr double widestGapInRow = 1000;

double squareDistance(Spot one, Spot other) {
    return std::abs(one.x - other.x) + std::abs(one.y - other.y);
}

/// A device with no position, and a rack-scale system, count from the floor, which is the longest way.
double portHeight(const Device& device) {
    return device.slot && !device.type->fillsRack()
               ? (device.slot->bottom + device.height() / 2).base * halfUnitMillimetres
               : 0;
}

/// A rack as its row sees it.
struct InRow {
    bool across;
    double line;
    double start;
    double end;
    std::size_t rack;

    Spot at(double along) const { return across ? Spot{along, line} : Spot{line, along}; }
};

} // namespace

Routes::Routes(const Site& site) : betweenRooms_(site.cluster->support.betweenRooms) {
    for (std::size_t room = 0; room < site.rooms.size(); ++room) {
        addRoom(site, room);
    }
}

void Routes::addRoom(const Site& site, std::size_t room) {
    const std::vector<Shared<Rack>>& racks = site.rooms[room].racks;
    const FloorPlan floor = floorPlanOf(site, site.rooms[room]);
    std::vector<InRow> places;
    for (std::size_t index = 0; index < racks.size(); ++index) {
        const FloorThing& thing = floor.things[index];
        const Box& area = thing.area;
        const Box front = stripAhead(area, thing.facing, 0);
        const Spot middle{area.x + area.width / 2, area.y + area.height / 2};
        // Racks of one row have their fronts in line, whatever their depths.
        places.push_back(rowRunsAcross(thing.facing)
                             ? InRow{true, std::round(front.y / 100), area.x, area.right(), stations_.size()}
                             : InRow{false, std::round(front.x / 100), area.y, area.bottom(), stations_.size()});
        stations_.push_back(
            {.room = room,
             .at = middle,
             .tray = heightOf(*racks[index], site.standards).base * halfUnitMillimetres + trayAbove.base});
    }
    std::ranges::sort(places, {}, [](const InRow& place) { return std::tuple(place.across, place.line, place.start); });
    for (auto first = places.begin(); first != places.end(); ++rows_) {
        auto last = std::adjacent_find(first, places.end(), [](const InRow& one, const InRow& next) {
            return one.across != next.across || one.line != next.line || next.start - one.end > widestGapInRow;
        });
        last = last == places.end() ? last - 1 : last;
        for (const double start = first->start; first <= last; ++first) {
            Station& station = stations_[first->rack];
            first->line = first->across ? station.at.y : station.at.x;
            station.row = rows_;
            station.rowEnds = {first->at(start), first->at(last->end)};
        }
    }
}

std::optional<double> Routes::overhead(const Station& one, const Station& other) const {
    if (one.row == other.row) {
        return squareDistance(one.at, other.at);
    }
    if (one.room != other.room && !betweenRooms_) {
        return std::nullopt;
    }
    double shortest = HUGE_VAL;
    for (const Spot& out : one.rowEnds) {
        for (const Spot& in : other.rowEnds) {
            const double across = one.room == other.room
                                      ? squareDistance(out, in)
                                      : squareDistance(out, {}) + betweenRooms_->base + squareDistance({}, in);
            shortest = std::min(shortest, squareDistance(one.at, out) + across + squareDistance(in, other.at));
        }
    }
    return shortest;
}

std::optional<Length> Routes::between(const Member& one, const Member& other) const {
    if (one.rackIndex < 0 || other.rackIndex < 0) {
        return std::nullopt;
    }
    const Station& from = stations_[static_cast<std::size_t>(one.rackIndex)];
    const Station& to = stations_[static_cast<std::size_t>(other.rackIndex)];
    const double fromHeight = portHeight(*one.device);
    const double toHeight = portHeight(*other.device);
    if (one.rackIndex == other.rackIndex) {
        return millimetres(std::abs(fromHeight - toHeight)) + slackAtEnd * 2;
    }
    const std::optional<double> along = overhead(from, to);
    const double tray = std::max(from.tray, to.tray);
    return along ? std::optional(millimetres(tray - fromHeight + *along + tray - toHeight) + slackAtEnd * 2)
                 : std::nullopt;
}

std::optional<Length> Routes::longest() const {
    if (stations_.empty() || stations_.front().room != stations_.back().room) {
        return std::nullopt;
    }
    Box all = Box::between(stations_.front().at, stations_.front().at);
    double tray = 0;
    double row = 0;
    for (const Station& station : stations_) {
        const auto& [start, end] = station.rowEnds;
        all = Box::between({std::min(all.x, start.x), std::min(all.y, start.y)},
                           {std::max(all.right(), end.x), std::max(all.bottom(), end.y)});
        tray = std::max(tray, station.tray);
        row = std::max(row, squareDistance(start, end));
    }
    return millimetres(all.width + all.height + row + 2 * tray) + slackAtEnd * 2;
}

bool sameLayout(const Site& one, const Site& other) {
    // A rack-scale system gives its rack another size.
    const auto alike = [&](const Room& left, const Room& right) {
        return left.floor == right.floor && std::ranges::equal(left.racks, right.racks, standsAlike);
    };
    return one.standards == other.standards && one.plant == other.plant && one.cluster == other.cluster &&
           std::ranges::equal(one.rooms, other.rooms, alike);
}

Length stockLength(Length routed) {
    static constexpr std::array stock{1.0,  1.5,  2.0,  2.5,  3.0,  4.0,  5.0,  7.0,
                                      10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 75.0};
    constexpr double longStep = 50;
    const double wanted = inMetres(routed) - 1e-9;
    const auto found = std::ranges::lower_bound(stock, wanted);
    return metres(found != stock.end() ? *found : std::ceil(wanted / longStep) * longStep);
}

} // namespace rackwright
