#include "core/base/format.h"
#include "core/sizing/inference.h"
#include "core/workload/sizing.h"
#include "core/workload/workload_needs.h"
#include "tests/support/patterns.h"
#include "tests/support/workloads.h"

#include <gmock/gmock.h>

#include <random>

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

Result<Sizing> sized(const Workload& workload, std::string_view system) {
    return sizeWorkload(workload, *systemOf(system), builtInCatalog());
}

std::string workingOf(const Workload& workload, std::string_view system) {
    std::string text;
    for (const Step& step : explain(workload, *systemOf(system), builtInCatalog())) {
        text += step.label + ": " + step.value + "\n";
    }
    return text;
}

TEST(Sizing, OneH100CannotTrain175BillionParameters) {
    const Workload workload =
        workloadOf(WorkloadKind::Training, "gpt3-175b", {{"tokens", "300B"}, {"days", "30"}, {"gpus", "1"}});
    // 18 bytes a parameter is 3.15 TB, or 2.86 TiB.
    EXPECT_THAT(refusal(sized(workload, "dgx-h100")),
                AllOf(HasSubstr("Not enough memory"), HasSubstr("2.86 TiB"), HasSubstr("79.6 GiB")));
}

TEST(Sizing, Llama3TakesAboutTheGpusThatMetaReported) {
    // Meta reports 400 TFLOPS a GPU for 405B on H100, so 15.6T tokens in 70 days take about 15,700 of them.
    const Workload workload = workloadOf(WorkloadKind::Training, "llama-3.1-405b",
                                         {{"tokens", "15.6T"}, {"days", "70"}, {"sequence_tokens", "8192"}});
    const Sizing sizing = must(sized(workload, "dgx-h100"));
    EXPECT_THAT(sizing.gpus, AllOf(testing::Gt(12000), testing::Lt(26000)));
    EXPECT_TRUE(sizing.spansServers);
    EXPECT_LE(sizing.jobTime->value, days(70));
}

TEST(Sizing, FullTrainingOfASmallModelFitsOneServer) {
    const Sizing sizing = must(sized(presetOf("training", {{"tokens", "1B"}}), "dgx-h100"));
    EXPECT_EQ(sizing.servers, 1);
    EXPECT_FALSE(sizing.spansServers);
    EXPECT_GT(sizing.gpusAtWork(), 1); // 8B parameters at 18 bytes are more than one H100 holds.
}

TEST(Sizing, LighterTuningMethodsNeedFewerGpus) {
    const auto gpusFor = [](const char* method) {
        return must(sized(presetOf("fine-tuning", {{"tokens", "1M"}, {"method", method}}), "dgx-h100")).gpusAtWork();
    };
    EXPECT_EQ(gpusFor("qlora"), 1);
    EXPECT_GT(gpusFor("lora"), 1);
    EXPECT_GE(gpusFor("full"), 16); // 70.6B parameters at 18 bytes fill 15 H100.
}

TEST(Sizing, WithNoMarginTheDeploymentMeetsItsTargetsAndAServerFewerWouldNot) {
    const Sizing sizing =
        must(sized(presetOf("large-inference", {{"concurrency", "2000"}, {"confidence", "50%"}}), "dgx-h200"));
    EXPECT_LE(sizing.timePerToken->value, milliseconds(50));
    EXPECT_LE(sizing.timeToFirstToken->value, milliseconds(2000));
    EXPECT_GT(sizing.freeMemory(), Bytes{});
    const Hardware hardware =
        must(hardwareOf(*must(builtInCatalog().findAccelerator("h200-sxm")), systemOf("dgx-h200")->compute));
    for (const int tp : {1, 2, 4, 8}) {
        const InferenceEstimate smaller =
            estimateInference(must(builtInCatalog().findModel("llama-3.1-70b"))->shape, hardware,
                              {.gpus = sizing.gpus - 8,
                               .tp = tp,
                               .weights = Precision::Fp8,
                               .arrivals = Arrivals::Random,
                               .inputTokens = 2048,
                               .outputTokens = 512,
                               .concurrency = 2000});
        EXPECT_TRUE(!smaller.fits || smaller.timePerOutputToken.value > milliseconds(50) ||
                    smaller.timeToFirstToken.value > seconds(2))
            << tp;
    }
}

