#include "core/design/missing_data.h"
#include "core/document/blocks/works_blocks.h"
#include "core/facility/floor/floor_edits.h"
#include "core/facility/floor/floor_moves.h"
#include "core/import/paste/device_cells.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/hall_outline.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/plans.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

Plan outlinedHall(const std::string& hall, const std::string& head = "hardware: [{type: dgx-h100, count: 12}]") {
    return must(designed(head +
                         "\nsite:\n  racks: {feeds: {count: 2, volts: 415, amps: 60, phases: 3}}\n  cooling: {method: "
                         "containment}\n  hall: {rows: 2, racks_per_row: 6" +
                         hall + "}\n"));
}

std::vector<std::string> plantNames(const Plan& plan) {
    std::vector<std::string> names;
    const Site site = siteOf(plan);
    for (const Plant& unit : site.plant) {
        names.push_back(unit.name);
    }
    return names;
}

TEST(HallOutline, EachRowHangsFromItsOwnPairOfBusways) {
    const Plan plan = outlinedHall(", power: 2n, ups_module_kw: 250, busway_amps: 400, coolers: 2, cooler_kw: 150");
    EXPECT_THAT(plantNames(plan), testing::UnorderedElementsAre("Utility", "Generator", "UPS A", "UPS B",
                                                                "Row A busway A", "Row A busway B", "Row B busway A",
                                                                "Row B busway B", "Cooler 1", "Cooler 2"));
    const Evaluation evaluation = evaluate(plan);
    EXPECT_EQ(evaluation.racks.size(), 12);
    // With one side lost, the busways of the other carry every rack between them.
    double carried = 0;
    for (std::size_t index = 0; index < evaluation.facility->chain.units.size(); ++index) {
        const Plant& unit = evaluation.facility->chain.units[index].plant;
        carried += unit.kind == PlantKind::Panel && unit.feed == 0
                       ? inKilowatts(evaluation.facility->sweep.units[index].most)
                       : 0;
    }
    EXPECT_NEAR(carried, 12 * 10.2, 3);
    EXPECT_TRUE(plan.options.front().plant.empty());
}

TEST(HallOutline, PlacementSparesTheBuswaysEvenWhereTheUpsFallsShort) {
    // Each busway carries 68 kW, so six systems to a row fit and seven do not.
    const Evaluation evaluation = evaluate(outlinedHall(", power: 2n, ups_module_kw: 50, busway_amps: 125"));
    for (const Finding& finding : flattened(evaluation.findings)) {
        EXPECT_FALSE(finding.severity == Severity::Error && finding.subject.name.find("busway") != std::string::npos)
            << finding.message;
    }
    EXPECT_EQ(evaluation.verdict, Verdict::NotReady);
}

TEST(HallOutline, AHallToBeBuiltIsPlannedAndHalfAnswersAreRefused) {
    const Plan plan = outlinedHall(", planned: yes, power: n+1, generator: no");
    EXPECT_TRUE(plan.baseline.plant.empty());
    EXPECT_EQ(plan.options.front().racks.size(), 12);
    EXPECT_THAT(plantNames(plan), testing::Not(testing::Contains("Generator")));
    const RoomId room = plan.baseline.rooms.front().id;
    EXPECT_FALSE(buildHall(plan, room, {.rows = 1, .racksInRow = 1, .planned = true}));
    EXPECT_FALSE(buildHall(plan, room, {.redundancy = Redundancy::TwoN, .planned = true}));
    EXPECT_FALSE(buildHall(newPlan("Hall"), room, {.rows = 2}));
    EXPECT_FALSE(buildHall(newPlan("Hall"), room, {.coolerCapacity = kilowatts(50)}));
}

TEST(HallOutline, CopiesContinueTheirNamesAndArePlanned) {
    const Plan plan = outlinedHall(", power: 2n, coolers: 1");
    const auto copiesOf = [&](const char* name) {
        const Plan copied = must(copyPlant(plan, std::ranges::find(plan.baseline.plant, name, &Plant::name)->id, 2));
        return std::vector{copied.options.front().plant.at(0).name, copied.options.front().plant.at(1).name};
    };
    EXPECT_THAT(copiesOf("UPS A"), testing::ElementsAre("UPS C", "UPS D"));
    EXPECT_THAT(copiesOf("Cooler 1"), testing::ElementsAre("Cooler 2", "Cooler 3"));
    EXPECT_THAT(copiesOf("Generator"), testing::ElementsAre("Generator 2", "Generator 3"));
}

