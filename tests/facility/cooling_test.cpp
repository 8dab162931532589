#include "core/facility/floor/floor_plan.h"
#include "core/facility/rack_facts.h"
#include "core/plan/edits/facility_edits.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

Plan withUnits(Plan plan, int count, const Plant& unit) {
    for (int added = 0; added < count; ++added) {
        plan = must(addPlant(plan, unit));
    }
    return plan;
}

Plan dgxUnder(const RackLimits& limits, int count = 1) {
    return filled(planWithRacks(1, limits), 0, "dgx-h100", count);
}

TEST(Coolers, MustCopeWithTheLargestOut) {
    const Plant cooler{.kind = PlantKind::Cooler, .capacity = kilowatts(20), .flow = cubicMetresPerHour(9000)};
    const Plan three = withUnits(dgxUnder({}, 4), 3, cooler);
    EXPECT_THAT(rulesOf(three, Severity::Error), ElementsAre("air.coolers"));
    EXPECT_NEAR(*findingOf(three, "air.coolers").required, 40.8 * 1.03, 1e-9);
    EXPECT_EQ(findingOf(three, "air.coolers").available, 40);
    EXPECT_EQ(evaluate(three).facility->sweep.cases.back().consequence, Consequence::Overloaded);
    EXPECT_THAT(rulesOf(withUnits(three, 1, cooler), Severity::Error), IsEmpty());
    EXPECT_THAT(rulesOf(three, Severity::NotAssessed), Not(Contains("air.room-unstated")));
}

TEST(Coolers, AreCheckedForAirflowApartFromHeatAndNeedMoreAtAltitude) {
    const Plan plan = withUnits(
        dgxUnder({}), 2, {.kind = PlantKind::Cooler, .capacity = kilowatts(50), .flow = cubicFeetPerMinute(1700)});
    EXPECT_THAT(rulesOf(plan, Severity::Error), IsEmpty());
    const Plan high = withStandards(plan, [](Standards& standards) { standards.altitude = metres(1500); });
    EXPECT_NEAR(*findingOf(high, "air.cooler-flow").required / inCubicMetresPerHour(cubicFeetPerMinute(10.2 * 157)),
                1.2, 0.005);
}

TEST(Coolers, WithNoRatingAreNotAssessed) {
    const Plan plan = withUnits(withUnits(dgxUnder({}), 1, {.kind = PlantKind::Cooler}), 2,
                                {.kind = PlantKind::Cooler, .capacity = kilowatts(5)});
    EXPECT_THAT(rulesOf(plan, Severity::NotAssessed), Contains("air.coolers-unstated"));
}

TEST(Coolers, OfAZoneServeItAlone) {
    Plan plan = must(setZone(filled(filled(planWithRacks(2), 0, "dgx-h100"), 1, "dgx-h100", 3), {.name = "Pod"}));
    const ZoneId zone{plan.lastId};
    plan = must(setZoneRacks(plan, zone, {rackAt(plan, 1)}));
    plan = withUnits(plan, 2, {.kind = PlantKind::Cooler, .capacity = kilowatts(100)});
    plan = withUnits(plan, 2, {.kind = PlantKind::Cooler, .zone = zone, .capacity = kilowatts(25)});
    EXPECT_EQ(findingOf(plan, "air.coolers").subject.name, "Pod");
    EXPECT_NEAR(*findingOf(plan, "air.coolers").required, 30.6 * 1.03, 1e-9);
}

// NVIDIA gives a DGX H100 5 to 30 °C.
TEST(Inlet, IsHeldToTheDevicesOwnLimitLoweredForAltitude) {
    const Plan plan = dgxUnder({.supplyAirCelsius = 28, .ashraeClass = AshraeClass::A2});
    EXPECT_THAT(rulesOf(plan, Severity::Error), IsEmpty());
    EXPECT_THAT(rulesOf(plan, Severity::Warning), ElementsAre("air.class", "air.throttling", "air.class-limit"));
    EXPECT_EQ(
        findingOf(withStandards(plan, [](Standards& standards) { standards.altitude = metres(1800); }), "air.inlet")
            .available,
        27);
}

