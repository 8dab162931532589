#include "core/facility/power/circuit.h"
#include "core/facility/rack_facts.h"
#include "core/plan/edits/facility_edits.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

TEST(Feeds, AreNeverAddedTogether) {
    const Power one = usablePower(feedsOf(1, 400, 32), {});
    EXPECT_EQ(usablePower(feedsOf(2, 400, 32), {}), one);
    EXPECT_EQ(usablePower(feedsOf(3, 400, 32), {}), one * 2);
    EXPECT_EQ(
        usablePowerWorking(feedsOf(2, 400, 32), {.code = ElectricalCode::Iec}),
        "√3 × 400 V line to line × 32 A × 100% (IEC) × 0.95 power factor × 1 circuit with one feed lost = 21.1 kW");
}

TEST(Failover, SpreadsPowerShelvesOverCircuits) {
    Feeds feeds = feedsOf(2, 415, 60);
    feeds.circuitsPerSource = 4;
    // Each of the four shelves that are left takes 33 kW from its own circuit.
    EXPECT_NEAR(inAmperes(busiestCircuit(devicesOf("gb200-nvl72", 1), feeds, 1).busiestLine()), 45.9, 0.05);
}

TEST(Failover, PutsTheWholeLoadOnTheSurvivorOfTwo) {
    std::mt19937 random(3);
    const std::array types{"dgx-h100", "dgx-b300", "server-1u", "qm9700", "xe7745"};
    std::vector<Device> devices;
    double total = 0;
    for (int added = 0; added < 30; ++added) {
        total += inWatts(*devices.emplace_back(Device{.type = typeOf(types.at(random() % types.size()))}).draw());
        const CircuitLoad load = busiestCircuit(devices, feedsOf(2, 400, 63), 1);
        EXPECT_NEAR(inAmperes(load.lines[0] + load.lines[1] + load.lines[2]) * 230.94, total, total * 1e-4);
    }
}

TEST(Cords, AreSpreadOverFeedsAndPhasesUnlessTheUserChooses) {
    const Plan plan = filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100");
    const auto cordsIn = [](const Plan& of) {
        const Evaluation evaluation = evaluate(of);
        const RackAssessment& rack = *evaluation.racks[0];
        return cordsOf(rack.rack->devices[0], *rack.rack, rack.budgets);
    };
    EXPECT_EQ(cordsIn(plan), "A/L1, B/L1, A/L2, B/L2, A/L3, B/L3");

    EXPECT_THAT(refusal(parseCords("#3")), testing::HasSubstr("is not a cord"));
    const Plan lopsided = must(setCords(plan, lastDevice(plan), must(parseCords("A/L1, A/L1, A/L1, A/L1"))));
    EXPECT_THAT(cordsIn(lopsided), testing::StartsWith("A/L1, A/L1, A/L1, A/L1, B"));
    EXPECT_THAT(rulesOf(lopsided, Severity::Error), ElementsAre("power.phase"));
    EXPECT_THAT(rulesOf(lopsided, Severity::Warning), Contains("power.down"));
}

TEST(Pdu, CountsOutletsAndChecksItsPlug) {
    const RackLimits limits{.feeds = feedsOf(2, 400, 16), .pdu = typeOf("apc-ap8858")};
    EXPECT_THAT(rulesOf(filled(planWithRacks(1, limits), 0, "server-1u"), Severity::Error), ElementsAre("power.plug"));

    // The AP8858 has two C19 outlets, and each feed must take three of a DGX H100's cords.
    const Plan plan = filled(planWithRacks(1, {.feeds = feedsOf(2, 230, 16, 1), .pdu = limits.pdu}), 0, "dgx-h100");
    EXPECT_EQ(findingOf(plan, "power.outlet-count").required, 6);
    EXPECT_EQ(findingOf(plan, "power.outlet-count").available, 4);
}

TEST(Pdu, TripsABranchBeforeItsLine) {
    const Feeds feeds = feedsOf(1, 208, 50);
    const Plan plan = withDevices(planWithRacks(1, {.feeds = feeds, .pdu = typeOf("apc-ap7868")}, ElectricalCode::Nec),
                                  {singleCorded(1700), singleCorded(1700), singleCorded(1700), singleCorded(1700)});
    EXPECT_THAT(rulesOf(plan, Severity::Error), ElementsAre("power.branch"));
    EXPECT_NEAR(*findingOf(plan, "power.branch").required, 17.2, 0.05);
}

TEST(Busbar, NeedsShelvesEnoughOnEachFeed) {
    Equipment tray = *typeOf("server-1u");
    tray.info.id = "tray";
    tray.supplies = {.dcBusbar = true};
    Feeds feeds = feedsOf(2, 415, 60);
    feeds.circuitsPerSource = 2;
    const Plan trays = withDevices(planWithRacks(1, {.feeds = feeds}),
                                   std::vector(8, Device{.type = Shared(tray), .ownDraw = kilowatts(5)}));
    EXPECT_THAT(rulesOf(trays, Severity::NotAssessed), Contains("power.busbar"));
    EXPECT_THAT(rulesOf(filled(trays, 0, "ocp-orv3-33-kw-shelf"), Severity::Error), Contains("power.shelves"));
    EXPECT_THAT(rulesOf(filled(trays, 0, "ocp-orv3-33-kw-shelf", 2), Severity::Warning), Contains("power.degraded"));
    EXPECT_THAT(rulesOf(filled(trays, 0, "ocp-orv3-33-kw-shelf", 4), Severity::Warning),
                Not(Contains("power.degraded")));
}

TEST(PowerCap, LetsOneMoreInAndSaysWhatItCosts) {
    const Plan plan = filled(planWithRacks(1, {.feeds = feedsOf(2, 415, 32)}), 0, "dgx-h100", 3);
    ASSERT_THAT(rulesOf(plan, Severity::Error), ElementsAre("power.rack"));
    const std::int64_t last = plan.lastId;
    const Plan capped = must(setPowerCap(plan, {{last}, {last - 1}, {last - 2}}, watts(350)));
    EXPECT_NEAR(inKilowatts(evaluate(capped).load.power), 3 * (10.2 - 8 * 0.35), 1e-9);
    EXPECT_THAT(findingOf(capped, "power.capped").message, testing::HasSubstr("an estimated 69%"));
    EXPECT_THAT(refusal(setPowerCap(plan, {{last}}, watts(900))), testing::HasSubstr("between 350 and 700 W"));
}

TEST(Headroom, IsKeptBackFromEveryLimit) {
    const Plan plan = withStandards(filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100", 2),
                                    [](Standards& standards) { standards.headroom = 0.1; });
    EXPECT_NEAR(*findingOf(plan, "power.rack").available, 21.062 * 0.9, 0.001);
}

TEST(CatalogRatings, ThatNothingCanHaveCountAsUnstated) {
    Equipment type = *typeOf("apc-ap8886");
    type.rating.continuousCurrent = Current{};
    type.rating.breakers = "9999 x 20 A";
    const Circuit circuit = circuitOf(type).value();
    const CircuitLimits limits = circuitLimitsOf(circuit, Shared(type), ElectricalCode::Iec);
    EXPECT_EQ(limits.line, circuit.rating);
    EXPECT_FALSE(limits.breakersKnown);
    for (const double percent : {0, 120}) {
        type.rating.efficiencyPercent = percent;
        EXPECT_FALSE(resolved({.kind = PlantKind::Ups, .type = Shared(type)}, {}).efficiency);
    }
}

} // namespace
} // namespace rackwright::test