TEST(HallOutline, ContainmentAndWhatStandsAgainstAWallSurviveANewSize) {
    Plan plan = outlinedHall("");
    const RoomId room = plan.baseline.rooms.front().id;
    const auto drawn = [&] {
        const Site site = siteOf(plan);
        return floorPlanOf(site, site.rooms.front());
    };
    plan = must(resizeRoom(plan, room, 15'000, 12'000));
    EXPECT_EQ(std::ranges::count(drawn().things, ThingKind::HotAisle, &FloorThing::kind), 1);
    plan = must(addThing(plan, room, movedBy({specimenOf(ThingKind::Door, {})}, {13'800, 5000}).front()));
    plan = must(resizeRoom(plan, room, 18'000, 12'000));
    EXPECT_EQ(drawn().things.back().area.corner(), (Spot{16'800, 5000}));
}

TEST(MissingData, FillingEveryRowLeavesNoCheckWaiting) {
    Plan plan = outlinedHall(", power: 2n, coolers: 2");
    const std::vector<MissingFigure> first = missingData(plan, evaluate(plan), builtInCatalog());
    EXPECT_TRUE(std::ranges::is_sorted(first, std::greater(), &MissingFigure::stake));
    EXPECT_EQ(first.front().stake, Stake::High);
    // An answer may bring a further question, as a lift brings its rating.
    for (int round = 0; round < 3; ++round) {
        for (const MissingFigure& figure : missingData(plan, evaluate(plan), builtInCatalog())) {
            const std::string answer = figure.field.choices.empty()
                                           ? formatExact(std::min(figure.field.rule.most, 900.0))
                                           : figure.field.choices.front().key;
            plan = must(figure.write(plan, answer, builtInCatalog()));
            EXPECT_FALSE(figure.read(plan).empty()) << figure.id;
        }
    }
    const Evaluation filledIn = evaluate(plan);
    for (const FindingGroup& group : filledIn.findings) {
        EXPECT_FALSE(lacksFigure(group.first())) << group.first().rule->id;
    }
}

TEST(Decision, NamesTheWorksWithTheirCostAndLeadTime) {
    const Plan plan = outlinedHall(", power: 2n, ups_module_kw: 50, busway_amps: 800, coolers: 3, cooler_kw: 50");
    // Two modules of 50 kW twice at $400 a kW, and 50 kW of cooling at $1,000.
    EXPECT_EQ(worksAccountOf(plan, evaluate(plan)).decision,
              "Add one cooler and two modules to each UPS: $130,000, 32 weeks");
}

TEST(Region, SetsUnitsCodeAndCurrencyButNeverRelabelsAnAmount) {
    const Plan plan = outlinedHall("", "region: us\njob: new-hall");
    EXPECT_TRUE(plan.baseline.standards.shownIn.imperial);
    EXPECT_EQ(plan.baseline.standards.code, ElectricalCode::Nec);
    EXPECT_EQ(plan.project.purpose, Purpose::NewHall);
    EXPECT_EQ(inRegion(plan, Region::EuroArea).costs.currency, "EUR");
    Plan priced = plan;
    priced.costs.book["dgx-h100"].price = money(300'000);
    EXPECT_EQ(inRegion(priced, Region::EuroArea).costs.currency, "USD");
}

TEST(PastedCells, AreInTheUnitOfTheirHeading) {
    const Plan plan = filled(planWithRacks(1), 0, "dgx-h100");
    const Plan pasted =
        must(pasteCells(plan, "Name\tWeight (lb)\tDraw (kW)\ngpu-01\t300\t9.5\n", {}, builtInCatalog()));
    const Site site = siteOf(pasted);
    EXPECT_NEAR(inKilograms(allDevices(site).front().device->mass().value_or(Mass{})), 136.078, 1e-3);
    EXPECT_EQ(allDevices(site).front().device->draw(), watts(9500));
}

} // namespace
} // namespace rackwright::test
