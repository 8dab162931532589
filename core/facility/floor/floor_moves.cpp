#include "core/facility/floor/floor_moves.h"

namespace rackwright {
namespace {

Things linedUp(Things things, bool spread) {
    const Box bounds = boundsOf(things);
    const bool across = bounds.width >= bounds.height;
    const auto start = across ? &Box::x : &Box::y;
    const auto size = across ? &Box::width : &Box::height;
    std::ranges::stable_sort(things, {}, [&](const FloorThing& thing) { return thing.area.*start; });
    double free = bounds.*size;
    for (const FloorThing& thing : things) {
        free -= thing.area.*size;
    }
    const double gap = spread && things.size() > 1 ? std::max(0.0, free) / static_cast<double>(things.size() - 1) : 0;
    double next = bounds.*start;
    for (FloorThing& thing : things) {
        thing.area.*start = next;
        next += thing.area.*size + gap;
    }
    return things;
}

} // namespace

Things thingsOf(const FloorPlan& floor, const ThingIds& chosen) {
    Things things;
    std::ranges::copy_if(floor.things, std::back_inserter(things),
                         [&](const FloorThing& thing) { return chosen.contains(thing.id); });
    return things;
}

Box boundsOf(const Things& things) {
    Box bounds = things.empty() ? Box{} : things.front().area;
    for (const FloorThing& thing : things) {
        bounds = bounds.united(thing.area);
    }
    return bounds;
}

Things movedBy(Things things, Spot step) {
    for (FloorThing& thing : things) {
        thing.area = thing.area.moved(step);
    }
    return things;
}

Things turnedBy(Things things, int quarters) {
    const Spot middle = boundsOf(things).middle();
    for (int turn = 0; turn < (quarters % 4 + 4) % 4; ++turn) {
        for (FloorThing& thing : things) {
            const Box old = thing.area;
            thing.area = {middle.x + middle.y - old.bottom(), middle.y + old.x - middle.x, old.height, old.width};
            thing.facing = turned(thing.facing, 1);
        }
    }
    return things;
}

Things turnedAround(Things things) {
    for (FloorThing& thing : things) {
        thing.facing = opposite(thing.facing);
    }
    return things;
}

Things alignedTo(Things things, Facing side) {
    const Box bounds = boundsOf(things);
    for (FloorThing& thing : things) {
        Box& area = thing.area;
        switch (side) {
        case Facing::North: area.y = bounds.y; break;
        case Facing::East: area.x = bounds.right() - area.width; break;
        case Facing::South: area.y = bounds.bottom() - area.height; break;
        case Facing::West: area.x = bounds.x; break;
        }
    }
    return things;
}

Things closedUp(Things things) {
    return linedUp(std::move(things), false);
}

Things spreadEvenly(Things things) {
    return linedUp(std::move(things), true);
}

Findings harmDoneBy(const Things& moved, const FloorPlan& floor, const FloorJudge& judge) {
    // Two racks' air meets within this, and no usual aisle is wider.
    constexpr double reach = 3600;
    const Box near = boundsOf(moved).inset(-reach, -reach);
    const std::vector<const FloorThing*> neighbours = judge.around(moved.front(), near);
    FloorPlan local{floor.room, floor.name, floor.floor, floor.outline, moved};
    for (const FloorThing* other : judge.around(moved.front(), near.inset(-reach, -reach))) {
        local.things.push_back(*other);
    }
    const FloorJudge after(local);
    Findings harm;
    for (const FloorThing* neighbour : neighbours) {
        for (Finding& finding : after.check(*neighbour)) {
            if (std::ranges::count(judge.check(*neighbour), finding.rule, &Finding::rule) == 0) {
                harm.push_back(std::move(finding));
            }
        }
    }
    return harm;
}

Snapper::Snapper(const FloorPlan& floor, const ThingIds& absent)
    : floor_{.tile = floor.floor.tile, .tileOrigin = floor.floor.tileOrigin, .imperial = floor.floor.imperial} {
    const auto add = [this](Spot corner) {
        edges_[0].push_back(corner.x);
        edges_[1].push_back(corner.y);
    };
    std::ranges::for_each(floor.outline, add);
    for (const FloorThing& thing : floor.things) {
        if (!absent.contains(thing.id)) {
            add(thing.area.corner());
            add({thing.area.right(), thing.area.bottom()});
        }
    }
    for (std::vector<double>& edges : edges_) {
        std::ranges::sort(edges);
    }
}

Spot Snapper::pull(const Box& box, double reach) const {
    return {pull(box.x, box.right(), true, reach), pull(box.y, box.bottom(), false, reach)};
}

double Snapper::pull(double from, double to, bool across, double reach) const {
    const std::vector<double>& edges = edges_.at(across ? 0 : 1);
    std::optional<double> best;
    const auto consider = [&](double step) {
        if (std::abs(step) <= reach && (!best || std::abs(step) < std::abs(*best))) {
            best = step;
        }
    };
    for (const double edge : {from, to}) {
        const auto after = std::ranges::lower_bound(edges, edge);
        std::for_each(after - (after == edges.begin() ? 0 : 1), after + (after == edges.end() ? 0 : 1),
                      [&](double other) { consider(other - edge); });
    }
    const double origin = across ? floor_.tileOrigin.x : floor_.tileOrigin.y;
    if (!best) {
        consider(-std::remainder(from - origin, floor_.tile.base));
        consider(-std::remainder(to - origin, floor_.tile.base));
    }
    return best.value_or(-std::remainder(from - origin, floor_.imperial ? 25.4 : 50));
}

Backdrop scaledThrough(Backdrop backdrop, Spot first, Spot second, Length distance) {
    const double scale = distance.base / std::hypot(second.x - first.x, second.y - first.y);
    const Box old = backdrop.area;
    backdrop.area = {first.x + (old.x - first.x) * scale, first.y + (old.y - first.y) * scale, old.width * scale,
                     old.height * scale};
    return backdrop;
}

std::vector<Spot> stretchedTo(std::vector<Spot> outline, double width, double height) {
    const Box bounds = boundsOf(outline);
    for (Spot& corner : outline) {
        corner = {bounds.x + (corner.x - bounds.x) / bounds.width * width,
                  bounds.y + (corner.y - bounds.y) / bounds.height * height};
    }
    return outline;
}

} // namespace rackwright