TEST(Density, RecommendsTheMethodThatItNeeds) {
    EXPECT_THAT(findingOf(dgxUnder({.scheme = CoolingScheme::OpenAisle}, 2), "air.density").action,
                HasSubstr("containment"));
    EXPECT_EQ(recommendedScheme(evaluate(dgxUnder({}, 5)).racks[0]->budgets), CoolingScheme::RearDoor);
}

TEST(RearDoor, MovesHeatToLiquidAndMustStayAboveTheDewPoint) {
    const Plan plan = dgxUnder({.scheme = CoolingScheme::RearDoor,
                                .supplyAirCelsius = 27,
                                .humidity = 0.6,
                                .liquidCooling = kilowatts(30),
                                .waterCelsius = 14},
                               4);
    EXPECT_NEAR(inKilowatts(evaluate(plan).load.heatToAir), 10.8, 1e-9);
    EXPECT_THAT(rulesOf(plan, Severity::Error), ElementsAre("liquid.condensation"));
}

TEST(Liquid, IsMissingWhereTheRoomCoolsByAirAlone) {
    const Plan plan = filled(planWithRacks(1, {.scheme = CoolingScheme::Containment}), 0, "gb200-nvl72");
    EXPECT_EQ(findingOf(plan, "liquid.missing").available, 0);
}

TEST(Liquid, ArrivesWarmerByTheApproachWhichAlsoScalesTheCdu) {
    const Plan warm = filled(planWithRacks(1, {.waterCelsius = 42}), 0, "gb200-nvl72");
    EXPECT_EQ(findingOf(warm, "liquid.supply").required, 47);
    const Plan close = withUnits(filled(planWithRacks(1, {.approachKelvin = 2}), 0, "gb200-nvl72"), 2,
                                 {.kind = PlantKind::Cdu, .capacity = kilowatts(200), .ratedApproachKelvin = 4});
    EXPECT_EQ(findingOf(close, "liquid.cdus").available, 100);
}

TEST(Liquid, ToAirCdusReturnAllTheHeatToTheRoom) {
    const Plan plan = withUnits(
        withRoom(filled(planWithRacks(1), 0, "gb200-nvl72"), {.airCooling = kilowatts(100), .liquidCooling = Power{}}),
        3, {.kind = PlantKind::Cdu, .capacity = kilowatts(70), .rejectsToAir = true});
    EXPECT_THAT(rulesOf(plan, Severity::Error), ElementsAre("air.room"));
    EXPECT_NEAR(*findingOf(plan, "air.room").required, 132, 1e-9);
}

TEST(Energy, AddsUpFromItsPartsAndFallsWithFreeCooling) {
    const auto under = [](const EnergyBasis& basis) {
        return withStandards(dgxUnder({}, 4), [&](Standards& standards) { standards.energy = basis; });
    };
    const Plan chilled = under(
        {.averageLoad = 0.5, .airRejection = HeatRejection::AirCooledChiller, .carbonKilogramsPerKilowattHour = 0.4});
    const Energy energy = evaluate(chilled).facility->energy;
    EXPECT_NEAR(inKilowatts(energy.it), 20.4, 1e-9);
    EXPECT_NEAR(inKilowatts(energy.parts.at(1).power), 0.04 * 40.8 + 0.05 * 20.4, 1e-9);
    // FEMP: on grid supply alone, CUE is PUE times the grid's factor.
    EXPECT_NEAR(*energy.carbonKilograms / kilowattHoursAYear(energy.it), *energy.pue() * 0.4, 1e-9);
    EXPECT_EQ(energy.waterLitres, 0);
    EXPECT_THAT(rulesOf(chilled, Severity::Warning), Contains("energy.pue"));

    const Plan tower = under({.airRejection = HeatRejection::CoolingTower, .freeCooling = 0.9});
    const Energy wet = evaluate(tower).facility->energy;
    EXPECT_THAT(rulesOf(tower, Severity::Warning), Not(Contains("energy.pue")));
    EXPECT_THAT(*wet.waterLitres / kilowattHoursAYear(wet.it), testing::AllOf(testing::Gt(1.96), testing::Lt(2.6)));
    EXPECT_EQ(wet.carbonKilograms, std::nullopt);
    EXPECT_EQ(evaluate(under({})).facility->energy.waterLitres, std::nullopt);
}

