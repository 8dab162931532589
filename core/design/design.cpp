#include "core/design/design.h"

#include "core/design/cluster/cluster_design.h"
#include "core/design/deal_budget.h"
#include "core/design/matrix/matrix.h"
#include "core/network/jobs.h"
#include "core/placement/placement.h"
#include "core/plan/edits/relocation.h"

#include <algorithm>

namespace rackwright {
namespace {

Result<void> checkSize(Draft& draft, std::size_t added) {
    return checkDeviceCount(allDevices(draft.site()).size() + added);
}

/// Removes what was planned for a workload, and the planned racks that held nothing else. Refuses what is locked.
Result<void> withdraw(Draft& draft, WorkloadId workload) {
    const auto boughtForIt = [workload](const Device& device) {
        return device.workload == workload && device.planned();
    };
    DeviceIds leaving;
    for (const Located& located : allDevices(draft.site())) {
        if (boughtForIt(*located.device)) {
            leaving.insert(located.device->id);
        }
    }
    if (Result<void> unlocked = checkUnlocked(draft.site(), leaving); !unlocked) {
        return unlocked;
    }
    for (Room& room : draft.site().rooms) {
        std::erase_if(room.racks, [&](const Shared<Rack>& rack) {
            return rack->planned() && rack->ownLimits == RackLimits{} && !rack->devices.empty() &&
                   std::ranges::all_of(rack->devices, boughtForIt);
        });
    }
    draft.takeAll(boughtForIt);
    return {};
}

Result<Plan> serve(const Plan& plan, const Workload& workload, std::string_view systemId, const Catalog& catalog) {
    Draft draft(plan);
    const Result<Shared<Equipment>> system = draft.adopt(systemId, catalog);
    const Result<Sizing> sizing = system.and_then([&](const auto& type) {
        // If no number makes up for a slow fabric, the evaluation says so.
        const Catalog known = plan.catalog.over(catalog);
        return sizeForDesign(workload, *type, draft.site().cluster->fabric, known).or_else([&](const Error&) {
            return sizeWorkload(workload, *type, known);
        });
    });
    if (!sizing) {
        return fail(sizing.error());
    }
    if (const Result<void> withdrawn = withdraw(draft, workload.id); !withdrawn) {
        return fail(withdrawn.error());
    }
    return checkSize(draft, static_cast<std::size_t>(sizing->servers)).map([&] {
        std::vector<Device> servers;
        for (int index = 0; index < sizing->servers; ++index) {
            servers.push_back(draft.newDevice(*system));
            servers.back().workload = workload.id;
        }
        placeDevices(draft, std::move(servers));
        return std::move(draft).finish();
    });
}

/// Racks them in a new room, and locks its racks so that the cluster's design leaves it alone.
void placeRemotely(Draft& draft, const std::string& name, std::vector<Device> devices) {
    Site& site = draft.site();
    std::vector<Room> others =
        std::exchange(site.rooms, {Room{.id = draft.newId<RoomId>(), .name = name, .limits = {.remote = true}}});
    const bool mayAddRacks = std::exchange(site.standards.mayAddRacks, true);
    placeDevices(draft, std::move(devices));
    int number = 0;
    draft.changeRacks([](const Rack&) { return true; },
                      [&](Rack& rack) {
                          rack.name = name + "-" + std::to_string(++number);
                          rack.locked = true;
                      });
    others.push_back(std::move(site.rooms.front()));
    site.rooms = std::move(others);
    site.standards.mayAddRacks = mayAddRacks;
}

Result<Plan> withHardware(const Brief& brief, const Catalog& catalog) {
    Draft draft(brief.plan);
    std::map<std::string, std::vector<Device>> bySite;
    std::size_t count = 0;
    for (const HardwareLine& line : brief.hardware) {
        std::vector<Device>& devices = bySite[line.remote];
        count += static_cast<std::size_t>(line.count);
        const Result<Shared<Equipment>> type =
            checkSize(draft, count).and_then([&] { return draft.adopt(line.type, catalog); });
        if (!type) {
            return fail(type.error());
        }
        for (int index = 0; index < line.count; ++index) {
            Device& device = devices.emplace_back(draft.newDevice(*type));
            device.cap = line.cap;
            device.tenant = line.tenant;
        }
    }
    for (auto& [remote, devices] : bySite) {
        remote.empty() ? placeDevices(draft, std::move(devices)) : placeRemotely(draft, remote, std::move(devices));
    }
    return std::move(draft).finish();
}

Result<Plan> designedTo(Aim aim, const Brief& brief, const Catalog& catalog) {
    Result<Plan> plan = withHardware(brief, catalog);
    for (const Workload& workload : brief.plan.workloads) {
        plan = plan.and_then([&](const Plan& soFar) -> Result<Plan> {
            const Matrix matrix = rankWithoutBudget(soFar, workload, catalog);
            const Candidate* best = chosenFor(aim, matrix);
            best = best != nullptr ? best : nearestToBudget(matrix);
            return best != nullptr ? serve(soFar, workload, best->system, catalog) : soFar;
        });
    }
    // The systems were racked so that each ranking saw the room that was left. Now the network goes in among them.
    return plan.and_then([&](const Plan& served) { return designCluster(served, catalog, Placed::IsRearranged); });
}

} // namespace

Result<Plan> designPlan(const Brief& brief, const Catalog& catalog) {
    return keptToBudget(Aim::BestRanked, [&](Aim aim) { return designedTo(aim, brief, catalog); });
}

Result<Plan> useSystem(const Plan& plan, WorkloadId workload, std::string_view systemId, const Catalog& catalog) {
    const Workload* found = findWorkload(plan, workload);
    if (found == nullptr) {
        return fail("That workload is no longer in the plan");
    }
    const Plan shown = withOptionInView(plan);
    const Site site = siteOf(shown);
    // With nothing planned yet, there is no arrangement of the user's to keep.
    const bool fresh =
        std::ranges::none_of(allDevices(site), [](const Located& each) { return each.device->planned(); });
    return serve(shown, *found, systemId, catalog).and_then([&](const Plan& served) {
        return fresh ? designCluster(served, catalog, Placed::IsRearranged) : designCluster(served, catalog);
    });
}

const Workload* firstUnserved(const Plan& plan) {
    const Site site = siteOf(plan);
    const auto devices = allDevices(site);
    const auto found = std::ranges::find_if(plan.workloads, [&](const Workload& workload) {
        return std::ranges::none_of(devices, [&](const Located& each) { return each.device->workload == workload.id; });
    });
    return found == plan.workloads.end() ? nullptr : &*found;
}

} // namespace rackwright
