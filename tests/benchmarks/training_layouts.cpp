#include "core/sizing/inference.h"
#include "core/sizing/training.h"
#include "core/store/catalog/catalog_json.h"

#include <benchmark/benchmark.h>

namespace rackwright {
namespace {

Hardware h100() {
    return hardwareOf(*builtInCatalog().accelerators.at("h100-sxm")).value();
}

/// Every layout of 4,096 GPUs in powers of two that makes sense for the model.
std::vector<TrainingQuery> layoutsOf(const ModelShape& shape) {
    std::vector<TrainingQuery> layouts;
    for (const int tp : {1, 2, 4, 8}) {
        for (const int pp : {1, 2, 4, 8, 16}) {
            for (const int cp : {1, 2, 4}) {
                for (const int ep : {1, 8, 64}) {
                    layouts.push_back({.gpus = 4096, .tp = tp, .pp = pp, .cp = cp, .ep = ep});
                    layouts.push_back({.gpus = 4096,
                                       .tp = tp,
                                       .pp = pp,
                                       .cp = cp,
                                       .ep = ep,
                                       .sharding = Sharding::Fsdp,
                                       .recompute = Recompute::Full});
                }
            }
        }
    }
    std::erase_if(layouts, [&](const TrainingQuery& layout) { return !checkQuery(shape, layout); });
    return layouts;
}

/// The target is 350,000 items a second.
void trainingLayouts(benchmark::State& state, const char* model) {
    const ModelShape& shape = builtInCatalog().models.at(model)->shape;
    const Hardware hardware = h100();
    const std::vector<TrainingQuery> layouts = layoutsOf(shape);
    for ([[maybe_unused]] auto pass : state) {
        for (const TrainingQuery& layout : layouts) {
            benchmark::DoNotOptimize(estimateTraining(shape, hardware, layout));
        }
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(layouts));
}
BENCHMARK_CAPTURE(trainingLayouts, dense, "llama-3.1-405b");
BENCHMARK_CAPTURE(trainingLayouts, experts, "deepseek-r1");

void inferenceLayouts(benchmark::State& state) {
    const ModelShape& shape = builtInCatalog().models.at("qwen3-235b-a22b")->shape;
    const Hardware hardware = h100();
    const InferenceQuery query{.gpus = 16, .tp = 4, .ep = 8, .weights = Precision::Fp8, .concurrency = 256};
    for ([[maybe_unused]] auto pass : state) {
        benchmark::DoNotOptimize(estimateInference(shape, hardware, query));
    }
    state.SetItemsProcessed(state.iterations());
}
BENCHMARK(inferenceLayouts);

} // namespace
} // namespace rackwright