TEST(Sizing, MoreConfidenceOrAHigherPercentileTakesMoreServers) {
    for (const char* preset : {"large-inference", "batch", "training"}) {
        const auto serversAt = [&](const char* confidence) {
            return must(sized(presetOf(preset, {{"growth", "900%"},
                                                {"growth_years", preset == std::string("batch") ? "2" : "1"},
                                                {"confidence", confidence}}),
                              "dgx-h200"))
                .servers;
        };
        EXPECT_LT(serversAt("50%"), serversAt("75%")) << preset;
        EXPECT_LT(serversAt("75%"), serversAt("90%")) << preset;
    }
    const Sizing strict =
        must(sized(presetOf("large-inference", {{"concurrency", "9000"}, {"percentile", "p99"}}), "dgx-h200"));
    EXPECT_GT(strict.servers, must(sized(presetOf("large-inference", {{"concurrency", "9000"}}), "dgx-h200")).servers);
    EXPECT_LE(strict.tokenAtPercentile, milliseconds(50));
    EXPECT_LE(strict.firstTokenAtPercentile, seconds(2));
}

TEST(Sizing, EachTuningGivesTheOthersCount) {
    const Workload typical = answered(presetOf("large-inference", {{"concurrency", "9000"}}), {{"spares", "1"}});
    const Sizing plain = must(sized(typical, "dgx-h200"));
    const Sizing tuned = must(sized(answered(typical, {{"tuning", "tuned"}}), "dgx-h200"));
    EXPECT_LT(tuned.servers, plain.servers);
    EXPECT_EQ(plain.otherTuning->servers, tuned.servers);
    EXPECT_EQ(tuned.otherTuning->servers, plain.servers);
}

TEST(Sizing, ModernServingIsForTunedDeploymentsAndTakesFewerServers) {
    const Workload tuned = workloadOf(WorkloadKind::LlmInference, "deepseek-r1",
                                      {{"concurrency", "200000"},
                                       {"input_tokens", "8000"},
                                       {"output_tokens", "1000"},
                                       {"tpot_ms", "25"},
                                       {"precision", "nvfp4"},
                                       {"engine", "sglang"},
                                       {"tuning", "tuned"}});
    const Workload drafting = answered(tuned, {{"speculation", "mtp"}});
    const Sizing apart = must(sized(answered(drafting, {{"separate_prefill", "yes"}}), "gb300-nvl72"));
    EXPECT_LT(must(sized(drafting, "gb300-nvl72")).servers, must(sized(tuned, "gb300-nvl72")).servers);
    EXPECT_LT(apart.servers, must(sized(drafting, "gb300-nvl72")).servers);
    EXPECT_GT(apart.serving->prefill.gpus, 0);
    EXPECT_THAT(refusal(sized(answered(drafting, {{"tuning", "typical"}}), "dgx-h200")), HasSubstr("only for a tuned"));
    EXPECT_THAT(refusal(sized(withModel(drafting, "llama-3.1-70b"), "dgx-h200")), HasSubstr("not published with"));
}

TEST(Sizing, ATypicalDeploymentKeepsToProvenLayoutsWhereOneFits) {
    for (const char* model : {"deepseek-r1", "qwen3-235b-a22b", "llama-3.1-405b"}) {
        const Sizing sizing = must(sized(
            workloadOf(WorkloadKind::LlmInference, model, {{"concurrency", "5000"}, {"tpot_ms", "100"}}), "dgx-b200"));
        EXPECT_EQ(sizing.serving->pp, 1) << model;
        EXPECT_LE(sizing.serving->ep, sizing.serving->tp) << model;
    }
}

