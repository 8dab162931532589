#include "core/design/cluster/design_changes.h"

#include "core/placement/placement.h"
#include "core/plan/tenancy.h"

#include <algorithm>
#include <map>

namespace rackwright {
namespace {

/// By their place in the list, their purpose and their name.
using Counts = std::map<std::tuple<int, std::string_view, std::string>, std::array<int, 2>>;

Power count(const Site& site, std::size_t side, Counts& counts) {
    constexpr int last = 100;
    const auto addKind = [&](const Equipment& type, int number) {
        counts[{last, labelOf(type.info.kind), type.info.name()}].at(side) += number;
    };
    Power power;
    for (const auto& [device, rack] : allDevices(site)) {
        if (device->role) {
            ++counts[{static_cast<int>(*device->role), labelOf(*device->role), device->type->info.name()}].at(side);
        } else {
            addKind(*device->type, 1);
        }
        power += rack != nullptr ? device->draw().value_or(Power{}) : Power{};
    }
    for (const Shared<Rack>& rack : allRacks(site)) {
        ++counts[{last + 1, "Racks", ""}].at(side);
        if (const std::optional<Feeds> feeds =
                rack->ownLimits.pdu ? limitsOf(*rack, site.standards).feeds : std::nullopt) {
            addKind(**rack->ownLimits.pdu, feeds->sources * feeds->circuitsPerSource);
        }
    }
    for (const Plant& unit : site.plant) {
        if (unit.type) {
            addKind(**unit.type, 1);
        }
    }
    return power;
}

/// Racks are compared by name, as rearranging makes new ones.
void countMoves(const Site& before, const Site& after, DesignChanges& changes) {
    std::map<DeviceId, Located> earlier;
    for (const Located& found : allDevices(before)) {
        earlier.emplace(found.device->id, found);
    }
    const auto placeOf = [](const Located& found) {
        return std::pair(found.rack != nullptr ? std::string_view(found.rack->name) : "", found.device->slot);
    };
    for (const Located& found : allDevices(after)) {
        if (const auto was = earlier.find(found.device->id); was != earlier.end()) {
            changes.moved += placeOf(was->second) != placeOf(found) ? 1 : 0;
            changes.rephased += was->second.device->phase != found.device->phase ? 1 : 0;
        }
    }
}

} // namespace

DesignChanges changesBetween(const Site& before, const Site& after, std::string_view tenant) {
    DesignChanges changes;
    Counts counts;
    changes.addedPower = count(after, 1, counts);
    changes.addedPower -= count(before, 0, counts);
    for (const auto& [key, numbers] : counts) {
        if (numbers[0] != numbers[1]) {
            changes.lines.push_back({std::string(std::get<1>(key)), std::get<2>(key), numbers[0], numbers[1]});
        }
    }
    countMoves(before, after, changes);
    const std::vector<std::optional<Finding>> obstacles = obstaclesToUnracked(after, tenant);
    for (std::size_t index = 0; index < obstacles.size(); ++index) {
        const Device& device = after.unracked[index];
        if (!device.planned()) {
            continue;
        }
        const std::string item = device.type->info.name();
        if (const auto known = std::ranges::find(changes.unplaced, item, &DesignChanges::Unplaced::item);
            known != changes.unplaced.end()) {
            ++known->count;
        } else if (const std::optional<Finding>& obstacle = obstacles[index]) {
            changes.unplaced.push_back({item, 1, *obstacle});
        }
    }
    return changes;
}

Result<DesignChanges> previewDesign(const Plan& plan, const Catalog& catalog, Placed placed) {
    if (!plan.activeOption) {
        return fail("The site as it stands is in view. Choose an option at the top, since a design belongs to one");
    }
    return designCluster(plan, catalog, placed).map([&](const Plan& designed) {
        const Site after = siteOf(designed);
        return changesBetween(siteOf(plan), after, tenantOf(plan.project, after));
    });
}

} // namespace rackwright
