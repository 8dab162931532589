#include "core/import/brief/brief_inventory.h"

#include "core/base/format.h"
#include "core/facility/power/circuit.h"
#include "core/import/inventory/import.h"

#include <QDir>

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

/// A brief's budgets are those of one room, so they must cover every rack.
void joinRooms(Plan& plan) {
    std::vector<Room>& rooms = plan.baseline.rooms;
    std::map<std::string, int> uses;
    for (const Shared<Rack>& rack : allRacks(plan.baseline)) {
        ++uses[rack->name];
    }
    std::vector<Shared<Rack>> racks;
    for (const Room& room : rooms) {
        for (const Shared<Rack>& held : room.racks) {
            Rack rack = *held;
            rack.name = uses[rack.name] > 1 ? room.name + " " + rack.name : rack.name;
            racks.emplace_back(std::move(rack));
        }
    }
    rooms.resize(1);
    rooms.front().racks = std::move(racks);
    for (AddedRack& added : plan.options.front().racks) {
        added.room = rooms.front().id;
    }
}

/// The brief may say that racks are numbered from the top, which the inventory's positions then are.
void followNumbering(Plan& plan, const std::set<DeviceId>& takenFromFloor) {
    const auto follow = [&](const Rack& rack, std::vector<Device>& devices) {
        const RackLimits limits = limitsOf(rack, plan.baseline.standards);
        for (Device& device : devices) {
            if (limits.numbering == Numbering::TopDown && takenFromFloor.contains(device.id)) {
                inventory::turnOver(device, *limits.units);
            }
        }
    };
    const auto followRack = [&](Shared<Rack>& held) {
        Rack rack = *held;
        follow(rack, rack.devices);
        held = Shared(std::move(rack));
    };
    Option& option = plan.options.front();
    for (Room& room : plan.baseline.rooms) {
        for (Shared<Rack>& rack : room.racks) {
            followRack(rack);
            if (const auto added = option.additions.find(rack->id); added != option.additions.end()) {
                follow(*rack, added->second);
            }
        }
    }
    std::ranges::for_each(option.racks, followRack, &AddedRack::rack);
}

/// Each rack keeps the tighter of its own limit and the brief's. `listed` is what the files gave for every rack.
void imposeLimits(Plan& plan, const RackLimits& listed) {
    Standards& standards = plan.baseline.standards;
    RackLimits& stated = standards.rack;
    const auto impose = [&](auto member, const auto& tighter) {
        const auto settle = [&](Shared<Rack>& held) {
            Rack rack = *held;
            auto& own = rack.ownLimits.*member;
            own = own ? own : listed.*member;
            if (own && !tighter(*own, *(stated.*member))) {
                own.reset();
            }
            held = Shared(std::move(rack));
        };
        if (!(stated.*member)) {
            stated.*member = listed.*member;
            return;
        }
        for (Room& room : plan.baseline.rooms) {
            std::ranges::for_each(room.racks, settle);
        }
        std::ranges::for_each(plan.options.front().racks, settle, &AddedRack::rack);
    };
    impose(&RackLimits::units, std::less());
    impose(&RackLimits::feeds, [&](const Feeds& own, const Feeds& wider) {
        return own.sources < wider.sources || usablePower(own, standards) < usablePower(wider, standards);
    });
    impose(&RackLimits::airCooling, std::less());
    impose(&RackLimits::maxLoad, std::less());
    // It is no limit, so the brief's always holds.
    impose(&RackLimits::numbering, [](Numbering, Numbering) { return false; });
}

} // namespace

void readBriefInventory(const yaml::Value& value, const QString& folder, const Catalog& catalog, Brief& brief,
                        const std::optional<Feeds>& usualFeeds, const std::function<void()>& readSite) {
    std::vector<std::string> paths;
    for (const yaml::Value& file : value.isList() ? value.items() : std::vector{value}) {
        paths.push_back(QDir::cleanPath(QDir(folder).filePath(QString::fromStdString(file.text()).replace('\\', '/')))
                            .toStdString());
    }
    brief.files = paths;
    inventory::Import import = value.accept(
        inventory::importFiles(paths, {.answers = brief.answers, .usualFeeds = usualFeeds}, brief.plan, catalog));
    Plan& plan = brief.plan = std::move(import.plan);
    const RackLimits listed = std::exchange(plan.baseline.standards.rack, {});

    readSite();
    imposeLimits(plan, listed);
    followNumbering(plan, {import.takenFromFloor.begin(), import.takenFromFloor.end()});
    if (const std::vector<Room>& rooms = plan.baseline.rooms;
        rooms.size() > 1 && rooms.front().limits != RoomLimits{}) {
        brief.warnings.push_back("The inventory names " + formatCount(static_cast<double>(rooms.size()), "room") +
                                 ", which share the brief's budgets as one");
        joinRooms(plan);
    }
    brief.warnAbout(import.questions);
    for (const inventory::Note& note : import.notes) {
        if (!note.imported) {
            brief.warnings.push_back(note.place + ", " + note.rowsText() + ", left out: " + note.reason);
        }
    }
}

} // namespace rackwright
