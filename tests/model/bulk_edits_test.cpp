#include "core/base/arithmetic.h"
#include "core/placement/group_drop.h"
#include "core/plan/bounds.h"
#include "core/plan/floor_geometry.h"
#include "core/plan/name_search.h"
#include "core/plan/occupancy.h"
#include "tests/support/editing.h"

namespace rackwright::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<Plan> withLimits(const Plan& plan, const RackLimits& limits) {
    return setRackLimits(plan, rackAt(plan, 0), limits);
}

Result<Plan> movedTo(const Plan& plan, std::string_view name, const Place& place) {
    Relocations relocations = relocationsOf(siteOf(plan), {deviceNamed(plan, name)});
    relocations.front().place = place;
    return moveToPlaces(plan, relocations);
}

Plan withLoadedChassis() {
    return filled(withDeviceAt(planWithRacks(2), 0, "chassis-2u-4-node", 10), 0, "server-node", 4);
}

TEST(Mounting, TwoHalfWidthDevicesShareAUnitAndAThirdDoesNot) {
    const Plan plan = filled(planWithRacks(1), 0, "server-1u-half-width", 3);
    EXPECT_EQ(whereIs(plan, "server-01"), "A01 U1 left");
    EXPECT_EQ(whereIs(plan, "server-02"), "A01 U1 right");
    EXPECT_EQ(whereIs(plan, "server-03"), "A01 U2 left");
    EXPECT_EQ(refusal(addDevice(plan, "server-1u", {rackAt(plan, 0), slotAt(2, Face::Front)}, builtInCatalog())),
              "server-03 is in the way at U2 left");
}

TEST(Mounting, EveryPairingOfFaceAndDepthCollidesUnlessBothAreShallowAndOpposite) {
    for (const std::string_view first : {"server-1u", "blank-1u"}) {
        for (const std::string_view second : {"server-1u", "blank-1u"}) {
            for (const Face one : {Face::Front, Face::Rear}) {
                for (const Face other : {Face::Front, Face::Rear}) {
                    const Plan plan = withDeviceAt(planWithRacks(1), 0, first, 5, one);
                    EXPECT_EQ(
                        addDevice(plan, second, {rackAt(plan, 0), slotAt(5, other)}, builtInCatalog()).has_value(),
                        first == "blank-1u" && second == "blank-1u" && one != other);
                }
            }
        }
    }
}

TEST(Mounting, AChassisTakesAsManyNodesAsItHasBaysAndCarriesThem) {
    const Plan plan = withLoadedChassis();
    EXPECT_THAT(refusal(addDevice(plan, "server-node", {rackAt(plan, 0)}, builtInCatalog())), HasSubstr("free bay"));
    const Plan moved = must(movedTo(plan, "server-01", {rackAt(plan, 1), slotAt(30, Face::Front)}));
    EXPECT_EQ(whereIs(moved, "server-05"), "A02 U30 bay 4");
    EXPECT_EQ(usedHeight(*allRacks(siteOf(moved))[1]), rackUnits(2));
}

TEST(Mounting, TheNodesOfARemovedChassisStayInThePlan) {
    const Plan plan = withLoadedChassis();
    EXPECT_EQ(siteOf(must(removeDevices(plan, {deviceNamed(plan, "server-01")}))).unracked.size(), 4U);
}

TEST(Mounting, OpenRackEquipmentNeedsAnOpenRack) {
    const Plan open = must(withLimits(planWithRacks(1), {.cabinet = typeOf("ocp-open-rack-v3")}));
    EXPECT_EQ(whereIs(filled(open, 0, "ocp-orv3-33-kw-shelf"), "shelf-01"), "A01 OU1");
    const Plan usual = must(withLimits(open, {.cabinet = typeOf("apc-netshelter-sx-ar3100")}));
    EXPECT_THAT(refusal(addDevice(usual, "ocp-orv3-33-kw-shelf", {rackAt(usual, 0)}, builtInCatalog())),
                HasSubstr("needs an Open Rack"));
}

TEST(Numbering, FromTheTopRelabelsAndMovesNothingUntilTheContentsAreTurnedOver) {
    const Plan before = withDeviceAt(planWithRacks(1), 0, "server-2u", 3);
    const Plan relabelled = must(withLimits(before, {.numbering = Numbering::TopDown}));
    EXPECT_EQ(allRacks(siteOf(relabelled))[0]->devices, allRacks(siteOf(before))[0]->devices);
    EXPECT_EQ(whereIs(relabelled, "server-01"), "A01 U39–40");
    EXPECT_EQ(whereIs(must(mirrorRacks(relabelled, {rackAt(before, 0)})), "server-01"), "A01 U3–4");
}

