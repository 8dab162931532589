#include "tests/support/sites.h"

#include "core/placement/placement.h"

namespace rackwright::test {
namespace {

Device withSupplies(int supplies, double draw) {
    Equipment type = *typeOf("server-1u");
    type.info.id = "server-with-" + std::to_string(supplies);
    type.supplies = {.count = supplies, .neededForFullSpeed = 1, .inlet = "C14"};
    return {.type = Shared(type), .ownDraw = watts(draw)};
}

} // namespace

std::vector<std::string> rulesOf(const Plan& plan, Severity severity) {
    std::vector<std::string> rules;
    const Evaluation evaluation = evaluate(plan);
    for (const FindingGroup& group : evaluation.findings) {
        if (group.first().severity == severity && !group.first().waiver) {
            rules.emplace_back(group.first().rule->id);
        }
    }
    return rules;
}

Finding findingOf(const Plan& plan, std::string_view rule) {
    const Evaluation evaluation = evaluate(plan);
    for (const FindingGroup& group : evaluation.findings) {
        if (group.first().rule->id == rule) {
            return group.first();
        }
    }
    throw std::runtime_error("there is no finding of " + std::string(rule));
}

Plan withRoom(const Plan& plan, const RoomLimits& limits) {
    return must(setRoom(plan, plan.baseline.rooms[0].id, "Hall", limits));
}

Plan withStandards(const Plan& plan, const std::function<void(Standards&)>& change) {
    Standards standards = plan.baseline.standards;
    change(standards);
    return must(setStandards(plan, standards));
}

Plan withDevices(const Plan& plan, const std::vector<Device>& devices, std::size_t rack) {
    Draft draft(plan);
    const RackId id = rackAt(plan, rack);
    for (const Device& sample : devices) {
        draft.keep(sample.type);
        Device device = draft.newDevice(sample.type);
        device.ownDraw = sample.ownDraw;
        device.ownMass = sample.ownMass;
        draft.put(settled(device, **draft.find(id), draft.site().standards).value(), id);
    }
    return std::move(draft).finish();
}

std::vector<Device> devicesOf(std::string_view type, std::size_t count) {
    return std::vector(count, Device{.type = typeOf(type)});
}

Device singleCorded(double draw) {
    return withSupplies(1, draw);
}

Device dualCorded(double draw) {
    return withSupplies(2, draw);
}

CircuitLoad busiestCircuit(const std::vector<Device>& devices, const Feeds& feeds, double powerFactor) {
    return busiestCircuits(cordUp(devices, feeds, {}, {.powerFactor = powerFactor})).byLine;
}

Trial trialOf(const Site& site, std::string_view type, int count) {
    return tryAdding(site, assessRacks(site), {.type = typeOf(type)}, count);
}

} // namespace rackwright::test
