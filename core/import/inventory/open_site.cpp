#include "core/import/inventory/open_site.h"

#include "core/base/text.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>
#include <set>

namespace rackwright::inventory {
namespace {

/// "R 1" and "r1" are one rack, but "1-11" and "11-1" are two.
std::string keyOfName(std::string_view name) {
    std::string key = folded(name);
    key.erase(key.find_last_not_of(".,; ") + 1);
    for (std::size_t at = key.find(' '); at != std::string::npos; at = key.find(' ', at + 1)) {
        if (!hasDigit(key.substr(at - 1, 1)) || !hasDigit(key.substr(at + 1, 1))) {
            key.erase(at--, 1);
        }
    }
    return key.empty() ? std::string(name) : key;
}

bool namesRooms(const SheetTable& table) {
    return table.has(Fact::Site) || table.has(Fact::Room) || !table.room.empty();
}

Option& optionToFill(Plan& plan) {
    const auto found =
        std::ranges::find_if(plan.options, [&](const Option& option) { return option.id == plan.activeOption; });
    return found == plan.options.end() ? plan.options.front() : *found;
}

} // namespace

std::string roomNameOf(const RackName& name) {
    const std::string site(name.site.value_or(""));
    const std::string room(name.room.value_or(""));
    return site.empty() || room.empty() ? site + room : site + " / " + room;
}

OpenSite::OpenSite(Plan& plan, const Inventory& inventory) : plan_(plan), option_(optionToFill(plan)) {
    std::vector<Room>& rooms = plan.baseline.rooms;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        roomsByName_.emplace(keyOfName(rooms[room].name), room);
        for (const Shared<Rack>& rack : std::exchange(rooms[room].racks, {})) {
            open(*rack, room);
        }
    }
    for (const AddedRack& added : std::exchange(option_.racks, {})) {
        const auto room = std::ranges::find(rooms, added.room, &Room::id);
        open(*added.rack, room == rooms.end() ? 0 : static_cast<std::size_t>(room - rooms.begin()));
    }
    for (std::size_t index = 0; index < racks.size(); ++index) {
        if (auto added = option_.additions.extract(racks[index].rack.id)) {
            for (Device& device : added.mapped()) {
                before.push_back({std::move(device), index});
            }
        }
    }
    for (std::vector<Device>* unracked : {&plan.baseline.unracked, &option_.unracked}) {
        for (Device& device : std::exchange(*unracked, {})) {
            before.push_back({std::move(device)});
        }
    }
    firstRoomFree_ = rooms.size() == 1 && racks.empty();

    // A plan's only room is the file's only room, though the user has renamed it or it never had a name.
    const auto sameRoom = [&](const RackRow& row) {
        return roomNameOf(row.place) == roomNameOf(inventory.racks.front().place);
    };
    const auto fromThisFile = [&](const Held& held) {
        return held.device.record && (*held.device.record)->source == inventory.books->front().name;
    };
    if (rooms.size() == 1 && !racks.empty() && !inventory.racks.empty() &&
        std::ranges::all_of(inventory.racks, sameRoom) &&
        (rooms.front().name == newPlan({}).baseline.rooms.front().name || std::ranges::any_of(before, fromThisFile))) {
        roomsByName_.emplace(keyOfName(roomNameOf(inventory.racks.front().place)), 0);
    }
}

void OpenSite::open(const Rack& rack, std::size_t room) {
    racksByName_.emplace(keyOfName(rack.name), racks.size());
    racks.push_back({rack, room});
    for (Device& device : std::exchange(racks.back().rack.devices, {})) {
        before.push_back({std::move(device), racks.size() - 1});
    }
}

std::optional<std::size_t> OpenSite::findRack(const RackName& name) const {
    const std::vector<std::size_t> possible = candidatesFor(name);
    return possible.size() == 1 ? std::optional(possible.front()) : std::nullopt;
}

std::vector<std::size_t> OpenSite::candidatesFor(const RackName& name) const {
    const auto room = roomsByName_.find(keyOfName(roomNameOf(name)));
    const std::size_t wanted = roomNameOf(name).empty()     ? 0
                               : room == roomsByName_.end() ? std::string::npos
                                                            : room->second;
    std::vector<std::size_t> possible;
    for (auto [found, end] = racksByName_.equal_range(keyOfName(name.rack)); found != end; ++found) {
        const std::size_t index = racks[found->second].room;
        // A row that names no room is in the first, unless that came with a name from the same files.
        if (index == wanted && (!roomNameOf(name).empty() || racks[found->second].origin.table == nullptr ||
                                !namesRooms(*racks[found->second].origin.table))) {
            return {found->second};
        }
        // One of NetBox's files may give a rack's site, and another its location too.
        if (!name.site || !name.room || index == wanted) {
            const std::string held = folded(plan_.baseline.rooms[index].name);
            const std::string stated = folded(roomNameOf(name));
            if (stated.empty() || (name.site ? held.starts_with(stated + " / ") : held.ends_with(" / " + stated))) {
                possible.push_back(found->second);
            }
        }
    }
    return possible;
}

