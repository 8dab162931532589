#include "core/export/output/facility_output.h"

#include "core/export/output/budget_json.h"
#include "core/facility/rules/plant_rules.h"
#include "core/plan/occupancy.h"

namespace rackwright {
namespace {

using json::Json;

Json kilowattsOf(Power power) {
    return json::figure(inKilowatts(power));
}

Json failuresOf(const Sweep& sweep) {
    Json list = Json::array();
    for (const FailureCase& failure : sweep.cases) {
        const Outcomes& devices = failure.outcomes;
        list.push_back({{"lost", failure.outage ? Json(failure.name) : Json()},
                        {"result", keyOf(failure.consequence)},
                        {"devices",
                         {{"full", devices.full},
                          {"degraded", devices.degraded},
                          {"down", devices.down},
                          {"at_risk", devices.atRisk},
                          {"not_assessed", devices.unknown}}},
                        {"tightest", failure.tightest ? json::of(*failure.tightest) : Json()}});
    }
    return list;
}

} // namespace

std::string fitToJson(const Fit& fit) {
    Json places = Json::array();
    for (const FitPlace& place : fit.places) {
        Json positions = Json::array();
        for (const std::optional<Slot>& slot : place.positions) {
            positions.push_back(slot ? json::figure(positionOf(*slot)) : Json());
        }
        places.push_back({{"rack", place.name},
                          {"count", place.positions.size()},
                          {"full_speed", json::figure(place.fullSpeed)},
                          {"positions", positions}});
    }
    Json upgrades = Json::array();
    for (const Upgrade& upgrade : fit.upgrades) {
        upgrades.push_back({{"limit", keyOf(upgrade.limit)}, {"work", upgrade.work}, {"count", upgrade.count}});
    }
    return json::printed({{"count", fit.count},
                          {"limit", keyOf(fit.limit)},
                          {"reason", fit.reason},
                          {"full_speed", json::figure(fit.fullSpeed)},
                          {"places", places},
                          {"upgrades", upgrades},
                          {"not_assessed", fit.notAssessed}});
}

std::string powerToJson(const Evaluation& evaluation, const Outages& out) {
    const Facility& facility = *evaluation.facility;
    const Load& load = evaluation.load;
    const ChainState state(facility.chain, out);
    const Sweep sweep = sweepFailures(facility.chain, facility.cooling, out);
    Json units = Json::array();
    for (std::size_t index = 0; index < facility.chain.units.size(); ++index) {
        const ChainUnit& unit = facility.chain.units[index];
        units.push_back({{"name", unit.plant.name},
                         {"kind", keyOf(unit.plant.kind)},
                         {"live", state.unit(index).live},
                         {"kw", kilowattsOf(watts(state.unit(index).output()))},
                         {"loss_kw", kilowattsOf(watts(state.unit(index).loss))},
                         {"worst", json::of(sweep.units[index].load.budget)},
                         {"worst_phase", json::of(sweep.units[index].phase.budget)},
                         {"runtime_min", json::figure(runtimeOf(unit, sweep.units[index].most), inMinutes)}});
    }
    Json names = Json::array();
    for (const Outage& outage : out) {
        names.push_back(outageName(outage, facility.chain, facility.cooling));
    }
    return json::printed({{"draw",
                           {{"idle_kw", load.unknownIdles > 0 ? Json() : kilowattsOf(load.idle)},
                            {"typical_kw", load.unknownTypicals > 0 ? Json() : kilowattsOf(load.typical)},
                            {"sustained_kw", kilowattsOf(load.power)},
                            {"peak_kw", kilowattsOf(load.peak)},
                            {"unknown_loads", load.unknownDraws}}},
                          {"out", names},
                          {"units", units},
                          {"failures", failuresOf(sweep)}});
}

std::string coolingToJson(const Evaluation& evaluation) {
    const Facility& facility = *evaluation.facility;
    const Energy& energy = facility.energy;
    Json rooms = Json::array();
    for (std::size_t index = 0; index < facility.rooms.size(); ++index) {
        const RoomBudgets& room = facility.rooms[index];
        rooms.push_back({{"name", evaluation.site.rooms[index].name},
                         {"air", json::of(room.air)},
                         {"airflow", json::of(room.airflow)},
                         {"liquid", json::of(room.liquid)},
                         {"coolant", json::of(room.coolant)}});
    }
    Json pools = Json::array();
    for (const CoolingPool& pool : facility.cooling.pools) {
        pools.push_back({{"name", pool.name()},
                         {"units", pool.units.size()},
                         {"heat", json::of(pool.firmHeat())},
                         {"flow", json::of(pool.firmFlow())}});
    }
    Json parts = Json::array();
    for (const EnergyPart& part : energy.parts) {
        parts.push_back({{"name", part.label}, {"kw", kilowattsOf(part.power)}, {"basis", part.basis}});
    }
    return json::printed({{"rooms", rooms},
                          {"pools", pools},
                          {"coolant_return_c", json::figure(warmestReturn(evaluation.racks))},
                          {"energy",
                           {{"pue", json::figure(energy.pue())},
                            {"target", json::figure(energy.target)},
                            {"parts", parts},
                            {"annual_kwh", energy.pue() ? json::figure(kilowattHoursAYear(energy.mean())) : Json()},
                            {"annual_water_l", json::figure(energy.waterLitres)},
                            {"annual_carbon_kg", json::figure(energy.carbonKilograms)},
                            {"incomplete", energy.partial}}}});
}

} // namespace rackwright
