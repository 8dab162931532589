#include "tests/support/plans.h"

#include "core/import/brief/brief_file.h"
#include "core/placement/placement.h"

namespace rackwright::test {

Shared<Equipment> typeOf(std::string_view id) {
    return must(builtInCatalog().findEquipment(id));
}

Feeds feedsOf(int sources, double voltage, double rating, int phases) {
    return {.sources = sources, .circuit = {volts(voltage), amperes(rating), phases}};
}

Plan planWithRacks(int count, const RackLimits& limits, ElectricalCode code) {
    const Plan blank = newPlan("Test");
    Plan plan = must(addRacks(must(selectOption(blank, std::nullopt)), count));
    plan = must(setStandards(plan, {.code = code, .rack = limits}));
    return must(selectOption(plan, blank.activeOption));
}

RackId rackAt(const Plan& plan, std::size_t index) {
    return allRacks(siteOf(plan)).at(index)->id;
}

Plan filled(Plan plan, std::size_t rack, std::string_view type, int count) {
    for (int added = 0; added < count; ++added) {
        plan = must(addDevice(plan, type, {rackAt(plan, rack)}, builtInCatalog()));
    }
    return plan;
}

DeviceId lastDevice(const Plan& plan) {
    return {plan.lastId};
}

Result<Plan> designed(std::string_view brief) {
    const Scratch scratch;
    return designFromFile(scratch.write("brief.yaml", brief), builtInCatalog());
}

Result<Plan> randomEdit(const Plan& plan, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<std::size_t>(random()) % count; };
    const std::array types{"dgx-h100", "server-1u", "server-2u", "sn2201", "blank-1u", "apc-ap8886", "gb200-nvl72"};
    const Site site = siteOf(plan);
    const std::vector<Shared<Rack>> racks = allRacks(site);
    const std::vector<Located> devices = allDevices(site);
    if (racks.empty()) {
        return addRacks(plan, 2);
    }
    const RackId rack = racks[below(racks.size())]->id;
    const Slot slot{rackUnits(static_cast<int>(below(42))), below(2) == 0 ? Face::Front : Face::Rear};
    const Place place = below(8) == 0 ? Place{} : Place{rack, slot};
    if (devices.empty() || below(3) == 0) {
        return addDevice(plan, types.at(below(types.size())), place, builtInCatalog());
    }
    Device device = *devices[below(devices.size())].device;
    device.ownDraw = watts(static_cast<double>(below(90'000)) / 70);
    switch (below(16)) {
    case 0: return addRacks(plan, 1);
    case 1: return removeRack(plan, rack);
    case 2: return removeDevice(plan, device.id);
    case 3: return describeDevice(plan, device);
    case 4: return copyDevice(plan, device.id, place);
    case 5: return setRackLimits(plan, rack, {.units = 40 + static_cast<int>(below(9)), .feeds = feedsOf(3, 415, 60)});
    case 6: return selectOption(plan, std::nullopt);
    case 7: return selectOption(plan, plan.options[below(plan.options.size())].id);
    case 8:
        return plan.options.size() < 3 ? addOption(plan, plan.activeOption) : removeOption(plan, plan.options[0].id);
    case 9: return placeUnracked(plan);
    default: return moveDevice(plan, device.id, place);
    }
}

} // namespace rackwright::test
