#include "core/import/inventory/rows.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>

namespace rackwright::inventory {
namespace {

/// How many devices would overlap the next, or stand below the floor.
int clashes(std::span<const DeviceRow> devices, bool fromTop) {
    const auto bottom = [&](const DeviceRow& device) {
        return *device.unit - (fromTop ? inRackUnits(device.height.value_or(rackUnits(1))) - 1 : 0);
    };
    const auto end = [&](const DeviceRow& device) {
        return bottom(device) + inRackUnits(device.height.value_or(rackUnits(1)));
    };
    int count = 0;
    const DeviceRow* previous = nullptr;
    for (const DeviceRow& device : devices) {
        if (device.unit) {
            const bool beside = previous != nullptr && previous->place == device.place && previous->face == device.face;
            count +=
                bottom(device) < 1 || (beside && bottom(device) < end(*previous) && bottom(*previous) < end(device))
                    ? 1
                    : 0;
            previous = &device;
        }
    }
    return count;
}

} // namespace

void settleAnchor(const SheetTable& table, std::span<DeviceRow> devices, bool descending, RowValues& values) {
    if (table.has(Fact::Top) || mentionsWord("lowest", table.heading(Fact::Position))) {
        return;
    }
    const int asLowest = clashes(devices, false);
    const bool topIsClear = (asLowest > 0 || descending) && clashes(devices, true) == 0;
    const bool tall = !table.has(Fact::Height) || std::ranges::any_of(devices, [](const DeviceRow& device) {
        return device.height > rackUnits(1);
    });
    const bool likelier = topIsClear && (descending ? asLowest > 0 || !table.has(Fact::Height) : asLowest > 2);
    if (((topIsClear && tall) || values.isAnswered("position")) &&
        values.ask("position", "Which unit of a tall device does its position give?",
                   likelier ? "highest" : "lowest") == "highest") {
        std::ranges::for_each(devices, [](DeviceRow& device) { device.fromTop = true; });
    }
}

} // namespace rackwright::inventory