TEST(Sizing, TheThreeFormsOfDemandAgree) {
    // With a margin they part, since a slower server has more in flight at the same rate.
    const auto sizedFor = [](const test::Inputs& demand) {
        return must(sized(answered(presetOf("large-inference", {{"confidence", "50%"}}), demand), "dgx-h200"));
    };
    const Sizing inFlight = sizedFor({{"concurrency", "20000"}});
    EXPECT_EQ(sizedFor({{"users", "100000"}, {"duty_cycle", "20%"}}).servers, inFlight.servers);
    // Little's law: the rate is the requests in flight over the time that each takes.
    const Duration each = inFlight.timeToFirstToken->value + inFlight.timePerToken->value * 511;
    EXPECT_NEAR(sizedFor({{"requests_per_s", formatExact(20000 / inSeconds(each))}}).servers, inFlight.servers, 2);
}

TEST(Sizing, ARefusalNamesTheRealLimitAndTheBestAchievable) {
    EXPECT_THAT(refusal(sized(presetOf("large-inference", {{"tpot_ms", "1"}}), "dgx-h100")),
                HasSubstr("ms per token at best with the safety allowance, 1 ms required"));
    EXPECT_THAT(refusal(sized(presetOf("large-inference", {{"ttft_ms", "2"}}), "dgx-h100")),
                HasSubstr("to the first token at best"));
    EXPECT_THAT(refusal(sized(presetOf("large-inference", {{"tpot_ms", "1"}, {"gpus", "1"}}), "pcie-1x-l4")),
                AllOf(HasSubstr("Not enough memory"), Not(HasSubstr("per token"))));
    EXPECT_THAT(refusal(sized(presetOf("large-inference", {{"gpus", "4"}}), "dgx-h100")),
                HasSubstr("over your ceiling of 4"));
    EXPECT_THAT(refusal(sized(presetOf("training", {{"gpus", "12"}}), "dgx-h100")),
                AllOf(HasSubstr("days at best"), HasSubstr("deadline is 30 days")));
    EXPECT_THAT(refusal(sized(presetOf("training", {{"tokens", "1000T"}, {"days", "0.01"}}), "dgx-h100")),
                HasSubstr("More GPUs do not help"));
}

TEST(Sizing, TheRoundTripCountsAndCanPointToAnEdgeSite) {
    EXPECT_THAT(refusal(sized(presetOf("small-inference", {{"ttft_ms", "200"}, {"round_trip_ms", "199"}}), "dgx-h100")),
                HasSubstr("edge site"));
    const Sizing far = must(sized(presetOf("small-inference", {{"round_trip_ms", "400"}}), "dgx-h100"));
    EXPECT_GT(far.timeToFirstToken->value, milliseconds(400));
    EXPECT_THAT(far.caveats, Contains(testing::Field(&Caveat::id, "round-trip")));
}

TEST(Sizing, SparesAndGrowthAreAddedOnlyWhenAskedFor) {
    EXPECT_EQ(must(sized(presetOf("custom", {{"gpus", "16"}}), "dgx-h100")).servers, 2);
    const Sizing grown = must(sized(
        presetOf("custom", {{"gpus", "16"}, {"growth", "50%"}, {"growth_years", "2"}, {"spares", "1"}}), "dgx-h100"));
    EXPECT_EQ(grown.gpusAtWork(), 36);
    EXPECT_EQ(grown.servers, 6);
    EXPECT_EQ(grown.gpus, 48);
}

