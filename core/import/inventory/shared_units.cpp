#include "core/import/inventory/rows.h"
#include "core/sheets/vocabulary.h"

namespace rackwright::inventory {
namespace {

using UnitOfRack =
    std::tuple<std::optional<std::string_view>, std::optional<std::string_view>, std::string_view, double>;

UnitOfRack spotOf(const DeviceRow& device) {
    return {device.place.site, device.place.room, device.place.rack, device.unit.value_or(0)};
}

std::string_view cellOf(const DeviceRow& device, Fact field) {
    return device.origin.table->text(device.origin.row, field);
}

void takeNoUnits(DeviceRow& device) {
    device.unit.reset();
    device.height = HalfUnits{};
}

void settleNamedChildren(std::span<DeviceRow> devices) {
    std::map<std::string_view, const DeviceRow*> byName;
    for (const DeviceRow& device : devices) {
        byName.emplace(device.name, &device);
    }
    for (DeviceRow& device : devices) {
        const std::string_view parent = cellOf(device, Fact::Parent);
        const auto found = byName.find(byName.contains(parent) ? parent : parent.substr(0, parent.find(" (")));
        if (!parent.empty() && found != byName.end() && found->second != &device) {
            device.place = device.place.rack.empty() ? found->second->place : device.place;
            takeNoUnits(device);
        }
    }
}

/// A blade is often listed at its chassis's position.
void settleBlades(std::span<DeviceRow> devices) {
    const auto says = [](const DeviceRow& device, std::string_view list) {
        return mentionsWord(list, cellOf(device, Fact::Role)) || mentionsWord(list, device.model);
    };
    std::map<UnitOfRack, std::vector<DeviceRow*>> spots;
    for (std::size_t index = 1; index < devices.size(); ++index) {
        if (devices[index].unit && spotOf(devices[index]) == spotOf(devices[index - 1])) {
            spots[spotOf(devices[index])].insert(spots[spotOf(devices[index])].end(),
                                                 {&devices[index - 1], &devices[index]});
        }
    }
    for (const auto& [spot, sharers] : spots) {
        const bool inVenue =
            std::ranges::any_of(sharers, [&](const DeviceRow* device) { return says(*device, "chassis"); });
        for (DeviceRow* device : sharers) {
            if (inVenue && !says(*device, "chassis") && (says(*device, "child") || !device->height)) {
                takeNoUnits(*device);
            }
        }
    }
}

/// "Left" alone may be only a default, so it takes a neighbour on the right to make a device half as wide.
void settleHalves(const SheetTable& table, std::span<DeviceRow> devices) {
    const Fact field = table.has(Fact::Half) ? Fact::Half : table.has(Fact::Face) ? Fact::Face : Fact::Position;
    const auto isOn = [&](const DeviceRow& device, std::string_view side) {
        const std::string_view text = cellOf(device, field);
        const bool spelt = text.size() > 3 &&
                           (text.find("eft") != std::string_view::npos || text.find("ight") != std::string_view::npos);
        return device.unit && (field == Fact::Half ? isWord(side, text) : spelt && mentionsWord(side, text));
    };
    std::set<UnitOfRack> shared;
    for (DeviceRow& device : devices) {
        if (isOn(device, "right")) {
            device.side = Side::Right;
            shared.insert(spotOf(device));
        }
    }
    for (DeviceRow& device : devices) {
        if (!device.side && shared.contains(spotOf(device)) && isOn(device, "left")) {
            device.side = Side::Left;
        }
    }
}

} // namespace

bool isMarkedAsChild(const SheetTable& table, int row) {
    const std::string_view height = table.text(row, Fact::Height);
    return (!hasDigit(height) && isWord("child", height)) ||
           (table.hasHabit("slot-after-point") && table.text(row, Fact::Position).find('.') != std::string_view::npos);
}

void settleSharing(const SheetTable& table, std::span<DeviceRow> devices) {
    // Our own export gives bays outright.
    if (!table.has(Fact::Bay)) {
        if (table.has(Fact::Parent)) {
            settleNamedChildren(devices);
        }
        settleBlades(devices);
    }
    settleHalves(table, devices);
}

} // namespace rackwright::inventory