TEST(Numbering, ADropIsDescribedByTheRacksOwnLabels) {
    const Plan plan = withDeviceAt(planWithRacks(1, {.numbering = Numbering::TopDown}), 0, "patch-24-lc-half-u", 42.5);
    const Site site = siteOf(plan);
    EXPECT_EQ(previewRelocations(site, relocationsOf(site, {lastDevice(plan)}), {rackAt(plan, 0)}).worst.headline,
              "Space at U1 in A01");
}

TEST(BulkEdits, SeveralDevicesMoveTogetherOrNotAtAll) {
    const Plan plan = withDeviceAt(filled(planWithRacks(2), 0, "server-1u", 2), 1, "server-1u", 2);
    Relocations relocations =
        relocationsOf(siteOf(plan), {deviceNamed(plan, "server-01"), deviceNamed(plan, "server-02")});
    std::swap(relocations[0].place, relocations[1].place);
    EXPECT_EQ(whereIs(must(moveToPlaces(plan, relocations)), "server-01"), "A01 U2");
    relocations[0].place.rack = relocations[1].place.rack = rackAt(plan, 1);
    EXPECT_EQ(refusal(moveToPlaces(plan, relocations)), "server-03 is in the way at U2");
}

TEST(BulkEdits, ANudgePassesOverWhatIsInTheWayAndStopsAtTheEnd) {
    const Plan plan = filled(planWithRacks(1), 0, "server-2u", 3);
    const Site site = siteOf(plan);
    const Relocations lowest = relocationsOf(site, {deviceNamed(plan, "server-01")});
    EXPECT_EQ(whereIs(must(moveToPlaces(plan, nudged(site, lowest, true).value())), "server-01"), "A01 U7–8");
    EXPECT_FALSE(nudged(site, lowest, false));
}