TEST(Sizing, CustomWorkNeedsItsMemoryAndItsFp64) {
    EXPECT_THAT(refusal(sized(presetOf("custom", {{"memory_gib", "100"}}), "dgx-h100")),
                HasSubstr("Not enough memory"));
    EXPECT_THAT(refusal(sized(presetOf("custom", {{"fp64", "yes"}}), "dgx-b300")), HasSubstr("1.25 TFLOPS of FP64"));
    EXPECT_EQ(must(sized(presetOf("custom", {{"fp64", "yes"}}), "dgx-b200")).servers, 1);
}

TEST(Sizing, ReusedContextSavesGpusAndOffloadingMakesRoom) {
    const Inputs many{{"concurrency", "5000"}};
    EXPECT_LT(
        must(sized(presetOf("agentic", many), "dgx-b200")).gpus,
        must(sized(answered(presetOf("agentic", many), {{"turns", "1"}, {"shared_prefix_tokens", "0"}}), "dgx-b200"))
            .gpus);
    const Workload tight = withModel(presetOf("batch", {{"tokens", "10k"}, {"gpus", "1"}}), "llama-3.1-70b");
    EXPECT_THAT(refusal(sized(tight, "pcie-1x-l40s")), HasSubstr("Not enough memory"));
    EXPECT_THAT(must(sized(answered(tight, {{"offload", "yes"}}), "pcie-1x-l40s")).layout, HasSubstr("offloaded"));
}

TEST(Sizing, ALightWorkloadTakesAMigSliceWhereThereAreAny) {
    const Workload light = withModel(presetOf("small-inference", {{"concurrency", "2"}}), "qwen3-0.6b");
    EXPECT_EQ(must(sized(light, "dgx-h100")).migSlices, 1);
    EXPECT_EQ(must(sized(light, "pcie-1x-l40s")).migSlices, std::nullopt);
}

TEST(Sizing, AnOwnBenchmarkReplacesTheEstimateAndIsMarked) {
    const Workload chat = presetOf("large-inference");
    EXPECT_THAT(refusal(sized(chat, "cs-3")), HasSubstr("benchmark of your own"));
    const Workload measured = must(withBenchmark(
        chat, "wse-3", {{"gpus", "1"}, {"tokens_per_s", "10000"}, {"tpot_ms", "20"}, {"ttft_ms", "300"}}));
    const Sizing sizing = must(sized(measured, "cs-3"));
    EXPECT_EQ(sizing.servers, 5); // Each holds 10,000 × 0.02 = 200 of the 1,000 requests.
    EXPECT_EQ(sizing.source, SpeedSource::OwnBenchmark);
    EXPECT_THAT(workingOf(measured, "cs-3"), HasSubstr("Your benchmark: 10,000 tokens/s"));
    EXPECT_THAT(refusal(sized(answered(measured, {{"tpot_ms", "10"}}), "cs-3")), HasSubstr("took 20 ms per token"));
    EXPECT_EQ(must(sized(measured, "dgx-h100")).source, SpeedSource::Estimate);
}

TEST(Sizing, ABenchmarkIsSetAsideWhileTheSettingsDifferFromItsOwn) {
    const Workload measured =
        must(withBenchmark(presetOf("batch"), "dgx-h100", {{"gpus", "8"}, {"tokens_per_s", "9000"}}));
    const Workload longer = answered(measured, {{"input_tokens", "2048"}});
    EXPECT_EQ(must(sized(longer, "dgx-h100")).source, SpeedSource::Estimate);
    EXPECT_THAT(must(sized(longer, "dgx-h100")).caveats, Contains(testing::Field(&Caveat::id, "benchmark-outdated")));
    EXPECT_EQ(must(sized(withModel(measured, "qwen3-32b"), "dgx-h100")).source, SpeedSource::Estimate);
    EXPECT_EQ(must(sized(answered(longer, {{"input_tokens", "1024"}, {"days", "3"}}), "dgx-h100")).source,
              SpeedSource::OwnBenchmark);
}

