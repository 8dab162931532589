#include "core/cluster/placing/placement.h"

#include "core/cluster/placing/placer.h"
#include "core/facility/rules/rack_rules.h"
#include "core/model/base/format.h"
#include "core/model/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

Finding noSpace(std::string message) {
    return {.rule = "space.full", .resource = Resource::Space, .message = std::move(message)};
}

} // namespace

tl::expected<Device, Finding> settled(const Device& device, const Rack& rack, const Standards& standards) {
    if (!device.type->goesInRack()) {
        return tl::unexpected(noSpace("It is not mounted in a rack"));
    }
    constexpr Mass heavy = kilograms(40);
    const bool high = device.type->info.kind == ItemKind::Switch && device.mass() < heavy;
    const SearchFrom from = high ? SearchFrom::Top : SearchFrom::Bottom;
    std::optional<Device> inSlot = inFreeSlot(device, rack, standards, from);
    if (!inSlot) {
        return tl::unexpected(noSpace(device.type->fillsRack()
                                          ? "It needs an empty rack"
                                          : "There is no gap of " + formatHeight(device.height())));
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
    if (Findings errors = errorsWith(*inSlot, fuller, budgetsOf(fuller, standards)); !errors.empty()) {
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
           one.height() == other.height();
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
        return fail("No rack can take " + waiting.front().name + ". " +
                    obstacleTo(waiting.front(), draft.site())->message);
    }
    return std::move(draft).finish();
}

std::optional<Finding> obstacleTo(const Device& device, const Site& site) {
    const auto inEmptyRack = withDevice(Rack{}, device, site.standards);
    if (inEmptyRack && site.standards.mayAddRacks) {
        return std::nullopt;
    }
    std::optional<Finding> obstacle;
    for (const Shared<Rack>& rack : allRacks(site)) {
        const auto attempt = withDevice(*rack, device, site.standards);
        if (attempt) {
            return std::nullopt;
        }
        obstacle = obstacle.value_or(attempt.error());
    }
    if (!inEmptyRack) {
        obstacle = inEmptyRack.error();
        obstacle->message = "Even alone in an empty rack, it does not fit. " + obstacle->message;
    } else if (obstacle) {
        obstacle->message = "Every rack is at a limit, and no more may be added. In the first: " + obstacle->message;
    }
    return obstacle.value_or(noSpace("The site has no racks, and none may be added"));
}

} // namespace rackwright
