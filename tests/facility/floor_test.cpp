#include "core/facility/floor/floor_moves.h"
#include "core/plan/edits/facility_edits.h"
#include "tests/support/editing.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

RoomId roomIn(const Plan& plan) {
    return plan.baseline.rooms.front().id;
}

FloorPlan floorOf(const Plan& plan) {
    const Site site = siteOf(plan);
    return floorPlanOf(site, site.rooms.front());
}

/// Racks are 600 by 1,200 mm.
Plan standing(const std::vector<Pose>& poses, const RackLimits& limits = {}) {
    const Plan plan = planWithRacks(static_cast<int>(poses.size()), limits);
    Things things = floorOf(plan).things;
    for (std::size_t index = 0; index < poses.size(); ++index) {
        things[index].standAt(poses[index]);
    }
    return must(placeThings(plan, roomIn(plan), things));
}

Plan withFixture(const Plan& plan, ThingKind kind, const Box& area) {
    FloorThing thing = specimenOf(kind, {});
    thing.area = area;
    return must(addThing(plan, roomIn(plan), thing));
}

Plan withWalls(const Plan& plan, const std::vector<Spot>& outline) {
    return must(setFloor(plan, roomIn(plan), {.outline = outline}));
}

/// "A01: floor.aisle" for each.
std::vector<std::string> breachesOf(const Plan& plan) {
    std::vector<std::string> breaches;
    for (const Finding& finding : checkFloor(floorOf(plan))) {
        breaches.push_back(finding.subject.name + ": " + std::string(finding.rule->id));
    }
    return breaches;
}

TEST(FloorLayout, AnyNumberOfRacksAndUnitsGetsAFloorThatPassesEveryCheck) {
    for (const int racks : {1, 2, 7, 20, 33, 250}) {
        Plan plan = planWithRacks(racks);
        for (const PlantKind kind : {PlantKind::Cooler, PlantKind::Cooler, PlantKind::Cdu, PlantKind::Panel}) {
            plan = must(addPlant(plan, {.kind = kind, .phase = 1}));
        }
        const Plan fixed = withWalls(must(fixLayout(plan, roomIn(plan))), floorOf(plan).outline);
        EXPECT_EQ(std::ranges::count(floorOf(fixed).things, Placing::Stated, &FloorThing::placing), racks + 4);
        EXPECT_THAT(breachesOf(fixed), IsEmpty()) << racks;
    }
}

TEST(FloorLayout, MovingOneRackLeavesTheOthersWhereTheyWereDrawn) {
    const Plan plan = planWithRacks(12);
    const Things before = floorOf(plan).things;
    const Things after = floorOf(must(placeThings(plan, roomIn(plan), movedBy({before[0]}, {-900, 0})))).things;
    for (std::size_t index = 0; index < before.size(); ++index) {
        EXPECT_EQ(after[index].area, before[index].area.moved({index == 0 ? -900.0 : 0, 0}));
    }
}

TEST(FloorLayout, RowsAlternateWithTheAislesAskedForAndContainTheHotOnes) {
    const Plan plan = planWithRacks(12);
    const RowLayout layout{{{3000, 3000}, Facing::North, 1800, 1000, ThingKind::HotAisle}, 4};
    const Plan laidOut = must(layOutRows(plan, roomIn(plan), {}, layout));
    const Things things = floorOf(laidOut).things;
    ASSERT_EQ(things.size(), 13U);
    EXPECT_EQ(things[3].pose(), (Pose{{4800, 3000}, Facing::North}));
    EXPECT_EQ(things[4].pose(), (Pose{{3000, 5200}, Facing::South}));
    EXPECT_EQ(things[8].pose(), (Pose{{3000, 8200}, Facing::North}));
    EXPECT_EQ(things[12].area, (Box{3000, 4200, 2400, 1000}));
    EXPECT_THAT(breachesOf(laidOut), IsEmpty());
    EXPECT_EQ(floorOf(must(layOutRows(laidOut, roomIn(plan), {}, layout))).things.size(), 13U);
}

TEST(FloorLayout, CopiesOfARowGoOnInHotAndColdAislesWhicheverWayItFaces) {
    Things row = floorOf(standing({{{3000, 3000}}, {{3600, 3000}}, {{4200, 3000}}})).things;
    for (int quarter = 0; quarter < 4; ++quarter, row = turnedBy(row, 1)) {
        const Plan plan = standing({row[0].pose(), row[1].pose(), row[2].pose()});
        const Plan copied = must(copyRacks(plan, allRacks(siteOf(plan)), 3, roomIn(plan), plan.catalog));
        const Plan fixed = must(fixLayout(copied, roomIn(plan)));
        const Box all = boundsOf(floorOf(fixed).things);
        EXPECT_EQ(std::min(all.width, all.height), 1800);
        EXPECT_THAT(breachesOf(fixed), IsEmpty());
    }
}

TEST(FloorLayout, ARackThatTheRoomCannotHoldIsSaidToHaveNoPlace) {
    EXPECT_THAT(breachesOf(withWalls(planWithRacks(1), cornersOf({0, 0, 2000, 2000}))),
                ElementsAre("A01: floor.unplaced"));
}

TEST(FloorRules, AnAisleIsJudgedToTheMillimetreAndIsAnErrorOnlyWhereItsWidthWasStated) {
    const auto facing = [](double gap, const RackLimits& limits) {
        return standing({{{0, 0}, Facing::South}, {{0, 1200 + gap}, Facing::North}}, limits);
    };
    const RackLimits stated{.coldAisle = millimetres(1500)};
    EXPECT_THAT(breachesOf(facing(1500, stated)), IsEmpty());
    EXPECT_EQ(findingOf(facing(1499, stated), "floor.aisle").severity, Severity::Error);
    const Finding advised = findingOf(facing(1000, {}), "floor.aisle");
    EXPECT_EQ(advised.severity, Severity::Warning);
    EXPECT_EQ(std::tuple(advised.severity, advised.available, advised.required),
              std::tuple(Severity::Warning, 1000, 1219));
}