std::size_t OpenSite::roomFor(const RackName& name) {
    std::vector<Room>& rooms = plan_.baseline.rooms;
    const std::string title = roomNameOf(name);
    const bool free = std::exchange(firstRoomFree_, false);
    if (title.empty()) {
        return 0;
    }
    if (free && !roomsByName_.contains(keyOfName(title))) {
        roomsByName_.clear();
        rooms.front().name = title;
    }
    const auto [entry, isNew] = roomsByName_.emplace(keyOfName(title), free ? 0 : rooms.size());
    if (isNew && !free) {
        rooms.push_back({.id = plan_.newId<RoomId>(), .name = title});
    }
    return entry->second;
}

std::size_t OpenSite::rackFor(const RackName& name, Origin origin) {
    // What could belong to several racks goes to the first of them, and its caller asks.
    const std::vector<std::size_t> possible = candidatesFor(name);
    const std::size_t index = possible.empty() ? racks.size() : std::ranges::min(possible);

    if (index == racks.size()) {
        racksByName_.emplace(keyOfName(name.rack), index);
        racks.push_back({{.id = plan_.newId<RackId>(), .name = std::string(name.rack)}, roomFor(name), true});
    }
    OpenRack& open = racks[index];
    open.origin = open.origin.table == nullptr ? origin : open.origin;
    // Of "r1" and "R1", the capitals are the likelier label.
    if (open.isNew && open.rack.name != name.rack && open.rack.name == lowered(name.rack)) {
        open.rack.name = name.rack;
    }
    return index;
}

void OpenSite::close(std::vector<Held> devices) {
    std::vector<Held*> byId;
    for (Held& held : devices) {
        byId.push_back(&held);
        if (held.rack && !held.device.planned()) {
            racks[*held.rack].rack.phase = existingPhase;
        }
    }
    std::ranges::sort(byId, {}, [](const Held* held) { return held->device.id; });
    for (Held* held : byId) {
        Rack* rack = held->rack ? &racks[*held->rack].rack : nullptr;
        const bool planned = held->device.planned();
        std::vector<Device>& unracked = planned ? option_.unracked : plan_.baseline.unracked;
        const auto racked = [&]() -> auto& {
            return planned && !rack->planned() ? option_.additions[rack->id] : rack->devices;
        };
        std::vector<Device>& list = rack == nullptr ? unracked : racked();
        list.push_back(std::move(held->device));
    }
    for (OpenRack& open : racks) {
        Room& room = plan_.baseline.rooms[open.room];
        if (open.rack.planned()) {
            option_.racks.push_back({room.id, Shared(std::move(open.rack))});
        } else {
            room.racks.emplace_back(std::move(open.rack));
        }
    }
    followInOtherOptions();
    for (Option& option : plan_.options) {
        dropDanglingChanges(plan_.baseline, option);
    }
}

/// A copied option repeats ids, so what has now been installed must leave every option.
void OpenSite::followInOtherOptions() {
    if (plan_.options.size() == 1) {
        return;
    }
    std::set<DeviceId> existing;
    for (const Located& located : allDevices(plan_.baseline)) {
        existing.insert(located.device->id);
    }
    const auto installed = [&](const Device& device) { return existing.contains(device.id); };
    for (Option& option : plan_.options) {
        std::erase_if(option.racks, [&](const AddedRack& added) {
            const bool stands = rackwright::findRack(plan_.baseline, added.rack->id) != nullptr;
            if (stands) {
                option.additions[added.rack->id] = added.rack->devices;
            }
            return stands;
        });
        for (AddedRack& added : option.racks) {
            Rack rack = *added.rack;
            added.rack = std::erase_if(rack.devices, installed) > 0 ? Shared(std::move(rack)) : added.rack;
        }
        for (auto& [rack, devices] : option.additions) {
            std::erase_if(devices, installed);
        }
        std::erase_if(option.additions, [](const auto& addition) { return addition.second.empty(); });
        std::erase_if(option.unracked, installed);
    }
}

} // namespace rackwright::inventory
