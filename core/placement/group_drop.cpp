#include "core/placement/group_drop.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/facility/standing_errors.h"
#include "core/placement/placement.h"
#include "core/plan/bounds.h"
#include "core/plan/occupancy.h"
#include "core/plan/tenancy.h"

#include <algorithm>

namespace rackwright {
namespace {

/// The rack with a chassis and its children, or any other device, added where it belongs.
tl::expected<Rack, Finding> withParcel(const Rack& rack, const Parcel& parcel, const Standards& standards) {
    tl::expected<Rack, Finding> fuller = withDevice(rack, parcel.device, standards);
    for (const Device& child : parcel.children) {
        fuller = fuller.and_then([&](const Rack& soFar) { return withDevice(soFar, child, standards); });
    }
    return fuller;
}

} // namespace

GroupPreview previewParcels(const Site& site, const Parcels& parcels, const RackIds& origins) {
    GroupPreview preview;
    const auto working = [&](RackId id) -> Rack& {
        return preview.racks.contains(id) ? preview.racks.at(id)
                                          : preview.racks.emplace(id, *findRack(site, id)).first->second;
    };
    const DeviceIds leaving = idsIn(parcels);
    for (const RackId origin : origins) {
        std::erase_if(working(origin).devices, [&](const Device& device) { return leaving.contains(device.id); });
    }
    std::map<RackId, Device> arrivals;
    for (const Parcel& parcel : parcels) {
        Rack& rack = working(*parcel.place.rack);
        const std::vector<Device> devices = parcel.unpacked();
        if (rack.locked || !checkRoomFor(devices.front(), rack, site.standards)) {
            DropPreview blocked = previewDrop(devices.front(), rack, site.standards);
            return {rack.locked
                        ? DropPreview{DropPreview::Outcome::Blocked, {}, "No room here", rack.name + " is locked"}
                        : blocked};
        }
        for (const Device& device : devices) {
            insertInOrder(rack.devices, device);
        }
        arrivals.emplace(rack.id, devices.front());
    }
    for (const auto& [rack, device] : arrivals) {
        DropPreview drop = previewDrop(device, working(rack), site.standards);
        if (preview.worst.headline.empty() || drop.outcome > preview.worst.outcome) {
            preview.worst = std::move(drop);
        }
    }
    return preview;
}

std::string drawChanges(const Site& site, const GroupPreview& preview) {
    constexpr std::size_t mostLines = 4;
    const auto text = [](const Load& load) {
        return (load.unknownDraws > 0 ? "≥ " : "") + formatUpTo(inKilowatts(load.power), 1);
    };
    std::vector<std::string> lines;
    for (auto rack = preview.racks.begin(); rack != preview.racks.end() && lines.size() < mostLines; ++rack) {
        const Load before = budgetsOf(*findRack(site, rack->first), site.standards).load;
        const Load after = budgetsOf(rack->second, site.standards).load;
        if (text(before) != text(after)) {
            lines.insert(after.power > before.power ? lines.begin() : lines.end(),
                         rack->second.name + " draws " + text(before) + " → " + text(after) + " kW");
        }
    }
    std::string all;
    for (const std::string& line : lines) {
        all += (all.empty() ? "" : "\n") + line;
    }
    return all;
}

void holdToSharedLimits(GroupPreview& preview, const Site& site, const Facility& facility) {
    DropPreview& drop = preview.worst;
    if (drop.outcome == DropPreview::Outcome::Blocked || drop.outcome == DropPreview::Outcome::OverBudget) {
        return;
    }
    if (const std::optional<Finding> objection = sharedObjection(site, facility, preview.racks)) {
        drop.outcome = DropPreview::Outcome::OverBudget;
        drop.headline = "Over the " + lowered(labelOf(objection->resource)) + " budget of " + objection->subject.name;
        drop.detail = objection->message;
    }
}

void holdToPlacingRules(GroupPreview& preview, const Site& site, const Parcels& parcels, std::string_view tenant) {
    DropPreview& drop = preview.worst;
    for (auto parcel = parcels.begin(); parcel != parcels.end() && drop.outcome < DropPreview::Outcome::Unwise;
         ++parcel) {
        const Device device = parcel->unpacked().front();
        const Rack& rack = preview.racks.at(*parcel->place.rack);
        if (!mayShare(device, rack, tenant)) {
            drop.outcome = DropPreview::Outcome::Unwise;
            drop.headline = "Another tenant's rack";
            drop.detail = rack.name + " holds another tenant's equipment";
        } else if (isTopHeavy(device, rack, site.standards)) {
            drop.outcome = DropPreview::Outcome::Unwise;
            drop.headline = "Top-heavy";
            drop.detail = "It is heavy, and would stand high up over light equipment";
        }
    }
}

std::vector<Shared<Rack>> racksThatTake(const Site& site, const Parcels& parcels, std::string_view tenant) {
    const Facility facility = assessFacility(site, assessRacks(site));
    const DeviceIds leaving = idsIn(parcels);
    std::map<RackId, Rack> origins;
    for (const Shared<Rack>& rack : racksOf(site, racksIn(parcels))) {
        std::erase_if(origins.emplace(rack->id, *rack).first->second.devices,
                      [&](const Device& device) { return leaving.contains(device.id); });
    }
    // On a large site, one rack answers for all that hang from the same plant in the same way.
    constexpr std::size_t mostTriedSingly = 400;
    const RackAssessments& racks = facility.chain.racks;
    std::map<std::size_t, bool> carried;
    std::vector<Shared<Rack>> takers;
    for (std::size_t index = 0; index < racks.size(); ++index) {
        const Shared<Rack>& rack = racks[index]->rack;
        tl::expected<Rack, Finding> fuller = *rack;
        for (auto parcel = parcels.begin(); parcel != parcels.end() && fuller; ++parcel) {
            fuller = mayShare(parcel->device, *rack, tenant) ? withParcel(*fuller, *parcel, site.standards)
                                                             : tl::unexpected(inAnotherTenantsRack());
        }
        if (rack->locked || !fuller) {
            continue;
        }
        const auto [answer, isNew] =
            carried.try_emplace(racks.size() > mostTriedSingly ? facility.chain.groupOfRack[index] : index);
        if (isNew) {
            std::map<RackId, Rack> changed = origins;
            changed.insert_or_assign(rack->id, std::move(*fuller));
            answer->second = !sharedObjection(site, facility, changed);
        }
        if (answer->second) {
            takers.push_back(rack);
        }
    }
    return takers;
}

Result<Plan> fillRacks(const Plan& plan, const RackIds& racks, const Parcel& model, const Catalog& catalog) {
    if (model.device.height() == HalfUnits{} && model.device.type->chassis.mounting != Mounting::Bay) {
        return fail(model.device.type->info.model + " takes no units, so it cannot fill a rack");
    }
    const Site site = siteOf(plan);
    Parcels copies;
    std::string obstacle = "Select the racks to fill";
    for (const Shared<Rack>& original : racksOf(site, racks)) {
        Parcel copy = model;
        std::int64_t unusedId = 0;
        for (Rack rack = *original;;) {
            copy.device.id = {--unusedId};
            for (Device& child : copy.children) {
                child.id = {--unusedId};
            }
            tl::expected<Rack, Finding> fuller = withParcel(rack, copy, site.standards);
            if (!fuller) {
                obstacle = rack.name + " takes no more. " + fuller.error().message;
                break;
            }
            rack = std::move(*fuller);
            copy.place = {rack.id, std::ranges::find(rack.devices, copy.device.id, &Device::id)->slot};
            copies.push_back(copy);
        }
    }
    return copies.empty() ? fail(obstacle) : copyParcels(plan, std::move(copies), catalog);
}

Parcels aimedAt(Parcels parcels, Rack rack, const Standards& standards) {
    for (Parcel& parcel : parcels) {
        const bool free = parcel.device.slot && checkRoomFor(parcel.device, rack, standards);
        parcel.place = {rack.id, free ? parcel.device.slot : std::nullopt};
        if (free) {
            rack.devices.push_back(parcel.device);
        }
    }
    return parcels;
}

Parcels asCopies(Parcels parcels) {
    std::int64_t unusedId = 0;
    for (Parcel& parcel : parcels) {
        parcel.device.id = {--unusedId};
        for (Device& child : parcel.children) {
            child.id = {--unusedId};
        }
    }
    return parcels;
}

Parcels besideOriginals(const Site& site, Parcels parcels) {
    std::map<RackId, Rack> racks;
    for (const Shared<Rack>& rack : racksOf(site, racksIn(parcels))) {
        racks.emplace(rack->id, *rack);
    }
    for (auto& [device, place, children] : parcels) {
        if (!place.slot || place.slot->bay > 0 || device.type->chassis.halfWidth) {
            place.slot.reset();
            continue;
        }
        Rack& rack = racks.at(*place.rack);
        place.slot = nextFreeSlot(device, rack, site.standards, true);
        place.slot = place.slot ? place.slot : nextFreeSlot(device, rack, site.standards, false);
        rack.devices.emplace_back(device).slot = place.slot;
    }
    return parcels;
}

Result<Plan> copyNearOriginals(const Plan& plan, const Site& site, Parcels parcels) {
    parcels = asCopies(std::move(parcels));
    Result<Plan> beside = copyParcels(plan, besideOriginals(site, parcels), plan.catalog);
    const auto standsAlone = [](const Parcel& parcel) { return parcel.children.empty(); };
    if (beside || !std::ranges::all_of(parcels, standsAlone)) {
        return beside;
    }
    std::vector<Device> copies;
    std::ranges::transform(parcels, std::back_inserter(copies), &Parcel::device);
    std::vector<Device*> renewed;
    std::ranges::transform(copies, std::back_inserter(renewed), [](Device& copy) { return &copy; });
    Draft draft(plan);
    return renew(draft, renewed, plan.catalog).map([&] {
        placeDevices(draft, std::move(copies));
        return std::move(draft).finish();
    });
}

std::optional<Parcels> nudged(const Site& site, Parcels parcels, bool upwards) {
    std::erase_if(parcels, [](const Parcel& parcel) { return !parcel.place.slot || parcel.place.slot->bay > 0; });
    const bool fractional =
        std::ranges::any_of(parcels, [](const Parcel& parcel) { return parcel.device.height().base % 2 != 0; });
    const HalfUnits step{(fractional ? 1 : 2) * (upwards ? 1 : -1)};
    for (int tried = 0; tried < 2 * bounds::rackUnits.most && !parcels.empty(); ++tried) {
        for (Parcel& parcel : parcels) {
            parcel.place.slot->bottom += step;
        }
        if (previewParcels(site, parcels, racksIn(parcels)).worst.outcome != DropPreview::Outcome::Blocked) {
            return parcels;
        }
    }
    return std::nullopt;
}

RackIds racksIn(const Parcels& parcels) {
    RackIds racks;
    for (const Parcel& parcel : parcels) {
        if (parcel.place.rack) {
            racks.insert(*parcel.place.rack);
        }
    }
    return racks;
}

} // namespace rackwright
