#include "core/plan/edits/parcels.h"

#include "core/base/format.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/naming.h"
#include "core/plan/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

Result<void> settle(Parcel& parcel, const Rack& rack, const Standards& standards) {
    if (rack.locked) {
        return fail(rack.name + " is locked");
    }
    Device& device = parcel.device;
    const bool inBay = device.type->chassis.mounting == Mounting::Bay;
    device.slot = device.height() == HalfUnits{} && !inBay ? std::nullopt : parcel.place.slot;
    if (!parcel.place.slot || device.type->fillsRack()) {
        const std::optional<Device> settled = inFreeSlot(device, rack, standards, SearchFrom::Bottom);
        if (!settled && device.type->chassis.mounting == Mounting::Rack &&
            device.height() > largestGap(rack, standards)) {
            return fail(rack.name + " has no gap of " + formatHeight(device.height()));
        }
        device.slot = settled ? settled->slot : snappedSlot(device, rack, standards, 0, Face::Front);
    }
    parcel.place.slot = device.slot;
    return checkRoomFor(device, rack, standards);
}

} // namespace

std::vector<Device> Parcel::unpacked() const {
    std::vector<Device> devices{device};
    devices.front().slot = place.rack ? place.slot : std::nullopt;
    for (Device child : children) {
        const int bay = child.slot->bay;
        if (child.slot = devices.front().slot; child.slot) {
            child.slot->bay = bay;
        }
        devices.push_back(std::move(child));
    }
    return devices;
}

Parcels parcelsOf(const Site& site, const DeviceIds& chosen) {
    Parcels parcels;
    for (const auto& [device, rack] : allDevices(site)) {
        if (!chosen.contains(device->id)) {
            continue;
        }
        if (rack == nullptr) {
            parcels.push_back({*device});
        } else if (const Device* chassis = chassisOf(*device, *rack);
                   chassis == nullptr || !chosen.contains(chassis->id)) {
            parcels.push_back({*device, {rack->id, device->slot}});
            for (const Device* child : childrenOf(*device, *rack)) {
                parcels.back().children.push_back(*child);
            }
        }
    }
    return parcels;
}

DeviceIds idsIn(const Parcels& parcels) {
    DeviceIds ids;
    for (const Parcel& parcel : parcels) {
        ids.insert(parcel.device.id);
        std::ranges::transform(parcel.children, std::inserter(ids, ids.end()), &Device::id);
    }
    return ids;
}

Result<void> checkUnlocked(const Site& site, const DeviceIds& devices) {
    for (const auto& [device, rack] : allDevices(site)) {
        if ((device->locked || (rack != nullptr && rack->locked)) && devices.contains(device->id)) {
            return fail((device->locked ? device->name : rack->name) + " is locked");
        }
    }
    return {};
}

Result<void> deliver(Draft& draft, Parcels parcels) {
    // Those with a slot go first, so that the others do not take it.
    std::ranges::stable_partition(parcels, [](const Parcel& parcel) { return parcel.place.slot.has_value(); });
    std::map<std::optional<RackId>, std::vector<Parcel*>> byRack;
    for (Parcel& parcel : parcels) {
        byRack[parcel.place.rack].push_back(&parcel);
    }
    Result<void> outcome;
    draft.changeRacks([&](const Rack& rack) { return byRack.contains(rack.id); },
                      [&](Rack& rack) {
                          for (Parcel* parcel : byRack.at(rack.id)) {
                              outcome = outcome ? settle(*parcel, rack, draft.site().standards) : outcome;
                              for (Device& device : parcel->unpacked()) {
                                  insertInOrder(rack.devices, std::move(device));
                              }
                          }
                          byRack.erase(rack.id);
                      });
    std::vector<Device>& unracked = draft.site().unracked;
    for (const Parcel* parcel : byRack[std::nullopt]) {
        std::ranges::move(parcel->unpacked(), std::back_inserter(unracked));
    }
    std::ranges::sort(unracked, {}, &Device::id);
    return byRack.size() > 1 ? fail("That rack is no longer in the plan") : outcome;
}

Result<Plan> moveParcels(const Plan& plan, Parcels parcels) {
    Draft draft(plan);
    const DeviceIds ids = idsIn(parcels);
    if (const Result<void> free = checkUnlocked(draft.site(), ids); !free) {
        return fail(free.error());
    }
    if (ids.empty() ||
        draft.takeAll([&](const Device& device) { return ids.contains(device.id); }).size() != ids.size()) {
        return fail("That device is no longer in the plan");
    }
    return deliver(draft, std::move(parcels)).map([&] { return std::move(draft).finish(); });
}

Result<Plan> copyParcels(const Plan& plan, Parcels parcels, const Catalog& catalog) {
    if (parcels.empty()) {
        return fail("That device is no longer in the plan");
    }
    Draft draft(plan);
    std::vector<Device*> devices;
    for (Parcel& parcel : parcels) {
        devices.push_back(&parcel.device);
        for (Device& child : parcel.children) {
            devices.push_back(&child);
        }
    }
    return renew(draft, devices, catalog).and_then([&] { return deliver(draft, std::move(parcels)); }).map([&] {
        return std::move(draft).finish();
    });
}

Result<void> renew(Draft& draft, const std::vector<Device*>& devices, const Catalog& catalog) {
    const std::vector<Located> present = allDevices(draft.site());
    if (present.size() + devices.size() > bounds::mostDevices) {
        return fail("A plan holds at most " + formatCount(bounds::mostDevices, "device"));
    }
    CopyNamer names;
    for (const Device* device : devices) {
        names.want(device->name);
    }
    // The baseline's names stay taken even where this option removes the device.
    for (const std::vector<Located>& others : {present, allDevices(draft.plan().baseline)}) {
        for (const Located& other : others) {
            names.see(other.device->name);
        }
    }
    std::map<std::string, Result<Shared<Equipment>>> types;
    for (Device* device : devices) {
        const std::string id = device->type->info.id;
        if (!types.contains(id)) {
            types.emplace(id, draft.adopt(id, catalog));
        }
        if (!types.at(id)) {
            return fail(types.at(id).error());
        }
        const bool serves = device->workload && findWorkload(draft.plan(), *device->workload) != nullptr;
        *device = {.id = draft.newId<DeviceId>(),
                   .name = names.next(device->name),
                   .type = *types.at(id),
                   .slot = device->slot,
                   .phase = draft.plan().activeOption ? 1 : existingPhase,
                   .workload = serves ? device->workload : std::nullopt,
                   .ownDraw = device->ownDraw,
                   .ownMass = device->ownMass,
                   .cap = device->cap,
                   .ownHeight = device->ownHeight,
                   .tenant = device->tenant};
    }
    return {};
}

} // namespace rackwright
