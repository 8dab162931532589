#include "core/sizing/calibration.h"
#include "core/sizing/inference.h"
#include "core/sizing/own_curve.h"
#include "tests/sizing/estimator_fixture.h"

#include <gmock/gmock.h>

namespace rackwright {
namespace {

using namespace test;

InferenceEstimate on(const char* accelerator, const InferenceQuery& query, const char* model = "llama-3.1-70b") {
    return estimateInference(shapeOf(model), chip(accelerator), query);
}

TEST(Inference, MemoryIsTheWeightsAndTheCacheDividedAmongTheGpus) {
    const MemoryUse memory =
        on("h100-sxm", {.gpus = 4, .tp = 4, .inputTokens = 900, .outputTokens = 100, .concurrency = 10}).memory;
    EXPECT_DOUBLE_EQ(inBytes(memory.weights), 70'553'706'496.0 * 2 / 4);
    EXPECT_DOUBLE_EQ(inBytes(memory.kvCache), 327'680.0 * 1000 * 10 / 4);
}

TEST(Inference, KnownDeploymentsFitAndKnownFailuresDoNot) {
    EXPECT_FALSE(on("h100-sxm", {}).fits);
    EXPECT_TRUE(on("mi300x", {}).fits);
    EXPECT_FALSE(on("h100-sxm", {.gpus = 8, .tp = 8}, "llama-3.1-405b").fits);
    EXPECT_TRUE(on("h100-sxm", {.gpus = 8, .tp = 8, .weights = Precision::Fp8}, "llama-3.1-405b").fits);
    EXPECT_FALSE(on("h100-sxm", {.gpus = 8, .tp = 8, .weights = Precision::Fp8}, "deepseek-r1").fits);
    EXPECT_TRUE(on("h200-sxm", {.gpus = 8, .tp = 8, .weights = Precision::Fp8}, "deepseek-r1").fits);
}

TEST(Inference, TheRangeHoldsAPublishedThroughput) {
    // TensorRT-LLM 0.20's performance overview: 7,436 tokens a second.
    const auto rate = on("h100-sxm", {.gpus = 4,
                                      .tp = 4,
                                      .weights = Precision::Fp8,
                                      .engine = Engine::TensorRtLlm,
                                      .inputTokens = 1000,
                                      .outputTokens = 1000})
                          .outputTokensPerSecond;
    EXPECT_LT(rate.low, 7436);
    EXPECT_GT(rate.high, 7436);
}

TEST(Inference, RequestsBeyondTheCacheQueue) {
    InferenceQuery query{.gpus = 4, .tp = 4};
    query.concurrency = mostRequests(shapeOf("llama-3.1-70b"), chip("h100-sxm"), query);
    const InferenceEstimate full = on("h100-sxm", query);
    *query.concurrency *= 2;
    const InferenceEstimate over = on("h100-sxm", query);
    EXPECT_TRUE(full.fits);
    EXPECT_LE(full.memory.total(), chip("h100-sxm").memory);
    EXPECT_FALSE(over.fits);
    EXPECT_NEAR(over.outputTokensPerSecond.value / full.outputTokensPerSecond.value, 1, 0.05);
    EXPECT_GT(over.timeToFirstToken.value, full.timeToFirstToken.value * 3);
}

TEST(Inference, TheCacheIsWhatVllmLogsAtItsDefaults) {
    // Llama 3.1 8B on one H100 at 0.95 gave 476,016 tokens, by llm-d's capacity planner.
    InferenceQuery query{.memoryShare = 0.95, .inputTokens = 90, .outputTokens = 10};
    const double tokens = 100 * mostRequests(shapeOf("llama-3.1-8b"), chip("h100-sxm"), query);
    EXPECT_NEAR(tokens / 476'016, 1, 0.02);
    query = {.weights = Precision::Fp8, .kv = Precision::Bf16, .inputTokens = 15'000, .outputTokens = 1000};
    EXPECT_EQ(mostRequests(shapeOf("llama-3.1-70b"), chip("h100-sxm"), query), 0);
}

TEST(Inference, ALayoutThatNoEngineStartsIsNamed) {
    EXPECT_THAT(obstacleToStarting(shapeOf("qwen3-32b"), {.gpus = 5, .tp = 5}).value(),
                testing::HasSubstr("64 attention heads"));
    InferenceQuery query{.gpus = 8, .tp = 8, .weights = Precision::Fp8};
    EXPECT_THAT(obstacleToStarting(shapeOf("minimax-m2.5"), query).value(), testing::HasSubstr("block of 128"));
    query.ep = 8;
    EXPECT_FALSE(obstacleToStarting(shapeOf("minimax-m2.5"), query));
}

TEST(Inference, AStockMi300xIsSlowerThanAnH200) {
    const InferenceQuery query{.gpus = 8, .tp = 8, .concurrency = 64};
    EXPECT_LT(on("mi300x", query).outputTokensPerSecond.value, on("h200-sxm", query).outputTokensPerSecond.value);
}

TEST(Inference, ArrivalsAtARateComeToTheRequestsThatLittlesLawGives) {
    InferenceQuery query{.gpus = 4, .tp = 4, .arrivals = Arrivals::Random};
    query.concurrency =
        concurrencyAt(shapeOf("llama-3.1-70b"), chip("h200-sxm"), query, 5, builtInCalibration()).value();
    EXPECT_NEAR(on("h200-sxm", query).outputTokensPerSecond.value, 5 * query.outputTokens, 1);
    EXPECT_FALSE(concurrencyAt(shapeOf("llama-3.1-70b"), chip("h200-sxm"), query, 500, builtInCalibration()));
}

TEST(Inference, AFewPointsMoveTheWholeCurveAndNarrowItMostNearThem) {
    InferenceQuery query{.gpus = 4, .tp = 4};
    const auto timeAt = [&](double requests, double input) {
        std::tie(query.concurrency, query.inputTokens) = std::tie(requests, input);
        return on("h200-sxm", query).timePerOutputToken;
    };
    std::vector<MeasuredPoint> points;
    for (const double requests : {4, 32, 128}) {
        points.push_back({requests, 1024, 256, 1.5 * inMilliseconds(timeAt(requests, 1024).value)});
    }
    const Ranged<Duration> between = timeAt(64, 1024);
    const Ranged<Duration> longer = timeAt(32, 8192);
    query.own = std::make_shared<OwnCurve>(shapeOf("llama-3.1-70b"), chip("h200-sxm"), query, points);
    const auto width = [](const Ranged<Duration>& time) { return time.high / time.low; };
    EXPECT_NEAR(timeAt(64, 1024).value / between.value, 1.5, 0.03);
    EXPECT_NEAR(timeAt(32, 8192).value / longer.value, 1.5, 0.1);
    EXPECT_LT(width(timeAt(64, 1024)), width(timeAt(32, 8192)));
    EXPECT_LT(width(timeAt(32, 8192)), width(longer));
}

TEST(Inference, ACacheThatCannotBeSplitIsCopied) {
    const auto cacheAt = [](int tp) {
        return on("b200", {.gpus = tp, .tp = tp, .concurrency = 1}, "deepseek-r1").memory.kvCache;
    };
    EXPECT_EQ(cacheAt(8), cacheAt(2));
}

TEST(Inference, WindowedLayersStopGrowing) {
    const auto cacheAt = [](double tokens) {
        return on("b200", {.inputTokens = tokens, .concurrency = 1}, "gpt-oss-120b").memory.kvCache;
    };
    EXPECT_DOUBLE_EQ(inBytes(cacheAt(9000) - cacheAt(8000)), 1000.0 * 18 * 2 * 8 * 64 * 2);
}

TEST(Inference, ASharedPrefixIsStoredAndComputedOnce) {
    InferenceQuery query{.gpus = 8, .tp = 8, .inputTokens = 16'000, .concurrency = 32};
    const InferenceEstimate plain = on("h100-sxm", query);
    query.sharedPrefixTokens = 15'000;
    const InferenceEstimate shared = on("h100-sxm", query);
    EXPECT_GT(shared.mostRequests, plain.mostRequests * 10);
    EXPECT_LT(shared.timeToFirstToken.value, plain.timeToFirstToken.value / 4);
    query.cachedTokens = std::exchange(query.sharedPrefixTokens, 0);
    EXPECT_EQ(on("h100-sxm", query).mostRequests, plain.mostRequests);
    EXPECT_EQ(on("h100-sxm", query).timeToFirstToken.value, shared.timeToFirstToken.value);
}

TEST(Inference, OffloadingFitsAModelAtTheSpeedOfTheHostLink) {
    const InferenceEstimate estimate = on("h100-sxm", {.concurrency = 1, .offloadedWeights = 0.6});
    EXPECT_TRUE(estimate.fits);
    EXPECT_EQ(estimate.bottleneck, Bottleneck::HostLink);
    EXPECT_GT(inSeconds(estimate.timePerOutputToken.value), 0.6 * 139e9 / 64e9);
    EXPECT_EQ(estimate.evidence, Evidence::Related);
}

TEST(Inference, AdaptersTakeMemoryAndTime) {
    InferenceQuery query{.concurrency = 16};
    const InferenceEstimate plain = on("h100-sxm", query, "llama-3.1-8b");
    query.adapters = 100;
    const InferenceEstimate adapted = on("h100-sxm", query, "llama-3.1-8b");
    // Rank 16 on all seven matrices of this model is 41,943,040 parameters.
    EXPECT_NEAR(inBytes(adapted.memory.weights - plain.memory.weights) / (100 * 2 * 41'943'040.0), 1, 0.02);
    EXPECT_GT(adapted.timePerOutputToken.value, plain.timePerOutputToken.value);
}

TEST(Inference, TensorParallelismSuffersWithoutAScaleUpLink) {
    const InferenceQuery query{.gpus = 8, .tp = 8, .inputTokens = 4096, .concurrency = 64};
    const auto rateOn = [&](const char* system) {
        return estimateInference(shapeOf("llama-3.1-70b"), systemAsBuilt(system), query);
    };
    EXPECT_EQ(rateOn("pcie-8x-h100-nvl").bottleneck, Bottleneck::Interconnect);
    EXPECT_GT(rateOn("dgx-h100").outputTokensPerSecond.value,
              2 * rateOn("pcie-8x-h100-nvl").outputTokensPerSecond.value);
}

TEST(Inference, UnmeasuredHardwareGetsAWideRangeAndUnknownHardwareARefusal) {
    for (const char* id : {"rubin", "wse-3", "bow-ipu"}) {
        const InferenceEstimate estimate = on(id, {}, "llama-3.1-8b");
        EXPECT_EQ(estimate.evidence, Evidence::None);
        EXPECT_GT(estimate.outputTokensPerSecond.high / estimate.outputTokensPerSecond.low, 9);
        EXPECT_THAT(explain(chip(id), {}, estimate).back().value, testing::HasSubstr("benchmark"));
    }
    EXPECT_THAT(refusal(hardwareOf(Accelerator{})), testing::HasSubstr("benchmark"));
}

InferenceQuery anyQuery(Dice& dice) {
    InferenceQuery query{.tp = dice.oneOf({1, 2, 8, 16}),
                         .pp = dice.oneOf({1, 1, 3, 8}),
                         .ep = dice.oneOf({1, 1, 2, 8}),
                         .weights = dice.any<Precision>(),
                         .engine = dice.any<Engine>(),
                         .inputTokens = dice.oneOf({1.0, 100.0, 9000.0, 1e8}),
                         .outputTokens = dice.oneOf({1.0, 2.0, 500.0, 1e8}),
                         .concurrency = dice.oneOf({1.0, 2.5, 40.0, 3000.0, 1e8}),
                         .offloadedWeights = dice.oneOf({0.0, 0.0, 1.0}),
                         .offloadedKv = dice.oneOf({0.0, 0.0, 0.99}),
                         .adapters = dice.oneOf({0, 0, 50})};
    query.gpus = query.tp * query.pp * dice.oneOf({1, 8, 4096});
    query.sharedPrefixTokens = query.inputTokens * dice.oneOf({0.0, 0.5, 1.0});
    return query;
}

TEST(Inference, EveryFigureIsSoundAndMoreRequestsAreNeverServedSooner) {
    Dice dice;
    for (int trial = 0; trial < 20'000; ++trial) {
        const ModelShape& shape = dice.shape();
        const Hardware hardware = dice.hardware();
        InferenceQuery query = anyQuery(dice);
        if (!checkQuery(shape, query)) {
            continue;
        }
        const InferenceEstimate fewer = estimateInference(shape, hardware, query);
        ASSERT_TRUE(sound(fewer.outputTokensPerSecond) && sound(fewer.timeToFirstToken) &&
                    sound(fewer.timePerOutputToken) && sound(fewer.memory) && sound(fewer.mostRequests))
            << trial;
        ASSERT_LE(fewer.powerPerGpu, hardware.tdp) << trial;
        ASSERT_EQ(fewer.fits, !exceeds(fewer.memory.total(), hardware.memory)) << trial;

        *query.concurrency *= dice.oneOf({1.01, 1.5, 4.0});
        const InferenceEstimate more = estimateInference(shape, hardware, query);
        ASSERT_LE(more.fits, fewer.fits) << trial;
        ASSERT_FALSE(exceeds(fewer.timePerOutputToken.value, more.timePerOutputToken.value)) << trial;
        ASSERT_FALSE(exceeds(fewer.timeToFirstToken.value, more.timeToFirstToken.value)) << trial;

        query.concurrency.reset();
        ASSERT_TRUE(sound(estimateInference(shape, hardware, query).outputTokensPerSecond)) << trial;
    }
}

TEST(Inference, NothingBeatsTheRoofline) {
    Dice dice;
    for (int trial = 0; trial < 20'000; ++trial) {
        const ModelShape& shape = dice.shape();
        const Hardware hardware = dice.hardware();
        const InferenceQuery query = anyQuery(dice);
        if (!checkQuery(shape, query)) {
            continue;
        }
        const InferenceEstimate estimate = estimateInference(shape, hardware, query);
        const auto trunk = static_cast<double>(trunkParameterCount(shape));
        const double tokens = std::max(1.0, query.inputTokens - query.sharedPrefixTokens) + query.outputTokens - 1;
        const double flops = estimate.outputTokensPerSecond.value / query.outputTokens * tokens * 2 * trunk;
        ASSERT_LT(flops, query.gpus * hardware.flopsAt(query.weights)) << trial;
        ASSERT_GT(inSeconds(estimate.timePerOutputToken.value),
                  trunk * bytesPerValue(query.weights) / query.tp / hardware.memoryBytesPerSecond)
            << trial;
    }
}

} // namespace
} // namespace rackwright
