#include "core/document/drawings/room_scene.h"

#include "core/plan/floor_geometry.h"
#include "core/plan/occupancy.h"

#include <unordered_map>

namespace rackwright {
namespace {

/// Of a cabinet's base, and of its roof.
constexpr double plinth = 70;

/// For the picture alone, where no model says better.
double drawnHeightOf(const FloorThing& thing, const Site& site, const Floor& floor) {
    const Plant* unit = thing.isEquipment() ? findPlant(site, PlantId{thing.id.value}) : nullptr;
    if (unit != nullptr && unit->type && (*unit->type)->chassis.outerHeight) {
        return inMillimetres(*(*unit->type)->chassis.outerHeight);
    }
    if (thing.kind == ThingKind::Column) {
        return inMillimetres(floor.ceiling.value_or(metres(3)));
    }
    return thing.isContainment() ? 2400 : 1950;
}

std::vector<Band> bandsOf(const Rack& rack, bool byPhase) {
    const auto above = [](HalfUnits height) { return plinth + inRackUnits(height) * inMillimetres(rackUnitPitch); };
    std::vector<Band> bands;
    for (const Device* device : fromTheTop(rack)) {
        if (!device->slot || device->slot->bay > 0) {
            continue;
        }
        const bool deep = device->type->chassis.fullDepth;
        const Band band{above(device->slot->bottom), above(device->slot->bottom + device->height()),
                        byPhase ? inkOfPhase(device->phase) : inkOf(device->type->info.kind),
                        deep || device->slot->face == Face::Front, deep || device->slot->face == Face::Rear};
        Band* last = bands.empty() ? nullptr : &bands.back();
        // Tall servers keep their own outlines, so that they can be counted.
        const bool joins = last != nullptr && device->height() < rackUnits(4) && last->ink == band.ink &&
                           last->bottom <= band.top + 1 && last->front == band.front && last->rear == band.rear;
        joins ? void(last->bottom = band.bottom) : bands.push_back(band);
    }
    return bands;
}

} // namespace

RoomScene::RoomScene(const Site& site, const FloorPlan& floor, const std::function<RackShade(RackId)>& shadeOf,
                     bool byPhase)
    : outline_(floor.outline), bounds_(floor.bounds()) {
    std::unordered_map<std::int64_t, const Rack*> racks;
    for (const Shared<Rack>& rack : findRoom(site, floor.room)->racks) {
        racks.emplace(rack->id.value, &*rack);
    }
    for (const FloorThing& thing : floor.things) {
        if (thing.kind == ThingKind::Rack) {
            const Rack& rack = *racks.at(thing.id.value);
            const bool planned = std::ranges::any_of(rack.devices, &Device::planned) || rack.planned();
            const double height =
                2 * plinth + inRackUnits(heightOf(rack, site.standards)) * inMillimetres(rackUnitPitch);
            Solid& solid = solids_.emplace_back(
                thing, height, shadeOf ? shadeOf(rack.id) : RackShade{planned ? Ink::Gpu : Ink::Server},
                bandsOf(rack, byPhase));
            if (const Device* system = rack.wholeRackSystem()) {
                solid.bands = {{plinth, height - plinth, byPhase ? inkOfPhase(system->phase) : Ink::Gpu}};
            }
        } else if (thing.isSolid() || thing.isContainment()) {
            const Plant* unit = byPhase && thing.isEquipment() ? findPlant(site, PlantId{thing.id.value}) : nullptr;
            solids_.push_back({thing,
                               drawnHeightOf(thing, site, floor.floor),
                               {unit != nullptr ? inkOfPhase(unit->phase) : inkOf(thing)}});
        } else if (thing.kind != ThingKind::Return) {
            marks_.push_back(thing);
        }
    }
    divide(0, solids_.size());
}

void RoomScene::divide(std::size_t first, std::size_t end) {
    if (end - first < 2) {
        return;
    }
    const std::span part = std::span(solids_).subspan(first, end - first);
    const auto sortAlong = [&](bool eastWest) {
        std::ranges::stable_sort(
            part, {}, [=](const Solid& solid) { return eastWest ? solid.thing.area.x : solid.thing.area.y; });
    };
    // Where things overlap no line parts them, and the middle has to do.
    Cut best{first + part.size() / 2, true};
    std::size_t bestLesser = 0;
    for (const bool eastWest : {true, false}) {
        sortAlong(eastWest);
        double reach = -HUGE_VAL;
        for (std::size_t index = 0; index < part.size(); ++index) {
            const Box& area = part[index].thing.area;
            if (const std::size_t lesser = std::min(index, part.size() - index);
                lesser > bestLesser && (eastWest ? area.x : area.y) >= reach - floorTolerance) {
                bestLesser = lesser;
                best = {first + index, eastWest};
            }
            reach = std::max(reach, eastWest ? area.right() : area.bottom());
        }
    }
    sortAlong(best.eastWest);
    cuts_.push_back(best);
    divide(first, best.middle);
    divide(best.middle, end);
}

std::vector<const Solid*> RoomScene::fromTheBack(Spot towardsViewer) const {
    std::vector<const Solid*> order;
    order.reserve(solids_.size());
    const auto visit = [&](const auto& self, std::size_t cut, std::size_t first, std::size_t end) -> void {
        if (end - first == 1) {
            order.push_back(&solids_[first]);
        }
        if (end - first < 2) {
            return;
        }
        const auto [middle, eastWest] = cuts_[cut];
        const bool lowIsFar = (eastWest ? towardsViewer.x : towardsViewer.y) > 0;
        for (const bool low : {lowIsFar, !lowIsFar}) {
            // So many solids take one cut fewer.
            low ? self(self, cut + 1, first, middle) : self(self, cut + middle - first, middle, end);
        }
    };
    visit(visit, 0, 0, solids_.size());
    return order;
}

} // namespace rackwright
