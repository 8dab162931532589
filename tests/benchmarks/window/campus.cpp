#include "tests/benchmarks/window/campus.h"

#include "core/facility/floor/floor_edits.h"
#include "core/plan/edits/draft.h"

#include <fmt/format.h>

namespace rackwright {

Plan campusOf(int racks, const Catalog& catalog) {
    constexpr int racksInRow = 20;
    Plan blank = newPlan("Campus");
    const std::optional<OptionId> option = std::exchange(blank.activeOption, std::nullopt);
    Draft draft(blank);
    draft.site().standards.rack = {.units = 48,
                                   .feeds = Feeds{2, 1, {volts(415), amperes(60), 3}},
                                   .airCooling = kilowatts(40),
                                   .maxLoad = kilograms(1200)};
    std::vector<Shared<Equipment>> types;
    for (const auto& [id, count] : {std::pair("dgx-h100", 1U), {"server-2u", 8U}, {"server-1u", 9U}, {"sn2201", 2U}}) {
        types.insert(types.end(), count, draft.adopt(id, catalog).value());
    }
    for (int index = 0; index < racks; ++index) {
        Rack rack = draft.newRack();
        rack.name = fmt::format("R{:03}-{:02}", index / racksInRow + 1, index % racksInRow + 1);
        HalfUnits bottom;
        for (const Shared<Equipment>& type : types) {
            Device& device = rack.devices.emplace_back(draft.newDevice(type));
            device.slot = Slot{bottom};
            bottom += device.height();
        }
        // No two neighbours are alike, so that nothing is saved by telling that they are.
        rack.devices[1].ownDraw = watts(300 + index % 701);
        draft.site().rooms.front().racks.emplace_back(std::move(rack));
    }
    Plan plan = fixLayout(std::move(draft).finish(), blank.baseline.rooms.front().id).value();
    plan.activeOption = option;
    return plan;
}

} // namespace rackwright
