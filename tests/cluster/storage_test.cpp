#include "core/design/cluster/cluster_design.h"
#include "core/design/design.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/fields/cluster_fields.h"
#include "tests/cluster/clusters.h"

// Published figures go by their ids in the reference table of worked examples.
namespace rackwright::test {
namespace {

constexpr Duration hour = minutes(60);

Plan training(std::string_view choices) {
    Plan plan = must(designed(fmt::format("{}\nsite: {{liquid_cooling_kw: 0}}", choices)));
    Workload workload{.name = "Run", .kind = WorkloadKind::Training, .model = "llama-3.1-70b"};
    workload = must(withInput(must(withInput(workload, "tokens", "2T")), "days", "30"));
    plan = must(addWorkload(plan, workload, builtInCatalog()));
    return must(useSystem(plan, plan.workloads[0].id, "dgx-h100", builtInCatalog()));
}

TEST(Storage, GivesThePublishedThroughputForFourScalableUnits) {
    for (const auto& [id, level, read, write, tolerance] : {std::tuple("R01", StorageLevel::Good, 60, 30, 0.07),
                                                            {"R02", StorageLevel::Better, 160, 80, 0.01},
                                                            {"R03", StorageLevel::Best, 500, 250, 0.01}}) {
        EXPECT_NEAR(referenceThroughput(level, 1024).read, read, read * tolerance) << id;
        EXPECT_NEAR(referenceThroughput(level, 1024).write, write, write * tolerance) << id;
    }
}

// R04
TEST(Checkpoints, CostWhatBloomsDid) {
    const CheckpointCost cost = checkpointCost(bytes(2.3e12), seconds(40), hour * 3, days(7));
    EXPECT_DOUBLE_EQ(cost.savesPerDay * 90, 720);
    EXPECT_NEAR(cost.writingShare * 90 * 24, 8, 0.08);
    EXPECT_NEAR(cost.writingShare, 0.0037, 0.00004);
    EXPECT_NEAR(inBytes(cost.perDay) / 1e12, 18.4, 0.1);
}

TEST(Checkpoints, FollowThePublishedFailureRates) {
    EXPECT_NEAR(timeBetweenFailures(2048, 16'384, {}) / hour, 3.093, 0.0005) << "R05";
    EXPECT_NEAR(timeBetweenFailures(2048, 16'384, 6.5) / hour, 1.8, 0.018) << "R07";
    EXPECT_NEAR(timeBetweenFailures(16'384, 131'072, 6.5) / hour, 0.23, 0.007) << "R08";
    const Duration interval = youngInterval(seconds(40), seconds(11'135));
    const CheckpointCost cost = checkpointCost({}, seconds(40), interval, seconds(11'135));
    EXPECT_NEAR(inSeconds(interval), 943.8, 0.1) << "R10";
    EXPECT_NEAR(cost.writingShare + cost.repeatedShare, 0.085, 0.0008) << "R10";
}

TEST(Checkpoints, LoseLeastAtTheBestInterval) {
    const auto planOf = [](std::string_view every) {
        const Plan plan =
            clusterOf("dgx-h100", 64, fmt::format("storage: {{enabled: yes, checkpoint_tb: 2{}}}", every));
        return evaluate(plan).cluster->storage.checkpoints.at(0);
    };
    const CheckpointPlan best = planOf("");
    // One AI400X2 writes 65 GB/s, of which its eight ports carry all.
    EXPECT_NEAR(inSeconds(best.write), 2000.0 / 40, 10);
    for (const double factor : {0.5, 2.0}) {
        EXPECT_GT(planOf(fmt::format(", checkpoint_minutes: {:.0f}", inMinutes(best.interval) * factor)).lostShare,
                  best.lostShare);
    }
}

TEST(Storage, FillsThreeTiersAndTimesTheSeeding) {
    const Plan plan =
        clusterOf("dgx-h100", 32, "storage: {enabled: yes, dataset_tb: 2000, hot_share: 20%, seed_gbps: 100}");
    const StoragePlan storage = evaluate(plan).cluster->storage;
    // 400, 1,600 and 2,000 TB at 80% full, in units of 250, 276 and 540 TB.
    EXPECT_EQ(withRole(plan, Role::Hot).size(), 2U);
    EXPECT_EQ(withRole(plan, Role::Warm).size(), 8U);
    EXPECT_EQ(withRole(plan, Role::Cold).size(), 5U);
    // 2 PB at 10 GB/s; and twice at 3.2 GB/s, with three days between.
    EXPECT_NEAR(inDays(storage.seeding->byLink), 2.31, 0.01);
    EXPECT_NEAR(inDays(storage.seeding->byDisks), 17.47, 0.01);
    EXPECT_EQ(
        findingOf(must(removeDevice(plan, *withRole(plan, Role::Cold).begin())), "storage.capacity-cold").available,
        2160);
}

TEST(Storage, WaivingOneTierLeavesAnotherOpen) {
    Plan plan = clusterOf("dgx-h100", 32, "storage: {enabled: yes, dataset_tb: 2000, hot_share: 20%}");
    for (const Role role : {Role::Warm, Role::Cold}) {
        plan = must(removeDevice(plan, *withRole(plan, role).begin()));
    }
    const Finding cold = findingOf(plan, "storage.capacity-cold");
    plan = must(waive(plan, {{&cold}}, Acceptance{"Storage team", "The archive grows later"}));
    EXPECT_TRUE(findingOf(plan, "storage.capacity-cold").waiver);
    EXPECT_FALSE(findingOf(plan, "storage.capacity-warm").waiver);
}

TEST(Storage, CountsWhatTheUserNamedAndNeverPassesAnUnknown) {
    const Plan plan = must(designed(R"(
hardware: [{type: dgx-h100, count: 16}, {type: ai400x2}]
storage: {enabled: yes, dataset_tb: 50})"));
    EXPECT_THAT(withRole(plan, Role::Hot), IsEmpty());
    const Plan vague =
        clusterOf("dgx-h100", 4, "storage: {enabled: yes, dataset_tb: 50, hot_type: ceres-df-3015v2-dbox}");
    EXPECT_THAT(rulesOf(vague, Severity::NotAssessed), Contains("storage.unknown"));
}

TEST(Training, GetsStorageForItsDataAndItsCheckpoints) {
    const Evaluation evaluation = evaluate(training(""));
    const StoragePlan& storage = evaluation.cluster->storage;
    EXPECT_NEAR(inBytes(storage.dataset), 8e12, 1e9);
    EXPECT_NEAR(inBytes(storage.checkpoints.at(0).size) / 70.6e9, 13, 1.1);
    EXPECT_EQ(storage.lostToLoading, 0);
    EXPECT_EQ(evaluation.verdict, Verdict::Conditional);
}

TEST(Training, SlowsOnASlowerFabricUntilItHasMoreServers) {
    const Plan fast = training("");
    const Job onFast = evaluate(fast).cluster->jobs.at(0);
    EXPECT_EQ(onFast.use->speedShare, 1);
    EXPECT_EQ(onFast.use->carriedGbps, 400);
    EXPECT_THAT(onFast.use->sentGbps, testing::AllOf(testing::Gt(1), testing::Lt(400)));

    const Plan slowed = must(designCluster(
        must(setClusterChoices(fast, {.fabric = {.switchType = typeOf("sn4600c"), .oversubscription = 3}})),
        builtInCatalog()));
    const FabricUse use = *evaluate(slowed).cluster->jobs.at(0).use;
    EXPECT_NEAR(use.carriedGbps, 100.0 / 3, 0.01);
    EXPECT_LT(use.speedShare, 0.95);
    EXPECT_THAT(rulesOf(slowed, Severity::Error), ElementsAre("network.slow"));

    const Plan sized = training("fabric: {gbps: 100}");
    EXPECT_GT(evaluate(sized).cluster->jobs.at(0).servers, onFast.servers);
    EXPECT_THAT(rulesOf(sized, Severity::Error), IsEmpty());
}

} // namespace
} // namespace rackwright::test