TEST(Sizing, TheWorkingStatesDefaultsAndWarnings) {
    EXPECT_THAT(workingOf(presetOf("fine-tuning"), "dgx-h100"),
                AllOf(HasSubstr("Method: LoRA"), HasSubstr("Precision: BF16")));
    EXPECT_THAT(workingOf(presetOf("small-inference"), "pcie-4x-rtx-4090"), HasSubstr("licence"));
    EXPECT_THAT(workingOf(withModel(presetOf("agentic"), "llama-2-70b"), "dgx-b200"),
                HasSubstr("longer than the 4,096"));
    EXPECT_FALSE(must(sized(presetOf("small-inference", {{"parameters", "13B"}}), "dgx-h100")).caveats.empty());
}

TEST(Sizing, EveryImageModelThatTheFormOffersCanBeSized) {
    for (const char* preset : {"vision-training", "diffusion"}) {
        for (const Choice& model : fieldOf(presetOf(preset).kind, Input::ImageModel)->choices) {
            const Sizing sizing = must(sized(presetOf(preset, {{"model", std::string(model.key)}}), "dgx-h100"));
            EXPECT_GE(sizing.rate->value, *sizing.neededRate) << model.key;
        }
    }
}

TEST(Sizing, DiffusionHasItsOwnLimitsAndImagesMayComeByADeadline) {
    EXPECT_THAT(refusal(sized(presetOf("diffusion", {{"model", "flux.1-dev"}}), "pcie-1x-l4")),
                HasSubstr("Not enough memory"));
    EXPECT_THAT(refusal(sized(presetOf("diffusion", {{"image_s", "0.05"}}), "dgx-h100")),
                HasSubstr("for one image at best"));
    EXPECT_EQ(
        must(sized(presetOf("vision-training", {{"images", "864M"}, {"epochs", "20"}, {"days", "1"}}), "dgx-h100"))
            .gpus,
        must(sized(presetOf("vision-training", {{"images_per_s", "200000"}}), "dgx-h100")).gpus);
}

TEST(Sizing, TheFloorCountsWeightsAndEveryRequestsCache) {
    const Needs needs = must(needsOf(presetOf("large-inference", {{"precision", "bf16"}}), builtInCatalog()));
    EXPECT_NEAR(inBytes(needs.totalMemory()), 70'553'706'496.0 * 2 + 327'680.0 * 2560 * 1000, 1e3);
}

TEST(Sizing, TheLoadCurveTradesLatencyForThroughput) {
    const std::vector<LoadPoint> curve =
        loadCurve(presetOf("large-inference"), *systemOf("dgx-h200"), builtInCatalog());
    ASSERT_GT(curve.size(), 5U);
    EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &LoadPoint::timePerToken));
    EXPECT_GT(curve.back().tokensPerSecond, 5 * curve.front().tokensPerSecond);
}

void expectSane(const Sizing& sizing) {
    std::vector<double> figures{
        sizing.demand,       sizing.perCopy.value,          sizing.perCopy.low,
        sizing.perCopy.high, sizing.neededRate.value_or(0), inWatts(sizing.gpuPower.value_or(Power{}))};
    for (const auto& time : {sizing.timePerToken, sizing.timeToFirstToken, sizing.timePerImage, sizing.jobTime}) {
        const Ranged<Duration> range = time.value_or(Ranged<Duration>{});
        EXPECT_TRUE(range.low <= range.value && range.value <= range.high);
        figures.insert(figures.end(), {inSeconds(range.low), inSeconds(range.high)});
    }
    for (const MemoryPart& part : sizing.memory) {
        figures.push_back(inBytes(part.size));
    }
    for (const double figure : figures) {
        EXPECT_TRUE(std::isfinite(figure) && figure >= 0) << figure;
    }
    EXPECT_GE(sizing.fewestServers, 1);
    EXPECT_LE(sizing.fewestServers, sizing.servers);
    EXPECT_GE(sizing.mostServers.value_or(sizing.servers), sizing.servers);
    EXPECT_LE(sizing.gpusAtWork(), sizing.gpus);
}

