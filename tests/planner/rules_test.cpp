// One small site for each rule that no test of its subject raises.
#include "core/design/design.h"
#include "core/facility/floor/floor_edits.h"
#include "core/facility/floor/floor_moves.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/edits/retyping.h"
#include "core/plan/fields/cluster_fields.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/sites.h"
#include "tests/support/workloads.h"

namespace rackwright::test {
namespace {

struct RuleCase {
    std::string rule;
    Severity severity;
    std::string brief;
    /// What is done to the designed plan.
    std::function<Plan(const Plan&)> edit;
};

std::string siteWith(const std::string& type, int count, const std::string& site) {
    return "hardware: [{type: " + type + ", count: " + std::to_string(count) + "}]\nsite: {" + site + "}\n";
}

/// Limits are tightened afterwards, since placement would leave unracked what breaks them.
std::function<Plan(const Plan&)> tightened(const std::function<void(RackLimits&)>& change) {
    return [change](const Plan& plan) { return withStandards(plan, [&](Standards& site) { change(site.rack); }); };
}

std::function<Plan(const Plan&)> retyped(const std::string& id, const std::function<void(Equipment&)>& change) {
    return [id, change](const Plan& plan) {
        Equipment type = *typeOf(id);
        change(type);
        Catalog items;
        items.equipment.insert_or_assign(id, Shared(type));
        return withItems(plan, items);
    };
}

std::vector<RuleCase> airCases() {
    using enum Severity;
    const std::string dgx = "dgx-h100";
    return {
        {"air.altitude", Error, siteWith(dgx, 1, "altitude_m: 3500")},
        {"air.class-cold", Warning, siteWith(dgx, 1, "cooling: {ashrae_class: a1, supply_air_c: 12}")},
        {"air.dew-point", Warning, siteWith(dgx, 1, "cooling: {ashrae_class: a1, supply_air_c: 25, humidity: 75%}")},
        {"air.humidity", Warning, siteWith(dgx, 1, "cooling: {ashrae_class: a1, supply_air_c: 16, humidity: 90%}")},
        {"air.inlet-cold", Error, siteWith(dgx, 1, ""), tightened([](RackLimits& rack) { rack.supplyAirCelsius = 3; })},
        {"air.inlet-unknown", NotAssessed, siteWith(dgx, 1, "cooling: {supply_air_c: 22}"),
         retyped(dgx, [](Equipment& type) { type.cooling.highestInletCelsius.reset(); })},
        {"air.no-sink", Error,
         siteWith(dgx, 1,
                  "racks: {count: 2}, zones: [{name: East, members: A02}], "
                  "plant: [{kind: cooler, name: CRAH, zone: East, capacity_kw: 1}]")},
        {"air.rack-flow", Error, siteWith(dgx, 1, ""),
         tightened([](RackLimits& rack) { rack.airflow = cubicMetresPerHour(500); })},
        {"air.room-flow", Error, siteWith(dgx, 1, "airflow_m3_h: 500")},
        {"air.supply-unstated", NotAssessed, siteWith(dgx, 1, "")},
    };
}

std::vector<RuleCase> liquidCases() {
    using enum Severity;
    const std::string nvl72 = "gb200-nvl72";
    return {
        // Air at 24 °C and 60% has its dew point at 15.8 °C.
        {"liquid.dew-margin", Warning,
         siteWith(nvl72, 1, "cooling: {supply_air_c: 24, humidity: 60%, water_c: 13, approach_k: 4}")},
        {"liquid.door-unstated", NotAssessed, siteWith("dgx-h100", 1, "cooling: {method: rear-door}")},
        {"liquid.immersion", NotAssessed, siteWith("dgx-h100", 1, "cooling: {method: immersion}")},
        {"liquid.no-sink", Error,
         siteWith(nvl72, 1,
                  "racks: {count: 2}, zones: [{name: East, members: A02}], "
                  "plant: [{kind: cdu, name: CDU, zone: East, capacity_kw: 1}]")},
        {"liquid.rack", Error, siteWith(nvl72, 1, ""),
         tightened([](RackLimits& rack) { rack.liquidCooling = kilowatts(50); })},
        {"liquid.room", Error, siteWith(nvl72, 1, "liquid_cooling_kw: 50")},
        {"liquid.room-flow", Error, siteWith(nvl72, 1, "coolant_l_min: 20")},
        {"liquid.supply-unknown", NotAssessed, siteWith(nvl72, 1, "cooling: {water_c: 25}"),
         retyped(nvl72, [](Equipment& type) { type.cooling.highestSupplyCelsius.reset(); })},
    };
}

std::vector<RuleCase> powerCases() {
    using enum Severity;
    const std::string dgx = "dgx-h100";
    const std::string american = "racks: {feeds: {count: 2, volts: 208, amps: 60, phases: 3}}";
    const std::string european = "code: iec, racks: {feeds: {count: 2, volts: 400, amps: 32, phases: 3}";
    const std::string withPdu = european + ", pdu: apc-ap8886}";
    return {
        {"power.code-assumed", NotAssessed, siteWith(dgx, 1, american)},
        {"power.code", Warning, siteWith(dgx, 1, "code: iec, " + american)},
        {"power.connector", Warning,
         siteWith("gb200-nvl72", 1, "racks: {feeds: {count: 2, volts: 415, amps: 400, phases: 3}}")},
        {"power.cord", Warning, siteWith(dgx, 1, "racks: {feeds: {count: 3, volts: 400, amps: 32, phases: 3}}"),
         [](const Plan& plan) {
             const Plan corded = must(setCords(plan, allDevices(siteOf(plan)).front().device->id, {{.feed = 2}}));
             return withStandards(corded, [](Standards& site) { site.rack.feeds = feedsOf(2, 400, 32); });
         }},
        {"power.inlet-unknown", NotAssessed, siteWith(dgx, 1, withPdu),
         retyped(dgx, [](Equipment& type) { type.supplies.inlet.clear(); })},
        {"power.outlet-current", Error, siteWith("server-2u", 1, withPdu),
         retyped("server-2u",
                 [](Equipment& type) {
                     type.supplies = {.count = 2, .neededForFullSpeed = 1, .inlet = "C14"};
                     type.draw = {.sustained = kilowatts(2.6)};
                 })},
        {"power.outlets", NotAssessed, siteWith(dgx, 1, european + "}")},
        {"power.pdu-unknown", NotAssessed, siteWith(dgx, 1, withPdu),
         retyped("apc-ap8886", [](Equipment& type) { type.rating.outlets.clear(); })},
        {"power.voltage-marginal", Warning,
         siteWith(dgx, 1, "racks: {feeds: {count: 2, volts: 440, amps: 32, phases: 3}}")},
        {"power.no-source", Error,
         siteWith(dgx, 1,
                  european +
                      "}, plant: [{kind: utility, name: Grid, capacity_kw: 500}, "
                      "{kind: ups, name: UPS A, supply: Grid, feed: A}, {kind: panel, name: Busway B, feed: B}]")},
        {"power.supply-unstated", NotAssessed,
         siteWith(dgx, 1, european + "}, plant: [{kind: ups, name: UPS, capacity_kw: 100}]")},
        {"power.runtime-unstated", NotAssessed,
         siteWith(dgx, 1, european + "}, ride_through_min: 5, plant: [{kind: ups, name: UPS, capacity_kw: 100}]")},
        {"power.unconnected", NotAssessed,
         siteWith(dgx, 1, european + "}, plant: [{kind: ups, name: UPS}, {kind: generator, name: Genset}]")},
        {"power.plant-peak", Warning,
         siteWith("gb300-nvl72", 1,
                  "racks: {feeds: {count: 1, volts: 415, amps: 400, phases: 3}}, "
                  "plant: [{kind: ups, name: UPS, capacity_kw: 150}]")},
    };
}

std::vector<RuleCase> structureCases() {
    using enum Severity;
    const std::string dgx = "dgx-h100";
    const std::string heavyCooler = "plant: [{kind: cooler, name: CRAH, capacity_kw: 100, weight_kg: 6000}]";
    return {
        {"space.depth-tight", Warning, siteWith(dgx, 1, "racks: {depth_mm: 1000}")},
        {"space.door-width", Error, siteWith(dgx, 1, "route: {door_width_mm: 550}")},
        {"space.pdus", Error, siteWith("server-1u", 42, ""),
         [](const Plan& plan) {
             Equipment pdu = *typeOf("apc-ap8886");
             pdu.chassis.mounting = Mounting::Rack;
             pdu.chassis.height = rackUnits(2);
             return withStandards(plan, [&](Standards& site) {
                 site.rack.feeds = feedsOf(2, 400, 32);
                 site.rack.pdu = Shared(pdu);
             });
         }},
        {"weight.cabinet-unstated", NotAssessed, siteWith(dgx, 1, "floor: {kg_m2: 1200}")},
        {"weight.extended", Warning, siteWith(dgx, 1, "racks: {cabinet_kg: 40, depth_mm: 1070}")},
        {"weight.plant-area", Error, siteWith(dgx, 1, "floor: {kg_m2: 600}, " + heavyCooler)},
        {"weight.plant-point", Error, siteWith(dgx, 1, "floor: {point_kg: 500}, " + heavyCooler)},
        {"weight.plant-lift", Error, siteWith(dgx, 1, "route: {lift_kg: 1000}"),
         [](const Plan& plan) {
             return must(addPlant(plan, {.kind = PlantKind::Cdu, .phase = 1, .mass = kilograms(1500)}));
         }},
        {"weight.plant-unknown", NotAssessed,
         siteWith(dgx, 1, "floor: {kg_m2: 1200}, plant: [{kind: cooler, name: CRAH}]")},
        {"weight.rack-unstated", NotAssessed, siteWith(dgx, 1, "")},
        {"weight.rolling", Error, siteWith(dgx, 2, "route: {arrives_loaded: yes}, racks: {rolling_kg: 200}")},
        {"weight.unknown", NotAssessed, siteWith(dgx, 1, ""),
         retyped(dgx, [](Equipment& type) { type.chassis.mass.reset(); })},
    };
}

/// Two racks at stated places, the second of them changed.
std::function<Plan(const Plan&)> withSecondRack(const std::function<Things(const Things&)>& move) {
    return [move](const Plan& plan) {
        const RoomId room = plan.baseline.rooms[0].id;
        const Plan fixed = must(fixLayout(plan, room));
        const Site site = siteOf(fixed);
        return must(placeThings(fixed, room, move({floorPlanOf(site, site.rooms[0]).things.at(1)})));
    };
}

Plan withWalls(const Plan& plan, double width, double depth) {
    const Room& room = plan.baseline.rooms[0];
    Floor floor = room.floor;
    floor.outline = stretchedTo(floorPlanOf(plan.baseline, room).outline, width, depth);
    return must(setFloor(plan, room.id, floor));
}

std::vector<RuleCase> floorCases() {
    using enum Severity;
    const std::string racks = siteWith("dgx-h100", 1, "racks: {count: 2}");
    return {
        {"floor.exhaust", Warning, racks,
         withSecondRack([](const Things& rack) { return movedBy(rack, {-600, 2600}); })},
        {"floor.outside", Error, racks,
         [](const Plan& plan) {
             return withSecondRack([](const Things& rack) { return movedBy(rack, {30'000, 0}); })(
                 withWalls(plan, 8000, 8000));
         }},
        {"floor.clearance", Warning, siteWith("dgx-h100", 1, "plant: [{kind: cooler, name: CRAH}]"),
         [](const Plan& plan) {
             const RoomId room = plan.baseline.rooms[0].id;
             const Plan fixed = must(fixLayout(withWalls(plan, 12'000, 12'000), room));
             const Site site = siteOf(fixed);
             const Things things = floorPlanOf(site, site.rooms[0]).things;
             const FloorThing cooler = *std::ranges::find(things, "CRAH", &FloorThing::name);
             FloorThing column = specimenOf(ThingKind::Column, site.standards);
             column.area = stripAhead(cooler.area, cooler.facing, 300);
             return must(addThing(fixed, room, column));
         }},
        {"floor.unplaced", NotAssessed, siteWith("dgx-h100", 1, "racks: {count: 30}"),
         [](const Plan& plan) { return withWalls(plan, 4000, 4000); }},
    };
}

std::vector<RuleCase> clusterCases() {
    using enum Severity;
    const std::string chat = "workloads: [{name: Chat, kind: llm-inference, model: llama-3.1-70b, concurrency: 200";
    const std::string training =
        "workloads: [{name: Train, kind: training, model: llama-3.1-8b, tokens: 200B, days: 7}]\n";
    const auto chosen = [](const std::function<void(ClusterChoices&)>& change) {
        return [change](const Plan& plan) {
            ClusterChoices choices = *activeOptionOf(plan)->cluster;
            change(choices);
            return must(setClusterChoices(plan, choices));
        };
    };
    return {
        {"network.no-fabric", NotAssessed, training + "fabric: {joins: none}"},
        {"network.too-large", Error, siteWith("dgx-h100", 300, "") + "fabric: {switch: qm9700}",
         retyped("qm9700", [](Equipment& type) { type.network.ports = 8; })},
        {"network.between-rooms", NotAssessed,
         siteWith("dgx-h100", 8, "racks: {air_cooling_kw: 25}") + "fabric: {switch: qm9700}",
         [](const Plan& plan) {
             const Plan wider = must(addRoom(plan));
             return must(releaseThings(wider, {ThingId{rackAt(plan, 0).value}}, RoomId{wider.lastId}));
         }},
        {"storage.capacity", Error, siteWith("dgx-h100", 8, "") + "storage: {enabled: yes, dataset_tb: 50}",
         chosen([](ClusterChoices& choices) { choices.storage.dataset = *choices.storage.dataset * 100; })},
        {"storage.dataset-unknown", NotAssessed,
         "workloads: [{name: Tune, kind: vision-training, images_per_s: 20000}]"},
        {"cost.budget", Error, chat + ", limits: {budget_usd: 1000}}]"},
        {"cost.budget-unknown", NotAssessed, chat + ", limits: {budget_usd: 90000000}}]",
         [](const Plan& plan) {
             return retyped("server-3u",
                            [](Equipment& type) { type.info.price.reset(); })(filled(plan, 0, "server-3u"));
         }},
        {"workload.capped", Warning, chat + "}]",
         [](const Plan& plan) {
             const Plan served = must(useSystem(plan, plan.workloads[0].id, "dgx-h100", builtInCatalog()));
             const Site site = siteOf(served);
             const auto devices = allDevices(site);
             const auto server =
                 std::ranges::find_if(devices, [](const Located& one) { return one.device->type->accelerators() > 0; });
             return must(setPowerCap(served, {server->device->id}, watts(500)));
         }},
        {"workload.caveat", Warning, chat + "}]",
         [](const Plan& plan) { return must(useSystem(plan, plan.workloads[0].id, "dgx-a100", builtInCatalog())); }},
        {"workload.incomplete", NotAssessed, "name: Draft",
         [](const Plan& plan) {
             return must(addWorkload(plan, {.name = "Chat", .kind = WorkloadKind::LlmInference}, builtInCatalog()));
         }},
    };
}

class Rule : public testing::TestWithParam<RuleCase> {};

TEST_P(Rule, IsRaisedByTheSiteThatBreaksIt) {
    const RuleCase& raising = GetParam();
    const Plan plan = must(designed(raising.brief));
    EXPECT_THAT(rulesOf(raising.edit ? raising.edit(plan) : plan, raising.severity), Contains(raising.rule));
}

std::string nameOfCase(const testing::TestParamInfo<RuleCase>& raising) {
    std::string name = raising.param.rule;
    std::ranges::replace_if(name, [](char letter) { return letter == '.' || letter == '-'; }, '_');
    return name;
}

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks for this name.
[[maybe_unused]] void PrintTo(const RuleCase& raising, std::ostream* out) {
    *out << raising.rule;
}

INSTANTIATE_TEST_SUITE_P(Air, Rule, testing::ValuesIn(airCases()), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Liquid, Rule, testing::ValuesIn(liquidCases()), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Power, Rule, testing::ValuesIn(powerCases()), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Structure, Rule, testing::ValuesIn(structureCases()), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Floor, Rule, testing::ValuesIn(floorCases()), nameOfCase);
INSTANTIATE_TEST_SUITE_P(Cluster, Rule, testing::ValuesIn(clusterCases()), nameOfCase);

} // namespace
} // namespace rackwright::test