TEST(BulkEdits, CopiesOfARackExtendItsRowAndCopiesOfARowStartNewOnes) {
    const Plan plan = filled(planWithRacks(2), 1, "dgx-h100");
    const std::vector<Shared<Rack>> racks = allRacks(siteOf(plan));
    const RoomId room = plan.baseline.rooms.front().id;
    EXPECT_THAT(rackNames(must(copyRacks(plan, {racks[1]}, 2, room, plan.catalog))),
                ElementsAre("A01", "A02", "A03", "A04"));
    const Plan rows = must(copyRacks(plan, racks, 2, room, plan.catalog));
    EXPECT_THAT(rackNames(rows), ElementsAre("A01", "A02", "B01", "B02", "C01", "C02"));
    EXPECT_EQ(whereIs(rows, "gpu-03"), "C02 U1–8");
    EXPECT_THAT(refusal(copyRacks(plan, racks, 60'000, room, plan.catalog)), HasSubstr("at most 100,000 racks"));
}

TEST(BulkEdits, ARackKeepsItsHeightAndNumberingInAPlanWithOtherStandards) {
    const Plan tall =
        withDeviceAt(planWithRacks(1, {.units = 52, .numbering = Numbering::TopDown}), 0, "server-1u", 52);
    const Plan excerpt = excerptOf(tall, {rackAt(tall, 0)}, {});
    const auto pastedInto = [&](const Plan& plan) {
        return must(copyRacks(plan, racksFor(plan.baseline.standards, excerpt.baseline), 1,
                              plan.baseline.rooms.front().id, excerpt.catalog));
    };
    const Site other = siteOf(pastedInto(planWithRacks(1)));
    EXPECT_EQ(allRacks(other)[1]->ownLimits, (RackLimits{.units = 52, .numbering = Numbering::TopDown}));
    EXPECT_EQ(allRacks(siteOf(pastedInto(tall)))[1]->ownLimits, RackLimits{});
}

TEST(BulkEdits, FillingStopsAtTheFirstLimitAndNotAtTheTop) {
    const Plan plan = planWithRacks(2, {.feeds = feedsOf(2, 400, 32)});
    const Relocation model{{.name = "gpu-01", .type = typeOf("dgx-h100")}};
    const Plan full = must(fillRacks(plan, {rackAt(plan, 0), rackAt(plan, 1)}, model, builtInCatalog()));
    EXPECT_EQ(whereIs(full, "gpu-04"), "A02 U9–16");
    EXPECT_EQ(whereIs(full, "gpu-05"), "absent");
    EXPECT_THAT(refusal(fillRacks(full, {rackAt(plan, 0)}, model, builtInCatalog())), HasSubstr("A01 takes no more"));
}

TEST(BulkEdits, BlankingPanelsCloseEveryGap) {
    const Plan plan = withDeviceAt(planWithRacks(1), 0, "server-2u", 8);
    const Plan blanked = must(blankGaps(plan, {rackAt(plan, 0)}, builtInCatalog()));
    EXPECT_EQ(usedHeight(*allRacks(siteOf(blanked))[0]), rackUnits(42));
    EXPECT_THAT(refusal(blankGaps(blanked, {rackAt(plan, 0)}, builtInCatalog())), HasSubstr("no gap"));
}

TEST(BulkEdits, PatternsNameFromTheBottomOfTheFirstRack) {
    const Plan plan = filled(filled(planWithRacks(2), 1, "server-2u"), 0, "server-2u", 2);
    const DeviceIds all{deviceNamed(plan, "server-01"), deviceNamed(plan, "server-02"), lastDevice(plan)};
    const Plan renamed = must(nameDevices(plan, all, "n{009}-{rack}-{u}"));
    EXPECT_EQ(whereIs(renamed, "n010-A01-3"), "A01 U3–4");
    EXPECT_EQ(whereIs(renamed, "n011-A02-1"), "A02 U1–2");
    EXPECT_THAT(refusal(nameDevices(plan, all, "node")), HasSubstr("node-{01}"));
    EXPECT_EQ(refusal(nameRacks(plan, {rackAt(plan, 0)}, "A02")), "Another rack is named 'A02'");
}

TEST(BulkEdits, NothingEntersOrLeavesALockedRack) {
    const Plan open = filled(filled(planWithRacks(2), 0, "server-1u"), 1, "server-1u");
    const Plan plan = must(changeRacks(open, {rackAt(open, 0)}, [](Rack& rack) {
        rack.locked = true;
        return Result<void>();
    }));
    EXPECT_EQ(refusal(movedTo(plan, "server-01", {rackAt(plan, 1)})), "A01 is locked");
    EXPECT_EQ(refusal(movedTo(plan, "server-02", {rackAt(plan, 0)})), "A01 is locked");
    EXPECT_EQ(refusal(removeDevices(plan, {deviceNamed(plan, "server-01")})), "A01 is locked");
}

TEST(BulkEdits, RandomEditsNeverMakeAnOverlapOrASecondIdOrADeviceOutsideItsRack) {
    std::mt19937 random(5);
    Plan plan = planWithRacks(3);
    for (int step = 0; step < 400; ++step) {
        plan = randomEditorEdit(plan, random).value_or(plan);
        // An edit of the site as it stands may run into an option's additions, which is then a finding.
        DeviceIds ids;
        for (const auto& [device, rack] : allDevices(plan.baseline)) {
            ASSERT_TRUE(ids.insert(device->id).second) << step;
            ASSERT_EQ(rack != nullptr ? refusal(checkRoomFor(*device, *rack, plan.baseline.standards)) : "accepted",
                      "accepted")
                << step;
        }
    }
}

TEST(NameSearch, FindsRacksAndDevicesWhateverTheCase) {
    const Plan plan = filled(planWithRacks(2), 1, "dgx-h100", 2);
    const std::vector<NameMatch> matches = findByName(siteOf(plan), "GPU-02", 10);
    ASSERT_EQ(matches.size(), 1U);
    EXPECT_EQ(matches[0].subject.device, lastDevice(plan));
    EXPECT_EQ(findByName(siteOf(plan), "a02", 10).at(0).subject.rack, rackAt(plan, 1));
}

TEST(TypedFigures, TakeUnitsSumsFeetAndADecimalComma) {
    EXPECT_EQ(must(parseTyped("35 kW", bounds::deviceWatts)), 35'000);
    EXPECT_EQ(must(parseTyped("2*600 mm", bounds::floorSize)), 1200);
    EXPECT_EQ(must(parseTyped("(1 m - 200) / 2", bounds::floorSize)), 400);
    EXPECT_NEAR(must(parseTyped("3' 6\"", bounds::floorSize)), 1066.8, 1e-9);
    EXPECT_NEAR(must(parseTyped("24", bounds::floorSize, {.units = {.imperial = true}})), 609.6, 1e-9);
    EXPECT_EQ(must(parseTyped("1,250 m", bounds::floorSize, {.decimalComma = true})), 1250);
    for (const char* bad : {"1/0", "2*", "(600", "5 kW", "600 - 700"}) {
        EXPECT_FALSE(parseTyped(bad, bounds::floorSize)) << bad;
    }
}

} // namespace
} // namespace rackwright::test