/// Random workloads of every kind on random systems.
class RandomJobs : public testing::Test {
protected:
    template <class Items>
    const auto& pick(const Items& items) {
        return *std::next(items.begin(), static_cast<long>(random_() % items.size()));
    }

    /// Spread evenly over the orders of magnitude that the rule allows.
    std::string anyValue(const WorkloadField& field) {
        if (!field.choices.empty()) {
            return std::string(pick(field.choices).key);
        }
        const double least = std::max(field.rule.least, field.rule.whole ? 1 : 0.01);
        const double value =
            std::exp(std::uniform_real_distribution(std::log(least), std::log(field.rule.most))(random_));
        return formatExact(std::clamp(field.rule.whole ? std::round(value) : value, least, field.rule.most));
    }

    Workload anyWorkload(unsigned changeOneIn) {
        Workload workload = pick(workloadPresets()).workload;
        if (const auto& [id, model] = pick(builtInCatalog().models);
            namesModel(workload.kind) && checkModelSuits(workload.kind, model->shape)) {
            workload.model = id;
        }
        for (const WorkloadField& field : inputsOf(workload.kind)) {
            if (field.group < InputGroup::Limits && random_() % changeOneIn == 0) {
                workload = must(withAnswer(workload, field.key, anyValue(field)));
            }
        }
        return workload;
    }

    const Equipment& anySystem() {
        for (;;) {
            if (const Equipment& system = *pick(builtInCatalog().equipment).second; system.accelerators() > 0) {
                return system;
            }
        }
    }

private:
    std::mt19937 random_{20261225};
};

TEST_F(RandomJobs, NoFigureIsNegativeOrNotANumber) {
    int answers = 0;
    for (int round = 0; round < 400; ++round) {
        const Workload workload = anyWorkload(4);
        const Equipment& system = anySystem();
        SCOPED_TRACE(testing::PrintToString(statedInputs(workload)) + workload.model + " on " + system.info.id);
        if (const Result<Sizing> sizing = sizeWorkload(workload, system, builtInCatalog())) {
            expectSane(*sizing);
            ++answers;
        }
        for (const Step& step : explain(workload, system, builtInCatalog())) {
            EXPECT_THAT(" " + step.value + " ", Not(hasPattern("[^a-z](nan|inf)[^a-z]| -[0-9]")));
        }
    }
    EXPECT_GT(answers, 100);
}

TEST_F(RandomJobs, MoreDemandNeverNeedsFewerGpus) {
    constexpr std::array demands{Input::Concurrency, Input::RequestsPerSecond, Input::Users,
                                 Input::Tokens,      Input::ImagesPerSecond,   Input::Images,
                                 Input::AudioHours,  Input::Documents,         Input::Gpus};
    int rises = 0;
    for (int round = 0; round < 90; ++round) {
        Workload workload = anyWorkload(12);
        const Equipment& system = anySystem();
        const Input demand = *std::ranges::find_if(demands, [&](Input input) { return isStated(workload, input); });
        const WorkloadField& field = *fieldOf(workload.kind, demand);
        int before = 0;
        double amount = std::max(1.0, *numberOf(workload, demand) / 8);
        for (int step = 0; step < 14 && amount < field.rule.most; ++step, amount *= 1.4) {
            workload = must(withInput(workload, field.key, formatExact(std::ceil(amount))));
            const Result<Sizing> sizing = sizeWorkload(workload, system, builtInCatalog());
            const int gpus = sizing ? sizing->gpus : std::numeric_limits<int>::max();
            ASSERT_GE(gpus, before) << testing::PrintToString(statedInputs(workload)) << workload.model << " on "
                                    << system.info.id;
            rises += sizing && gpus > before ? 1 : 0;
            before = gpus;
        }
    }
    EXPECT_GT(rises, 200);
}

} // namespace
} // namespace rackwright::test
