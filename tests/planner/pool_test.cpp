#include "core/assess/hosting/availability.h"
#include "core/design/design.h"
#include "core/design/options.h"
#include "core/design/proposals.h"
#include "core/design/reach.h"
#include "core/document/blocks/solution_blocks.h"
#include "core/import/brief/brief_file.h"
#include "core/plan/edits/edits.h"
#include "core/store/plan/plan_file.h"
#include "core/workload/demand.h"
#include "tests/support/dice.h"
#include "tests/support/plans.h"
#include "tests/support/test_files.h"
#include "tests/support/workloads.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <ranges>

namespace rackwright::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const Plan& clinic() {
    static const Plan plan =
        must(designFromFile(sourcePath("resources/examples/clinic-assistant.yaml"), builtInCatalog()));
    return plan;
}

std::map<std::string, int> boughtIn(const Plan& plan) {
    std::map<std::string, int> counts;
    for (const Host& host : hostsOf(plan)) {
        counts[host.type->info.id] += host.planned ? 1 : 0;
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

std::vector<std::string> openRulesOf(const Plan& plan) {
    std::vector<std::string> rules;
    for (const FindingGroup& group : evaluate(plan).findings) {
        rules.emplace_back(group.first().rule->id);
    }
    return rules;
}

double capexOf(const Plan& plan) {
    return inWholeUnits(summariseOption(plan, builtInCatalog(), {}).costing.bill.total());
}

void expectAnExpertsDesign(const Plan& plan) {
    const Evaluation evaluation = evaluate(plan);
    ASSERT_EQ(boughtIn(plan).size(), 1);
    EXPECT_LE(boughtIn(plan).begin()->second, 4);
    EXPECT_TRUE(servesAll(*evaluation.hosting, plan.workloads));
    ASSERT_THAT(outlooksOf(evaluation), Not(IsEmpty()));
    for (const ServiceOutlook& outlook : outlooksOf(evaluation)) {
        EXPECT_THAT(outlook.singlePoints, IsEmpty()) << outlook.workload->name;
    }
}

TEST(SharedPool, AClinicGetsAFewServersOfOneType) {
    expectAnExpertsDesign(clinic());
    EXPECT_EQ(clinic().workloads.size(), 5);
    EXPECT_NE(evaluate(clinic()).verdict, Verdict::NotReady);
    EXPECT_THAT(availabilityText(evaluate(clinic())), HasSubstr("with any one server or switch lost"));
}

TEST(SharedPool, SoDoesTheHospitalThatWasGivenAServerForEachModel) {
    SKIP_WITHOUT_SHARED();
    const Plan stored = must(loadPlan(sharedPath("cases/plans/hospital.rackplan")));
    Systems systems;
    expectAnExpertsDesign(must(serveEveryWorkload(stored, Aim::BestRanked, builtInCatalog(), systems)));
}

std::vector<Workload> randomWorkloads(Dice& dice) {
    static const std::vector<Workload> kinds{
        presetOf("small-inference"),
        presetOf("large-inference", {{"concurrency", "100"}}),
        presetOf("small-inference", {{"users", "5000"}, {"requests_per_user_day", "100"}}),
        presetOf("embedding"),
        presetOf("reranking"),
        presetOf("speech"),
        presetOf("diffusion"),
        presetOf("custom", {{"gpus", "3"}}),
        presetOf("batch", {{"tokens", "1B"}}),
        withModel(presetOf("fine-tuning"), "llama-3.1-8b")};
    std::vector<Workload> workloads;
    for (int count = 2 + dice.below(5); count > 0; --count) {
        Workload& workload =
            workloads.emplace_back(must(scaled(dice.among(kinds), dice.among(std::array{0.05, 0.4, 1.0, 3.0}))));
        workload.id = {count};
        if (isService(workload)) {
            workload = must(withInput(workload, "availability", dice.among(namesOf<Resilience>).key));
        }
    }
    return workloads;
}

/// By day and in the idle hours alike.
void expectNoGpuOversubscribed(const Hosting& hosting) {
    for (const Shift absent : {Shift::IdleHours, Shift::WorkingHours}) {
        std::map<std::pair<int, int>, double> load;
        for (const Hosted& hosted : hosting.workloads) {
            for (const Seat& seat : hosted.seats) {
                EXPECT_LE(seat.gpu + seat.gpus,
                          hosting.hosts.at(static_cast<std::size_t>(seat.server)).type->accelerators());
                for (int gpu = seat.gpu; gpu < seat.gpu + seat.gpus && seat.shift != absent; ++gpu) {
                    load[{seat.server, gpu}] += seat.slices > 0 ? 1.0 * seat.slices / seat.ofSlices : 1;
                }
            }
        }
        EXPECT_LE(std::ranges::max(load | std::views::values), 1 + 1e-9);
    }
}

TEST(SharedPool, NoGpuIsOversubscribedAndSharingNeverTakesMoreServers) {
    std::mt19937 random(20);
    Dice dice(random);
    int pools = 0;
    for (int round = 0; round < 150; ++round) {
        SCOPED_TRACE(round);
        const Pool pool{randomWorkloads(dice)};
        const Shared<Equipment> system = systemOf(dice.among(std::array{
            "xe7745", "dgx-h200", "r760xa", "pcie-2x-h200-nvl", "sr675-v3", "as-8125gs-tnmr2", "gb200-nvl72"}));
        const Result<PoolDesign> design = designPool(pool, system, designSizer(newPlan("Pool"), builtInCatalog()));
        int separate = 0;
        for (const Workload& workload : pool.members) {
            const Result<Sizing> alone = sizeWorkload(workload, *system, builtInCatalog());
            separate = alone && separate >= 0 ? separate + alone->servers : -1;
        }
        ASSERT_EQ(design.has_value(), separate > 0);
        if (design) {
            ++pools;
            EXPECT_LE(design->servers(), separate);
            EXPECT_TRUE(servesAll(design->hosting, pool.members));
            expectNoGpuOversubscribed(design->hosting);
        }
    }
    EXPECT_GT(pools, 100);
}

TEST(SharedPool, MigSlicesKeepToNvidiasProfiles) {
    const auto gpusFor = [](const std::vector<int>& sizes) {
        std::vector<Guest> guests;
        std::ranges::transform(sizes, std::back_inserter(guests),
                               [](int slices) { return Guest{{Claim{Portion{1, slices}}}}; });
        std::set<int> gpus;
        for (const Seated& seated : seatGuests({{8, 7}}, {0}, guests).guests) {
            gpus.insert(seated.seats.at(0).gpu);
        }
        return gpus.size();
    };
    EXPECT_EQ(gpusFor({4, 3}), 1);
    EXPECT_EQ(gpusFor({3, 2, 1, 1}), 1);
    EXPECT_EQ(gpusFor({3, 3, 1}), 2) << "two instances of three slices take all the memory";
    EXPECT_EQ(gpusFor({4, 4}), 2);
}

TEST(SharedPool, AJobTakesTheIdleHoursOnlyWhereThereAreAny) {
    const auto gpusWith = [](int hours, int requests) {
        const Plan plan = must(designed(fmt::format(R"(workloads:
  - {{kind: llm-inference, model: llama-3.1-70b, users: 2000, requests_per_user_day: {}, working_hours: {}, availability: none, limits: {{systems: [xe7745]}}}}
  - {{kind: fine-tuning, model: qwen3-32b, tokens: 2B, days: 7}})",
                                                    requests, hours)));
        return std::pair(evaluate(plan).load.accelerators,
                         evaluate(plan).hosting->workloads.at(1).mainStay().holding.value().hoursADay);
    };
    // The same peak, for a third of the day and for all of it.
    const auto [byDay, idleHours] = gpusWith(8, 14);
    const auto [allDay, ownHours] = gpusWith(24, 42);
    EXPECT_EQ(std::pair(idleHours, ownHours), std::pair(16.0, 24.0));
    EXPECT_LT(byDay, allDay);
}

TEST(SharedPool, LargeTrainingAndWhatIsSeparatedKeepTheirOwnServers) {
    const Plan plan = must(designed(R"(workloads:
  - {name: Big, kind: training, model: llama-3.1-8b, tokens: 1T, days: 30}
  - {name: Apart, kind: speech, audio_hours_per_day: 100, servers: own, limits: {systems: [pcie-1x-l4]}}
  - {name: One, kind: embedding, requests_per_s: 5}
  - {name: Other, kind: reranking, requests_per_s: 1})"));
    const std::vector<Hosted> hosted = evaluate(plan).hosting->workloads;
    EXPECT_THAT(std::vector({hosted[0].guest, hosted[1].guest, hosted[2].guest, hosted[3].guest}),
                testing::ElementsAre(false, false, true, true));
    EXPECT_EQ(hosted[1].mainStay().type->info.id, "pcie-1x-l4");
    EXPECT_THAT(openRulesOf(plan), Not(Contains("workload.short")));
}

TEST(SharedPool, WorkloadsThatNoOneSystemServesAreParted) {
    const Plan plan = must(designed(R"(workloads:
  - {kind: embedding, requests_per_s: 5, limits: {stacks: [CUDA]}}
  - {kind: reranking, requests_per_s: 1, limits: {stacks: [CUDA]}}
  - {kind: llm-inference, model: llama-3.1-70b, concurrency: 20, limits: {stacks: [ROCm]}})"));
    EXPECT_EQ(boughtIn(plan).size(), 2);
    EXPECT_EQ(firstUnserved(plan), nullptr);
}

TEST(SharedPool, HardwareThatIsNamedServesBeforeAnyIsBought) {
    const std::string chat = "workloads: [{kind: llm-inference, model: llama-3.1-70b, concurrency: 200}]\n";
    EXPECT_THAT(boughtIn(must(designed(chat + "hardware: [{type: dgx-h200, count: 2}]"))),
                testing::ElementsAre(testing::Pair("dgx-h200", 2)));
    const Plan training = must(designed("workloads: [{kind: training, model: llama-3.1-8b, tokens: 1T, days: "
                                        "30}]\nhardware: [{type: dgx-b200, count: 16}]"));
    EXPECT_THAT(boughtIn(training), testing::ElementsAre(testing::Pair("dgx-b200", 16)));
    EXPECT_TRUE(evaluate(training).fabric);
    EXPECT_EQ(boughtIn(must(designed(chat + "hardware: [{type: pcie-1x-l4, count: 1}]"))).size(), 2);
}

TEST(SharedPool, OwnedServersAreUsedWithAWarningUnlessTheyAreBusy) {
    Plan plan = planWithRacks(2);
    const std::optional<OptionId> option = std::exchange(plan.activeOption, std::nullopt);
    plan = filled(filled(plan, 0, "dgx-h100"), 1, "dgx-h100");
    plan.activeOption = option;
    plan = must(addWorkload(plan, presetOf("small-inference"), builtInCatalog()));
    const auto served = [](const Plan& asked) {
        Systems systems;
        return must(serveEveryWorkload(asked, Aim::BestRanked, builtInCatalog(), systems));
    };
    EXPECT_THAT(boughtIn(served(plan)), IsEmpty());
    EXPECT_THAT(openRulesOf(plan), Contains("workload.existing"));
    EXPECT_THAT(rankForDeal(plan, plan.workloads.front(), plan.catalog.over(builtInCatalog())).servedBy,
                HasSubstr("2 × NVIDIA DGX H100"));

    plan.options.front().cluster = Shared(ClusterChoices{.pool = {false}});
    EXPECT_THAT(openRulesOf(plan), Contains("workload.no-hardware"));
    EXPECT_THAT(boughtIn(served(plan)), Not(IsEmpty()));
}

TEST(SharedPool, TheMatrixGivesThePriceOfTheWholeDesign) {
    const Matrix matrix = rankForDeal(clinic(), clinic().workloads.back(), clinic().catalog.over(builtInCatalog()));
    EXPECT_EQ(matrix.pool.size(), 5);
    EXPECT_EQ(matrix.candidates.front().serversInPlan, matrix.candidates.front().servers);
    EXPECT_NEAR(inWholeUnits(matrix.candidates.front().price.value()), capexOf(clinic()), 1);
}

TEST(ServiceAvailability, FollowsWhatTheWorkloadAsks) {
    const auto designedTo = [](const std::string& level) {
        return must(designed("workloads: [{name: Chat, kind: llm-inference, model: llama-3.1-8b, concurrency: 20, "
                             "limits: {systems: [dgx-h100]}" +
                             level + "}]"));
    };
    EXPECT_EQ(boughtIn(designedTo("")).at("dgx-h100"), 2);
    Plan bare = designedTo(", availability: none");
    EXPECT_EQ(boughtIn(bare).at("dgx-h100"), 1);
    EXPECT_EQ(availabilityText(evaluate(bare)), "'Chat' stops with the loss of any one of gpu-01 and inband-leaf-01.");
    EXPECT_THAT(openRulesOf(bare), Not(Contains("workload.availability")));
    bare.workloads.front() = withoutInput(bare.workloads.front(), "availability");
    EXPECT_THAT(openRulesOf(bare), testing::AllOf(Contains("workload.availability"), Not(Contains("workload.short"))));
}

TEST(Retrieval, PartsFollowTheirAssistantAndGoWithIt) {
    Plan plan = must(replaceWorkload(clinic(), answered(clinic().workloads[0], {{"users", "500"}, {"ttft_ms", "4000"}}),
                                     builtInCatalog()));
    EXPECT_EQ(numberOf(plan.workloads[1], Input::Users), 500);
    EXPECT_EQ(numberOf(plan.workloads[2], Input::ResponseMs), 800);
    EXPECT_EQ(numberOf(must(scaleDemand(plan, 1.5)).workloads[1], Input::Documents), 2e6);
    EXPECT_EQ(must(removeWorkload(plan, plan.workloads[0].id)).workloads.size(), 2);
    EXPECT_EQ(must(replaceWorkload(plan, answered(plan.workloads[0], {{"retrieval", ""}}), builtInCatalog()))
                  .workloads.size(),
              3);
}

TEST(Backwards, TheDesignForABudgetIsWithinItAndATenthMoreDemandIsNot) {
    const Plan chat = must(designed("workloads: [{kind: llm-inference, model: llama-3.1-70b, concurrency: 300}]"));
    for (const auto& [plan, budget] :
         {std::pair(chat, 250'000), {chat, 1'700'000}, {clinic(), 600'000}, {clinic(), 900'000}}) {
        const DemandMet reach = must(reachOf(plan, money(budget), builtInCatalog()));
        ASSERT_TRUE(reach.plan) << reach.note;
        EXPECT_LE(capexOf(*reach.plan), budget);
        EXPECT_EQ(firstUnserved(*reach.plan), nullptr);
        Plan more = must(scaleDemand(*reach.plan, 1.1));
        more.costs.terms["limits.budget"] = std::to_string(budget);
        EXPECT_THAT(refusal(proposeThree(more, builtInCatalog())), HasSubstr("No design is within the budget"));
    }
    EXPECT_THAT(must(reachOf(clinic(), money(20'000), builtInCatalog())).note, HasSubstr("Even the smallest design"));
}

TEST(Backwards, MoneyBuysNoMoreThanTheSiteTakes) {
    const DemandMet reach = must(reachOf(clinic(), money(5'000'000), builtInCatalog()));
    const Evaluation evaluation = evaluate(reach.plan.value());
    EXPECT_NE(evaluation.verdict, Verdict::NotReady);
    EXPECT_LE(evaluation.load.power, kilowatts(60));
    EXPECT_GT(evaluation.load.power, kilowatts(40));
    EXPECT_THAT(reach.note, testing::AllOf(HasSubstr("The site takes no more"), HasSubstr("the room offers 60 kW")));
}

TEST(Backwards, PowerGpusAndNamedServersAreKeptTo) {
    const DemandMet powered = must(reachOf(clinic(), kilowatts(40), builtInCatalog()));
    EXPECT_LE(evaluate(powered.plan.value()).load.power, kilowatts(40));
    EXPECT_LE(evaluate(must(reachOf(clinic(), GpuCount{24}, builtInCatalog())).plan.value()).load.accelerators, 24);

    const DemandMet two = must(reachOf(clinic(), NamedServers{"xe7745", 2}, builtInCatalog()));
    EXPECT_EQ(boughtIn(two.plan.value()).at("xe7745"), 2);
    EXPECT_EQ(firstUnserved(*two.plan), nullptr);
    EXPECT_NE(firstUnserved(must(scaleDemand(*two.plan, 1.1))), nullptr);
    EXPECT_THAT(must(reachOf(clinic(), NamedServers{"xe7745", 1}, builtInCatalog())).note,
                HasSubstr("cannot keep every service running"));
}

TEST(ProposedOptions, EachHasMoreHeadroomAndFollowsAChangeWhenRenewed) {
    Plan plan = must(proposeThree(clinic(), builtInCatalog()));
    const std::vector<OptionSummary> options = compareOptions(plan, builtInCatalog(), {});
    ASSERT_EQ(options.size(), 3);
    EXPECT_LT(options[0].headroom, options[1].headroom);
    EXPECT_LT(options[1].headroom, options[2].headroom);

    const Scratch scratch;
    must(savePlan(plan, scratch.path("deal.rackplan")));
    plan = must(loadPlan(scratch.path("deal.rackplan")));
    EXPECT_FALSE(isOutOfDate(plan.options[0], plan));
    plan = must(scaleDemand(withoutBudget(plan), 4));
    EXPECT_TRUE(isOutOfDate(plan.options[0], plan));
    for (const OptionSummary& renewed :
         compareOptions(must(renewProposals(plan, builtInCatalog())), builtInCatalog(), {})) {
        EXPECT_FALSE(renewed.outOfDate);
        EXPECT_GE(renewed.headroom, 1);
    }
}

TEST(ProposedOptions, GrowthGoesToTheWorkloadsThatGrow) {
    Plan plan = clinic();
    EXPECT_TRUE(growingIn(plan)(plan.workloads.front()));
    EXPECT_FALSE(growingIn(plan)(plan.workloads.back()));
    plan.workloads.back() = answered(plan.workloads.back(), {{"growth", "20%"}});
    EXPECT_FALSE(growingIn(plan)(plan.workloads.front()));
}

TEST(NearTie, ATenthMoreDemandNeverCutsTheBillByMuch) {
    Plan plan = withoutBudget(must(scaleDemand(clinic(), 0.4)));
    double before = 0;
    for (int step = 0; step < 12; ++step) {
        Systems systems;
        plan = must(serveEveryWorkload(must(scaleDemand(plan, 1.1)), Aim::BestRanked, builtInCatalog(), systems));
        EXPECT_GE(capexOf(plan), before * 0.85) << step;
        before = capexOf(plan);
    }
}

TEST(AgainstAnApi, FollowsTheQuestionsAndTheirTokens) {
    const cost::Costing costing = summariseOption(clinic(), builtInCatalog(), {}).costing;
    const cost::AnswerCost& answer = costing.sourcing.answers.at(0);
    // 8,000 users with 8 questions on 250 days; 6,000 tokens in at 1.50 and 800 out at 8.00.
    constexpr double tokens = 0.009 + 0.0064;
    EXPECT_DOUBLE_EQ(answer.requestsAYear, 16e6);
    EXPECT_GT(answer.byApi, tokens) << "its search is rented beside the API";
    EXPECT_NEAR(answer.perUserMonth(answer.owned).value(), answer.owned * 8 * 250 / 12, 1e-9);
    EXPECT_NEAR(answer.breakEven.value() * tokens + (*answer.byApi - tokens) * 16e6, answer.owned * 16e6, 1);
    EXPECT_GT(costing.sourcing.find(cost::ScenarioKind::Api)->total, money(tokens * 16e6 * 3));

    Plan unpriced = clinic();
    unpriced.costs.terms.erase("api.input_per_million");
    EXPECT_FALSE(summariseOption(unpriced, builtInCatalog(), {}).costing.sourcing.find(cost::ScenarioKind::Api)->total);
}

} // namespace
} // namespace rackwright::test