TEST(Structure, ChecksTheFloorTheCabinetAndTheRoute) {
    const RackLimits limits{.cabinet = typeOf("apc-netshelter-sx-ar3307"),
                            .floorKilogramsPerSquareMetre = 340,
                            .floorPointLoad = kilograms(200)};
    EXPECT_THAT(rulesOf(dgxUnder(limits, 1), Severity::Error), IsEmpty());
    EXPECT_THAT(rulesOf(dgxUnder(limits, 4), Severity::Error), ElementsAre("weight.floor-area", "weight.floor-point"));
    EXPECT_THAT(rulesOf(dgxUnder({.depth = millimetres(800)}), Severity::Error), ElementsAre("space.depth"));

    const Plan system = withStandards(
        filled(planWithRacks(1, {.floorRollingLoad = kilograms(500)}), 0, "gb200-nvl72"), [](Standards& standards) {
            standards.route = {
                .doorWidth = millimetres(900), .doorHeight = millimetres(2100), .liftLoad = kilograms(1000)};
        });
    EXPECT_THAT(rulesOf(system, Severity::Error),
                ElementsAre("space.door-height", "weight.floor-rolling", "weight.lift"));
    EXPECT_THAT(rulesOf(system, Severity::NotAssessed), testing::Not(testing::Contains("weight.rolling-unstated")));
    EXPECT_THAT(rulesOf(filled(planWithRacks(1), 0, "gb200-nvl72"), Severity::NotAssessed),
                testing::Contains("weight.rolling-unstated"));
}

TEST(Structure, WarnsOfATopHeavyRackUnlessItIsBolted) {
    const auto topHeavy = [](bool bolted) {
        Plan plan = planWithRacks(1, {.units = 52, .cabinetMass = kilograms(100), .bolted = bolted});
        for (const int bottom : {44, 36}) {
            plan = must(addDevice(plan, "dgx-h100", {rackAt(plan, 0), Slot{rackUnits(bottom)}}, builtInCatalog()));
        }
        return rulesOf(plan, Severity::Warning);
    };
    EXPECT_THAT(topHeavy(false), Contains("weight.tipping"));
    EXPECT_THAT(topHeavy(true), IsEmpty());
}

TEST(Liquid, IsNotAssessedWhileTheDrawThatItCoolsIsUnknown) {
    Equipment type = *typeOf("server-1u");
    type.draw = {};
    const RackBudgets budgets =
        budgetsOf(Rack{.devices = {{.type = Shared(type)}}},
                  {.rack = {.scheme = CoolingScheme::Immersion, .liquidCooling = kilowatts(50)}});
    EXPECT_EQ(budgets.liquid.state(), BudgetState::NotAssessed);
    const RoomLimits room{.liquidCooling = kilowatts(50)};
    EXPECT_EQ(budgetsOf(room, budgets.load, {}).liquid.state(), BudgetState::NotAssessed);
    const Load behindDoors{.heatToLiquid = kilowatts(5), .heatToDoors = kilowatts(5), .unknownDraws = 1};
    EXPECT_EQ(budgetsOf(room, behindDoors, {}).liquid.state(), BudgetState::NotAssessed);
}

TEST(ZeroInTheCatalog, IsNoAirflowAndNoSize) {
    Equipment type = *typeOf("dgx-h100");
    type.cooling.airflowCfm = 0;
    const Load load = loadOf(Device{.type = Shared(type)}, {.scheme = CoolingScheme::Containment});
    EXPECT_NEAR(load.airflow / cubicFeetPerMinute(1), 1601, 1);
    const RackLimits flat{.width = Length{}, .depth = Length{}};
    EXPECT_EQ(bearingOf(load, flat).kilogramsPerSquareMetre, bearingOf(load, {}).kilogramsPerSquareMetre);
    EXPECT_EQ(floorThingOf(Rack{}, {.rack = flat}), floorThingOf(Rack{}, {}));
}

} // namespace
} // namespace rackwright::test
