#include "core/export/output/airflow_output.h"

#include "core/export/output/block_text.h"
#include "core/export/output/json_values.h"

namespace rackwright {
namespace {

using json::figure;
using json::Json;
using json::textOrNull;

/// Further digits would only be the solver's tolerance.
Json hundredths(std::optional<double> value) {
    return value ? figure(std::round(*value * 100) / 100) : Json();
}

Json rackJson(const air::RoomEstimate& room, const air::RackInlet& rack, const InletReadings& readings) {
    const auto reading = rack.facts.id ? readings.find(*rack.facts.id) : readings.end();
    const bool measured = reading != readings.end();
    return {{"name", rack.name},
            {"inlet_c", hundredths(rack.meanCelsius)},
            {"room", room.model.name},
            {"bottom_c", hundredths(rack.celsius[0])},
            {"middle_c", hundredths(rack.celsius[1])},
            {"top_c", hundredths(rack.celsius[2])},
            {"limit_c", rack.meanCelsius && rack.limit() ? hundredths(rack.limit()->celsius) : Json()},
            {"state", rack.meanCelsius ? Json(keyOf(rack.state)) : Json()},
            {"remedy", textOrNull(air::adviceFor(room, rack))},
            {"measured_mean_c", measured ? hundredths(reading->second.meanCelsius) : Json()},
            {"measured_peak_c", measured ? hundredths(reading->second.peakCelsius) : Json()}};
}

Json roomJson(const air::RoomEstimate& room) {
    const air::Solution& solution = room.solution;
    Json coolers = Json::array();
    for (std::size_t index = 0; index < solution.coolers.size(); ++index) {
        const air::CoolerAir& air = solution.coolers[index];
        const bool running = room.model.hall.coolers[index].kilogramsPerSecond > 0;
        coolers.push_back({{"name", room.model.hall.coolers[index].name},
                           {"running", running},
                           {"supply_c", running ? hundredths(air.supplyCelsius) : Json()},
                           {"return_c", running ? hundredths(air.returnCelsius) : Json()},
                           {"kw", hundredths(inKilowatts(watts(air.watts)))},
                           {"overloaded", air.overloaded}});
    }
    return {{"name", room.model.name},
            {"solved", solution.solved()},
            {"reason", textOrNull(solution.reason)},
            {"cells", solution.field.grid.cells()},
            {"cell_m", solution.field.grid.cells() > 0 ? figure(solution.field.grid.pitch) : Json()},
            {"coarsened", room.coarsened},
            {"energy_balance_error", figure(solution.energyError)},
            {"rci_high_percent", hundredths(room.rciHigh)},
            {"rci_low_percent", hundredths(room.rciLow)},
            {"rti_percent", hundredths(room.rti)},
            {"coolers", coolers},
            {"assumptions", airCaveats(room)}};
}

} // namespace

std::string airflowToJson(const AirflowResult& result) {
    std::string reason;
    std::size_t cells = 0;
    std::optional<double> energyError;
    Json racks = Json::array();
    Json rooms = Json::array();
    for (const air::RoomEstimate& room : result.rooms) {
        if (reason.empty() && !room.solution.solved()) {
            reason = (result.rooms.size() > 1 ? room.model.name + ": " : "") + room.solution.reason;
        }
        cells += room.solution.field.grid.cells();
        energyError = std::max(energyError, room.solution.energyError);
        for (const air::RackInlet& rack : room.racks) {
            racks.push_back(rackJson(room, rack, result.readings));
        }
        for (const std::string& name : room.model.leftOut) {
            racks.push_back(rackJson(room, {name}, {}));
        }
        rooms.push_back(roomJson(room));
    }
    Json document{{"solved", reason.empty()},
                  {"reason", textOrNull(reason)},
                  {"cells", cells},
                  {"energy_balance_error", figure(energyError)},
                  {"note", air::screeningLabel},
                  {"racks", racks},
                  {"rooms", rooms}};
    if (result.remedies) {
        Json& remedies = document["remedies"] = Json::array();
        for (const air::Remedy& remedy : *result.remedies) {
            remedies.push_back({{"title", remedy.title},
                                {"worst_inlet_c", hundredths(remedy.celsius)},
                                {"hot_spots", remedy.hotSpots}});
        }
    }
    return json::printed(document);
}

std::string airflowToText(const AirflowResult& result) {
    std::vector<Block> blocks;
    for (const air::RoomEstimate& room : result.rooms) {
        std::ranges::move(airBlocks(room, result.readings, false), std::back_inserter(blocks));
    }
    if (result.remedies) {
        blocks.emplace_back(Heading{"Remedies that were tried, and help"});
        for (const air::Remedy& remedy : *result.remedies) {
            blocks.emplace_back(
                Paragraph{remedy.title + ". " + remedyOutcome(remedy, result.rooms.front().model.shownIn) + "."});
        }
        if (result.remedies->empty()) {
            blocks.emplace_back(Paragraph{"None: the rack is no hot spot, or no single edit near it helps."});
        }
    }
    return blocksToText(blocks);
}

} // namespace rackwright
