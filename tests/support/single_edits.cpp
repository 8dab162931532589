#include "core/base/text.h"
#include "core/plan/edits/bulk_edits.h"
#include "tests/support/plans.h"

namespace rackwright::test {
namespace {

Relocations boundFor(const Plan& plan, DeviceId id, const Place& place) {
    Relocations relocations = relocationsOf(siteOf(plan), {id});
    for (Relocation& relocation : relocations) {
        relocation.place = place;
    }
    return relocations;
}

} // namespace

Result<Plan> copyDevice(const Plan& plan, DeviceId id, const Place& place) {
    return copyToPlaces(plan, boundFor(plan, id, place), plan.catalog);
}

Result<Plan> moveDevice(const Plan& plan, DeviceId id, const Place& place) {
    return moveToPlaces(plan, boundFor(plan, id, place));
}

Result<Plan> describeDevice(const Plan& plan, const Device& changed) {
    return changeDevices(plan, {changed.id}, [&](Device& device) {
        device.name = trimmed(changed.name);
        device.workload = changed.workload;
        device.ownDraw = changed.ownDraw;
        device.ownMass = changed.ownMass;
        return Result<void>();
    });
}

Result<Plan> removeDevice(const Plan& plan, DeviceId id) {
    return removeDevices(plan, {id});
}

Result<Plan> renameRack(const Plan& plan, RackId id, std::string_view name) {
    return changeRacks(plan, {id}, [&](Rack& rack) {
        rack.name = trimmed(name);
        return Result<void>();
    });
}

Result<Plan> removeRack(const Plan& plan, RackId id) {
    return removeRacks(plan, {id});
}

} // namespace rackwright::test
