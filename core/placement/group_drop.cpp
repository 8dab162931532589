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
tl::expected<Rack, Finding> withRelocation(const Rack& rack, const Relocation& relocation, const Standards& standards) {
    tl::expected<Rack, Finding> fuller = withDevice(rack, relocation.device, standards);
    for (const Device& child : relocation.children) {
        fuller = fuller.and_then([&](const Rack& soFar) { return withDevice(soFar, child, standards); });
    }
    return fuller;
}

} // namespace

GroupPreview previewRelocations(const Site& site, const Relocations& relocations, const RackIds& origins) {
    GroupPreview preview;
    const auto working = [&](RackId id) -> Rack& {
        return preview.racks.contains(id) ? preview.racks.at(id)
                                          : preview.racks.emplace(id, *findRack(site, id)).first->second;
    };
    const DeviceIds leaving = idsIn(relocations);
    for (const RackId origin : origins) {
        std::erase_if(working(origin).devices, [&](const Device& device) { return leaving.contains(device.id); });
    }
    std::map<RackId, Device> arrivals;
    for (const Relocation& relocation : relocations) {
        Rack& rack = working(*relocation.place.rack);
        const std::vector<Device> devices = relocation.unpacked();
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

void holdToPlacingRules(GroupPreview& preview, const Site& site, const Relocations& relocations,
                        std::string_view tenant) {
    DropPreview& drop = preview.worst;
    for (auto relocation = relocations.begin();
         relocation != relocations.end() && drop.outcome < DropPreview::Outcome::Unwise; ++relocation) {
        const Device device = relocation->unpacked().front();
        const Rack& rack = preview.racks.at(*relocation->place.rack);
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

std::vector<Shared<Rack>> racksThatTake(const Site& site, const Relocations& relocations, std::string_view tenant) {
    const Facility facility = assessFacility(site, assessRacks(site));
    const DeviceIds leaving = idsIn(relocations);
    std::map<RackId, Rack> origins;
    for (const Shared<Rack>& rack : racksOf(site, racksIn(relocations))) {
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
        for (auto relocation = relocations.begin(); relocation != relocations.end() && fuller; ++relocation) {
            fuller = mayShare(relocation->device, *rack, tenant) ? withRelocation(*fuller, *relocation, site.standards)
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

Result<Plan> fillRacks(const Plan& plan, const RackIds& racks, const Relocation& model, const Catalog& catalog) {
    if (model.device.height() == HalfUnits{} && model.device.type->chassis.mounting != Mounting::Bay) {
        return fail(model.device.type->info.model + " takes no units, so it cannot fill a rack");
    }
    const Site site = siteOf(plan);
    Relocations copies;
    std::string obstacle = "Select the racks to fill";
    for (const Shared<Rack>& original : racksOf(site, racks)) {
        Relocation copy = model;
        std::int64_t unusedId = 0;
        for (Rack rack = *original;;) {
            copy.device.id = {--unusedId};
            for (Device& child : copy.children) {
                child.id = {--unusedId};
            }
            tl::expected<Rack, Finding> fuller = withRelocation(rack, copy, site.standards);
            if (!fuller) {
                obstacle = rack.name + " takes no more. " + fuller.error().message;
                break;
            }
            rack = std::move(*fuller);
            copy.place = {rack.id, std::ranges::find(rack.devices, copy.device.id, &Device::id)->slot};
            copies.push_back(copy);
        }
    }
    return copies.empty() ? fail(obstacle) : copyToPlaces(plan, std::move(copies), catalog);
}

Relocations aimedAt(Relocations relocations, Rack rack, const Standards& standards) {
    for (Relocation& relocation : relocations) {
        const bool free = relocation.device.slot && checkRoomFor(relocation.device, rack, standards);
        relocation.place = {rack.id, free ? relocation.device.slot : std::nullopt};
        if (free) {
            rack.devices.push_back(relocation.device);
        }
    }
    return relocations;
}

Relocations asCopies(Relocations relocations) {
    std::int64_t unusedId = 0;
    for (Relocation& relocation : relocations) {
        relocation.device.id = {--unusedId};
        for (Device& child : relocation.children) {
            child.id = {--unusedId};
        }
    }
    return relocations;
}

Relocations besideOriginals(const Site& site, Relocations relocations) {
    std::map<RackId, Rack> racks;
    for (const Shared<Rack>& rack : racksOf(site, racksIn(relocations))) {
        racks.emplace(rack->id, *rack);
    }
    for (auto& [device, place, children] : relocations) {
        if (!place.slot || place.slot->bay > 0 || device.type->chassis.halfWidth) {
            place.slot.reset();
            continue;
        }
        Rack& rack = racks.at(*place.rack);
        place.slot = nextFreeSlot(device, rack, site.standards, true);
        place.slot = place.slot ? place.slot : nextFreeSlot(device, rack, site.standards, false);
        rack.devices.emplace_back(device).slot = place.slot;
    }
    return relocations;
}

Result<Plan> copyNearOriginals(const Plan& plan, const Site& site, Relocations relocations) {
    relocations = asCopies(std::move(relocations));
    Result<Plan> beside = copyToPlaces(plan, besideOriginals(site, relocations), plan.catalog);
    const auto standsAlone = [](const Relocation& relocation) { return relocation.children.empty(); };
    if (beside || !std::ranges::all_of(relocations, standsAlone)) {
        return beside;
    }
    std::vector<Device> copies;
    std::ranges::transform(relocations, std::back_inserter(copies), &Relocation::device);
    std::vector<Device*> renewed;
    std::ranges::transform(copies, std::back_inserter(renewed), [](Device& copy) { return &copy; });
    Draft draft(plan);
    return renew(draft, renewed, plan.catalog).map([&] {
        placeDevices(draft, std::move(copies));
        return std::move(draft).finish();
    });
}

std::optional<Relocations> nudged(const Site& site, Relocations relocations, bool upwards) {
    std::erase_if(relocations, [](const Relocation& relocation) {
        return !relocation.place.slot || relocation.place.slot->bay > 0;
    });
    const bool fractional = std::ranges::any_of(
        relocations, [](const Relocation& relocation) { return relocation.device.height().base % 2 != 0; });
    const HalfUnits step{(fractional ? 1 : 2) * (upwards ? 1 : -1)};
    for (int tried = 0; tried < 2 * bounds::rackUnits.most && !relocations.empty(); ++tried) {
        for (Relocation& relocation : relocations) {
            relocation.place.slot->bottom += step;
        }
        if (previewRelocations(site, relocations, racksIn(relocations)).worst.outcome !=
            DropPreview::Outcome::Blocked) {
            return relocations;
        }
    }
    return std::nullopt;
}

RackIds racksIn(const Relocations& relocations) {
    RackIds racks;
    for (const Relocation& relocation : relocations) {
        if (relocation.place.rack) {
            racks.insert(*relocation.place.rack);
        }
    }
    return racks;
}

} // namespace rackwright
