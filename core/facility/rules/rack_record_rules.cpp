#include "core/facility/rules/rack_checks.h"

namespace rackwright::checks {

void deviceRecord(InRack& in, const Device& device) {
    const Equipment& type = *device.type;
    if (!device.slot && device.height() > HalfUnits{}) {
        in.note(device,
                {rules::spaceNoPosition, "Its place in the rack is not known, so units that look free may not be",
                 "Drag the device to its position on the Racks page"});
    } else if (device.heightAssumed()) {
        in.note(device,
                {rules::spaceHeightUnknown, "The height of " + type.info.model + " is not known, and 1U is assumed",
                 "Enter the height of " + type.info.model});
    }
    if (!type.resembles.empty()) {
        in.note(device, {rules::inventoryDoubtfulModel,
                         type.info.name() + " may be the catalog's " + type.resembles +
                             ", whose figures are not used until that is confirmed",
                         "Confirm or reject the match on the Inventory page"});
    }
}

} // namespace rackwright::checks
