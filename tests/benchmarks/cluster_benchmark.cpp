#include "core/assess/evaluation.h"
#include "core/design/cluster/cluster_design.h"
#include "core/design/design.h"
#include "core/design/plant/plant_design.h"
#include "core/network/cabling.h"
#include "core/plan/edits/bulk_edits.h"
#include "core/plan/edits/edits.h"
#include "core/plan/fields/cluster_fields.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/system_calls.h"

#include <benchmark/benchmark.h>

namespace rackwright {
namespace {

/// With storage, management nodes and all four networks, in the racks of NVIDIA's SuperPOD.
Brief briefOf(const char* system, int count) {
    Plan plan = newPlan("Benchmark");
    plan.baseline.standards.code = ElectricalCode::Nec;
    plan.baseline.standards.rack = {
        .units = 48, .feeds = Feeds{3, 1, {volts(415), amperes(60), 3}}, .airCooling = kilowatts(45)};
    return {*setClusterChoices(plan, withEverything({})), {{system, count}}};
}

/// Designs, places and cables. The targets are 2 s for 16,384 GPUs, and 15 s and 1 GB for 100,000.
void designWholeCluster(benchmark::State& state, const char* system, int count) {
    const Brief brief = briefOf(system, count);
    const Catalog& catalog = builtInCatalog();
    for ([[maybe_unused]] auto round : state) {
        const Plan plan = *designPlan(brief, catalog);
        state.counters["unresolved_links"] = cablingBillOf(siteOf(plan), plan.catalog).unresolvedLinks;
    }
    state.counters["peak_MB"] = test::peakMegabytes();
}

/// Evaluates after one server of 16,384 GPUs is removed, which rewires every network. The target is 16 ms.
void evaluateClusterAfterEdit(benchmark::State& state) {
    const Plan plan = *designPlan(briefOf("dgx-h100", 2048), builtInCatalog());
    const Evaluation before = evaluate(plan);
    const Plan edited = *removeDevices(plan, {before.site.rooms.front().racks.front()->devices.front().id});
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(evaluate(edited, &before));
    }
}

/// The target is 5 s for 100 MW.
void designCampusPlant(benchmark::State& state, const char* system, int count) {
    Plan empty = newPlan("Benchmark");
    empty.baseline.standards.rack.feeds = Feeds{2, 4, {volts(400), amperes(63), 3}};
    empty.baseline.standards.rack.airCooling = kilowatts(32);
    const Plan plan = *designPlan({empty, {{system, count}}}, builtInCatalog());
    for ([[maybe_unused]] auto round : state) {
        const Evaluation evaluation = evaluate(designPlant(plan, builtInCatalog()).value().plan);
        state.counters["MW"] = inKilowatts(evaluation.load.power) / 1000;
        state.counters["units"] = static_cast<double>(evaluation.site.plant.size());
    }
}

BENCHMARK_CAPTURE(designCampusPlant, liquid, "gb300-nvl72", 741)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(designCampusPlant, air, "dgx-h100", 9804)->Unit(benchmark::kMillisecond);
BENCHMARK(evaluateClusterAfterEdit)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(designWholeCluster, gpus16384, "dgx-h100", 2048)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(designWholeCluster, gpus100000, "dgx-b300", 12'500)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace rackwright
