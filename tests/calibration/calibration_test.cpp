#include "tests/calibration/fit.h"
#include "tests/support/test_files.h"

namespace rackwright::fitting {
namespace {

/// Rows of one model that measure ten times one constant.
void addRows(Samples& samples, const std::string& model, double measured, int rows) {
    for (int row = 0; row < rows; ++row) {
        samples.push_back(
            {.model = model, .metric = "made-up", .measured = measured, .estimate = [](const Calibration& with) {
                 return 10 * with.serving.kvBandwidth;
             }});
    }
}

const std::vector<Unknown> bandwidth{{.name = "serving.kvBandwidth", .prior = 0.5, .doubt = 3, .most = 1}};

TEST(Fit, RecoversAConstantDespiteAWildRow) {
    Samples samples;
    addRows(samples, "a", 7, 10);
    addRows(samples, "b", 700, 1);
    EXPECT_NEAR(fit(samples, bandwidth, {}).serving.kvBandwidth, 0.7, 0.005);
}

TEST(Fit, KeepsAnEfficiencyWithinItsBound) {
    Samples samples;
    addRows(samples, "a", 13, 10);
    EXPECT_DOUBLE_EQ(fit(samples, bandwidth, {}).serving.kvBandwidth, 1);
}

TEST(Fit, EstimatesAPairLeftOutFromTheOthersAlone) {
    Samples samples;
    addRows(samples, "a", 6, 5);
    addRows(samples, "b", 8, 5);
    const Outcomes outcomes = outcomesOf(samples, fitsWithout(&Sample::pair, samples, bandwidth, {}), &Sample::pair);
    ASSERT_EQ(outcomes.size(), samples.size());
    for (const Outcome& outcome : outcomes) {
        EXPECT_NEAR(outcome.estimate, outcome.sample->model == "a" ? 8 : 6, 0.05);
    }
}

TEST(Accuracy, SpeedsMatchThePublishedMeasurementsAndRangesHoldMostOfThem) {
    SKIP_WITHOUT_SHARED();
    const Calibration& calibration = builtInCalibration();
    const Samples samples = speedSamples(test::sharedPath("measurements"));
    const Outcomes outcomes = outcomesOf(samples, calibration);
    for (const auto& [metric, target, spread] :
         {std::tuple{"typical output_tokens_per_s", 0.25, calibration.typical.outputRate},
          {"typical tpot_ms", 0.18, calibration.typical.tokenTime},
          {"typical ttft_ms", 0.45, calibration.typical.firstTokenTime},
          {"tuned output_tokens_per_s", 0.12, calibration.tuned.outputRate},
          {"tuned tpot_ms", 0.16, calibration.tuned.tokenTime},
          {"tuned ttft_ms", 0.28, calibration.tuned.firstTokenTime},
          {"tokens_per_s_per_gpu", 0.07, calibration.trainingRate}}) {
        const Errors errors(outcomes, metric);
        EXPECT_LT(errors.quantile(0.5), target) << metric;
        EXPECT_GT(errors.covered(spread), 0.7) << metric;
        // A range is set on publishers that were left out, so it holds more of those that were not.
        EXPECT_LT(errors.covered(spread), 0.95) << metric;
    }
}

TEST(Accuracy, ThreeCountsInFourAreEnoughAndFewAreExtravagant) {
    SKIP_WITHOUT_SHARED();
    const Samples samples = capacitySamples(test::sharedPath("measurements"));
    for (const char* metric : {"typical requests", "tuned requests"}) {
        const Errors errors(outcomesOf(samples, builtInCalibration()), metric);
        EXPECT_LE(errors.ratioAt(0.75), 1) << metric;
        EXPECT_LT(1 / errors.ratioAt(0.5), 1.5) << metric;
    }
}

TEST(Accuracy, SpeculationAndSeparatePrefillMatchTheirRuns) {
    SKIP_WITHOUT_SHARED();
    const Samples samples = methodSamples(test::sharedPath("measurements"));
    const Outcomes outcomes = outcomesOf(samples, builtInCalibration());
    for (const auto& [metric, most] : {std::pair("speculative output_tokens_per_s", 0.15),
                                       {"separate output_tokens_per_s", 0.27},
                                       {"random tpot_ms", 0.1},
                                       {"ttft percentiles", 0.17}}) {
        EXPECT_LT(Errors(outcomes, metric).quantile(0.5), most) << metric;
    }
}

TEST(Accuracy, NearlyEveryPublishedRunFits) {
    SKIP_WITHOUT_SHARED();
    Samples samples = speedSamples(test::sharedPath("measurements"));
    std::erase_if(samples, [](const Sample& sample) { return sample.fits; });
    for (const Sample& sample : samples) {
        EXPECT_EQ(sample.metric, "tokens_per_s_per_gpu") << sample.settings;
    }
    // Record-setting training runs save memory in ways that their rows do not state.
    EXPECT_LT(samples.size(), 25);
}

TEST(Accuracy, MemoryPowerAndImagesMatchTheirTables) {
    SKIP_WITHOUT_SHARED();
    const QString folder = test::sharedPath("measurements");
    for (const auto& [metric, most, samples] : {std::tuple{"training_memory", 0.25, memorySamples(folder)},
                                                {"serving_watts", 0.15, powerSamples(folder)},
                                                {"chat_tokens_per_s", 0.25, powerTableSpeedSamples(folder)},
                                                {"kv_gib", 0.03, cacheSamples(folder)},
                                                {"images_per_s", 0.15, imagingSamples(folder)}}) {
        EXPECT_LT(Errors(outcomesOf(samples, builtInCalibration()), metric).quantile(0.5), most) << metric;
    }
}

} // namespace
} // namespace rackwright::fitting