TEST(FloorRules, WaivingTheColdAisleLeavesTheHotOneOpen) {
    const Plan tight =
        withWalls(standing({{{3000, 500}, Facing::North}}), {{0, 0}, {9000, 0}, {9000, 2400}, {0, 2400}});
    const Finding cold = findingOf(tight, "floor.aisle");
    const Plan waived = must(waive(tight, {{&cold}}, Acceptance{"Facilities", "It is served from the side"}));
    EXPECT_TRUE(findingOf(waived, "floor.aisle").waiver);
    EXPECT_FALSE(findingOf(waived, "floor.aisle-rear").waiver);
}

TEST(FloorRules, OnlyTheRackBehindBreathesTheOthersExhaustWhicheverWayTheyFace) {
    Things things = floorOf(standing({{{0, 0}, Facing::North}, {{0, 2700}, Facing::North}})).things;
    for (int quarter = 0; quarter < 4; ++quarter) {
        things = turnedBy(things, 1);
        EXPECT_THAT(breachesOf(standing({things[0].pose(), things[1].pose()})), ElementsAre("A02: floor.exhaust"));
    }
    EXPECT_THAT(breachesOf(standing({{{0, 0}, Facing::North}, {{0, 2700}, Facing::South}})), IsEmpty());
}

TEST(FloorRules, ColumnsDoorsAndKeepOutsAreInTheWay) {
    const Plan plan = standing({{{3000, 3000}, Facing::North}});
    EXPECT_EQ(findingOf(withFixture(plan, ThingKind::Door, {3300, 3000, 900, 900}), "floor.overlap").message,
              "It blocks Door 1");
    EXPECT_THAT(breachesOf(withFixture(plan, ThingKind::KeepOut, {0, 0, 3100, 3100})),
                ElementsAre("A01: floor.overlap"));
    EXPECT_EQ(findingOf(withFixture(plan, ThingKind::Column, {3000, 4600, 600, 600}), "floor.clearance-rear").available,
              400);
    EXPECT_THAT(breachesOf(withFixture(plan, ThingKind::Column, {3600, 3000, 600, 600})), IsEmpty());
}

TEST(FloorRules, TheMissingCornerOfAnLShapedRoomIsOutsideIt) {
    const std::vector<Spot> walls{{0, 0}, {6000, 0}, {6000, 6000}, {12'000, 6000}, {12'000, 12'000}, {0, 12'000}};
    EXPECT_DOUBLE_EQ(squareMetresOf(walls), 108);
    EXPECT_THAT(breachesOf(withWalls(standing({{{9000, 2000}}, {{9000, 8000}}}), walls)),
                ElementsAre("A01: floor.outside"));
    EXPECT_FALSE(checkOutline({{0, 0}, {6000, 6000}, {6000, 0}, {0, 6000}}));
}

TEST(FloorEdits, ANewOverlapIsRefusedButTouchingIsNot) {
    const Plan plan = standing({{{0, 0}}, {{1200, 0}}});
    const FloorThing second = floorOf(plan).things[1];
    EXPECT_EQ(refusal(placeThings(plan, roomIn(plan), movedBy({second}, {-600, 0}))), "accepted");
    EXPECT_EQ(refusal(placeThings(plan, roomIn(plan), movedBy({second}, {-601, 0}))), "A01 is in the way");
}

TEST(FloorEdits, ARoomThatHoldsRacksIsNotRemoved) {
    const Plan plan = must(addRoom(planWithRacks(1)));
    EXPECT_THAT(refusal(removeRoom(plan, roomIn(plan))), HasSubstr("holds racks"));
    const Plan emptied = must(releaseThings(plan, {{rackAt(plan, 0).value}}, RoomId{plan.lastId}));
    EXPECT_THAT(rackNames(must(removeRoom(emptied, roomIn(plan)))), ElementsAre("A01"));
}

TEST(FloorMoves, AlignCloseUpAndSpreadEvenly) {
    const Things things = floorOf(standing({{{0, 100}}, {{700, 0}}, {{3000, 50}}})).things;
    EXPECT_EQ(boundsOf(alignedTo(things, Facing::North)), (Box{0, 0, 3600, 1200}));
    EXPECT_EQ(boundsOf(closedUp(things)).width, 1800);
    EXPECT_EQ(spreadEvenly(things)[1].area.x, 1500);
    EXPECT_EQ(turnedBy(turnedBy(things, 1), 3), things);
}

TEST(FloorMoves, ANeighbourAttractsBeforeATileLineDoes) {
    const Snapper snapper(floorOf(standing({{{3050, 3000}}})), {});
    EXPECT_EQ(snapper.pull({3610, 3040, 600, 1200}, 100), (Spot{40, -40}));
    EXPECT_EQ(snapper.pull({9040, 9020, 600, 1200}, 100), (Spot{-40, -20}));
}

TEST(FloorMoves, APictureIsScaledAboutTheFirstOfTwoPoints) {
    const Backdrop picture{Shared<std::string>(), {0, 0, 1000, 500}};
    EXPECT_EQ(scaledThrough(picture, {100, 100}, {400, 500}, millimetres(5000)).area, (Box{-900, -900, 10'000, 5000}));
}

} // namespace
} // namespace rackwright::test
