#include "core/placement/placement.h"

#include "core/base/format.h"
#include "core/facility/rules/rack_rules.h"
#include "core/facility/standing_errors.h"
#include "core/findings/raising.h"
#include "core/placement/placer.h"
#include "core/plan/occupancy.h"
#include "core/plan/tenancy.h"

#include <algorithm>
#include <numeric>

namespace rackwright {
namespace {

Finding noSpace(std::string message) {
    return raised({}, {rules::spaceFull, std::move(message)});
}

bool isHeavy(const Device& device) {
    constexpr Mass heavy = kilograms(40);
    return device.mass() ? device.mass() >= heavy : device.type->accelerators() > 0;
}

tl::expected<Rack, Finding> withDeviceOf(std::string_view tenant, const Rack& rack, const Device& device,
                                         const Standards& standards) {
    return mayShare(device, rack, tenant) ? withDevice(rack, device, standards)
                                          : tl::unexpected(inAnotherTenantsRack());
}

/// `from` is the first rack that may take it, and is left at the first that does.
std::optional<Finding> obstacleTo(const Device& device, const Site& site, const std::vector<Shared<Rack>>& racks,
                                  std::size_t& from, std::string_view tenant) {
    const auto inEmptyRack = withDevice(Rack{}, device, site.standards);
    if (inEmptyRack && site.standards.mayAddRacks) {
        return std::nullopt;
    }
    for (; from < racks.size(); ++from) {
        if (withDeviceOf(tenant, *racks[from], device, site.standards)) {
            return std::nullopt;
        }
    }
    if (inEmptyRack && racks.empty()) {
        return noSpace("The site has no racks, and none may be added");
    }
    const auto inFirst = inEmptyRack ? withDeviceOf(tenant, *racks.front(), device, site.standards) : inEmptyRack;
    if (inFirst) {
        return std::nullopt;
    }
    Finding obstacle = inFirst.error();
    obstacle.message.insert(0, inEmptyRack ? "Every rack is at a limit, and no more may be added. In the first: "
                                           : "Even alone in an empty rack, it does not fit. ");
    return obstacle;
}

} // namespace

bool isTopHeavy(const Device& device, const Rack& rack, const Standards& standards) {
    if (!isHeavy(device) || !device.slot || device.slot->bay > 0 ||
        device.slot->bottom.base * 2 < heightOf(rack, standards).base) {
        return false;
    }
    HalfUnits ballast;
    for (const Device& other : rack.devices) {
        if (other.id != device.id && other.slot && other.slot->bottom < device.slot->bottom && isHeavy(other)) {
            ballast += other.height();
        }
    }
    return ballast.base * 2 < device.slot->bottom.base;
}

Finding inAnotherTenantsRack() {
    return noSpace("It holds another tenant's equipment");
}

tl::expected<Device, Finding> settled(const Device& device, const Rack& rack, const Standards& standards) {
    if (!device.type->goesInRack()) {
        return tl::unexpected(noSpace("It is not mounted in a rack"));
    }
    const bool high = device.type->info.kind == ItemKind::Switch && !isHeavy(device);
    const SearchFrom from = high ? SearchFrom::Top : SearchFrom::Bottom;
    std::optional<Device> inSlot = inFreeSlot(device, rack, standards, from);
    if (!inSlot) {
        return tl::unexpected(noSpace(device.type->fillsRack()
                                          ? "It needs an empty rack"
                                          : "There is no gap of " + formatHeight(device.height())));
    }
    if (isTopHeavy(*inSlot, rack, standards)) {
        return tl::unexpected(noSpace("It is heavy, and the only gap is high up over light equipment"));
    }
    return std::move(*inSlot);
}

tl::expected<Rack, Finding> withDevice(const Rack& rack, const Device& device, const Standards& standards) {
    if (rack.locked) {
        return tl::unexpected(noSpace(rack.name + " is locked"));
    }
    const tl::expected<Device, Finding> inSlot = settled(device, rack, standards);
    if (!inSlot) {
        return tl::unexpected(inSlot.error());
    }
    Rack fuller = rack;
    std::erase_if(fuller.devices, [&](const Device& other) { return other.id == device.id; });
    insertInOrder(fuller.devices, *inSlot);
    Findings errors = errorsWith(*inSlot, fuller, budgetsOf(fuller, standards));
    const Resource cause = errors.empty() ? Resource::Other : errors.front().resource;
    // An error that the rack has already is no reason to refuse what does not add to it.
    const bool byItsDraw = (cause == Resource::Power || cause == Resource::AirCooling) && device.draw() > Power{};
    if (!errors.empty() && !byItsDraw) {
        errors = StandingErrors(breaches(rack, budgetsOf(rack, standards))).worsenedIn(errors);
    }
    if (!errors.empty()) {
        return tl::unexpected(std::move(errors.front()));
    }
    return fuller;
}

std::optional<Place> placeIn(const Rack& rack, const Device& device, const Standards& standards) {
    const tl::expected<Rack, Finding> fuller = withDevice(rack, device, standards);
    if (!fuller) {
        return std::nullopt;
    }
    return Place{rack.id, std::ranges::find(fuller->devices, device.id, &Device::id)->slot};
}

bool interchangeable(const Device& one, const Device& other) {
    return one.type.sameAs(other.type) && one.draw() == other.draw() && one.ownMass == other.ownMass &&
           one.height() == other.height() && one.tenant == other.tenant;
}

bool asksNoLess(const Device& other, const Device& one) {
    return one.type.sameAs(other.type) && one.draw() <= other.draw() && one.ownMass == other.ownMass &&
           one.height() == other.height() && one.tenant == other.tenant && one.cords == other.cords;
}

void placeDevices(Draft& draft, std::vector<Device> devices) {
    Placer(draft).placeInOrder(std::move(devices));
}

Result<Plan> placeUnracked(const Plan& plan) {
    Draft draft(plan);
    const std::vector<Device> waiting = std::exchange(draft.site().unracked, {});
    if (waiting.empty()) {
        return fail("Everything in the plan is racked already");
    }
    placeDevices(draft, waiting);
    if (draft.site().unracked.size() == waiting.size()) {
        const std::optional<Finding> obstacle =
            obstaclesToUnracked(draft.site(), tenantOf(plan.project, draft.site())).front();
        return fail("No rack can take " + waiting.front().name + (obstacle ? ". " + obstacle->message : ""));
    }
    return std::move(draft).finish();
}

std::vector<std::optional<Finding>> obstaclesToUnracked(const Site& site, std::string_view tenant) {
    const std::vector<Device>& devices = site.unracked;
    std::vector<std::size_t> order(devices.size());
    std::iota(order.begin(), order.end(), 0);
    // Those that are alike follow each other, each drawing more, so that no rack is asked twice.
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const Device& device = devices[index];
        return std::tuple(std::string_view(device.type->info.id), std::string_view(device.tenant), device.ownMass,
                          device.height(), device.draw());
    });
    const std::vector<Shared<Rack>> racks = devices.empty() ? std::vector<Shared<Rack>>() : allRacks(site);
    std::vector<std::optional<Finding>> obstacles(devices.size());
    std::optional<std::size_t> last;
    std::size_t from = 0;
    for (const std::size_t index : order) {
        const Device& device = devices[index];
        from = last && asksNoLess(device, devices[*last]) ? from : 0;
        obstacles[index] = last && interchangeable(device, devices[*last])
                               ? obstacles[*last]
                               : obstacleTo(device, site, racks, from, tenant);
        last = index;
    }
    return obstacles;
}

} // namespace rackwright
