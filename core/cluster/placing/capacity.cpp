#include "core/cluster/placing/capacity.h"

#include "core/cluster/placing/placement.h"
#include "core/facility/rules/room_rules.h"
#include "core/model/base/format.h"
#include "core/model/base/text.h"

#include <algorithm>

namespace rackwright {
namespace {

Capacity capacityOf(Rack rack, const Shared<Equipment>& type, const Standards& standards, int most) {
    Capacity capacity;
    for (; capacity.count < most; ++capacity.count) {
        // Ids below zero cannot clash with the plan's.
        auto fuller = withDevice(rack, {.id = {-1 - capacity.count}, .type = type}, standards);
        if (!fuller) {
            return {capacity.count, fuller.error().resource, fuller.error().message};
        }
        rack = std::move(*fuller);
    }
    return capacity;
}

/// The first budget of a room that `count` more devices would break, with how many it takes.
std::optional<Capacity> roomShortfall(const Room& room, const Standards& standards, const Shared<Equipment>& type,
                                      int count) {
    const Length altitude = standards.altitude.value_or(Length{});
    Load present;
    for (const Shared<Rack>& rack : room.racks) {
        present += loadOf(rack->devices, limitsOf(*rack, standards), altitude);
    }
    const Load each = loadOf(Device{.type = type}, standards.rack, altitude);
    const auto errorsWith = [&](int added) {
        Load load = present;
        load += each * added;
        Findings errors = breaches(room, budgetsOf(room.limits, load, standards.headroom));
        // Liquid cooling that other equipment lacks is no fault of an air-cooled type.
        std::erase_if(errors, [&](const Finding& error) {
            return error.resource == Resource::LiquidCooling && each.liquidCooled == 0;
        });
        return errors;
    };
    const Findings errors = count > 0 ? errorsWith(count) : Findings();
    if (errors.empty()) {
        return std::nullopt;
    }
    int fitting = 0;
    for (int tooMany = count; tooMany - fitting > 1;) {
        const int middle = fitting + (tooMany - fitting) / 2;
        (errorsWith(middle).empty() ? fitting : tooMany) = middle;
    }
    return Capacity{fitting, errors.front().resource, errors.front().message};
}

/// The same for a count in each room, with how many they take in all.
std::optional<Capacity> roomsShortfall(const Site& site, const Shared<Equipment>& type,
                                       const std::vector<int>& counts) {
    std::optional<Capacity> first;
    int fitting = 0;
    for (std::size_t room = 0; room < counts.size(); ++room) {
        const std::optional<Capacity> shortfall = roomShortfall(site.rooms[room], site.standards, type, counts[room]);
        fitting += shortfall ? shortfall->count : counts[room];
        first = first ? first : shortfall;
    }
    if (first) {
        first->count = fitting;
    }
    return first;
}

} // namespace

Capacity capacityOfEmptyRack(const Shared<Equipment>& type, const Standards& standards) {
    // Side-channel devices take no units, so nothing else need ever stop them.
    constexpr int mostInOneRack = 200;
    return capacityOf(Rack{}, type, standards, mostInOneRack);
}

Trial tryAdding(const Site& site, const Shared<Equipment>& type, int count) {
    const Capacity empty = capacityOfEmptyRack(type, site.standards);
    Trial trial;
    Capacity full = empty;
    int left = count;
    std::vector<int> inRoom(site.rooms.size());
    for (std::size_t room = 0; room < site.rooms.size(); ++room) {
        for (const Shared<Rack>& rack : site.rooms[room].racks) {
            if (left == 0) {
                break;
            }
            const bool standard = rack->devices.empty() && rack->ownLimits == RackLimits{} && !rack->zone &&
                                  !rack->newFeeds && !rack->locked;
            full = standard ? empty : capacityOf(*rack, type, site.standards, left);
            trial.racks += full.count > 0 ? 1 : 0;
            inRoom[room] += std::min(left, full.count);
            left -= std::min(left, full.count);
        }
    }
    if (left > 0 && empty.count == 0) {
        trial.shortfall = {count - left, empty.limit, "No rack takes one. " + empty.reason};
    } else if (left > 0 && !site.standards.mayAddRacks) {
        trial.shortfall = {count - left, full.limit,
                           "The racks take " + formatNumber(count - left) + " of the " + formatNumber(count) +
                               " needed, limited by " + lowered(labelOf(full.limit))};
    } else {
        trial.racks += left > 0 ? (left - 1) / empty.count + 1 : 0;
        inRoom.front() += left;
        trial.shortfall = roomsShortfall(site, type, inRoom);
    }
    return trial;
}

} // namespace rackwright
