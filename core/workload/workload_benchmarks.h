#pragma once

#include "core/workload/workload.h"

#include <optional>

namespace rackwright {

/// The load under which a benchmark of serving ran, and how its GPUs were laid out.
struct BenchmarkRun {
    double concurrency = 1;
    double inputTokens = 1;
    double outputTokens = 1;
    /// Its requests came at random, and not each as the last one ended.
    bool random = false;
    int tp = 1;
    int pp = 1;
    int ep = 1;
    int prefillGpus = 0;
    int prefillTp = 1;
    int prefillEp = 1;

    bool operator==(const BenchmarkRun&) const = default;
};

/// A measurement that the user made of the hardware that it names. One that states its run is a point that calibrates
/// the estimate; any other replaces it.
struct OwnBenchmark {
    /// Its place in the list, from 1.
    int number = 0;
    /// The id of a system, or of an accelerator to cover every system built on it.
    std::string system;
    int gpus = 0;
    /// For all of those GPUs, in the unit of `rateKey`.
    double rate = 0;
    std::optional<double> tpotMs;
    std::optional<double> ttftMs;
    std::optional<BenchmarkRun> run;
    /// The two times at a percentile of the requests, where the run gave them.
    std::optional<double> percentile;
    std::optional<double> tpotAtPercentileMs;
    std::optional<double> ttftAtPercentileMs;
    /// False once the model or its settings differ from those that it was measured with. It is then not used.
    bool current = true;
};

/// Those that are complete.
std::vector<OwnBenchmark> benchmarksOf(const Workload& workload);

/// Adds a benchmark from its fields' keys and text, in place of any for the same system. Errors name the field.
Result<Workload> withBenchmark(Workload workload, std::string_view system,
                               const std::vector<std::pair<std::string, std::string>>& fields);
/// Adds a point, in place of one of the same run with the same settings.
Result<Workload> withPoint(Workload workload, const OwnBenchmark& point);
Workload withoutBenchmark(Workload workload, std::string_view system);

/// Where `changed` has another model or other settings than `before`, records that its benchmarks are of those before.
Workload withBenchmarksPinned(Workload changed, const Workload& before);

/// The checked text for a key such as "benchmarks.1.gpus".
Result<std::string> checkedBenchmarkField(WorkloadKind kind, std::string_view key, std::string_view text);

/// Refuses a benchmark that lacks its system, its GPUs or its rate.
Result<void> checkBenchmarks(const Workload& workload);

} // namespace rackwright
