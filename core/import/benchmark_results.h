// The result files of `vllm bench serve` and `sglang.bench_serving`.
#pragma once

#include "core/design/proof_of_concept.h"

#include <QStringList>

namespace rackwright {

struct BenchmarkResult {
    /// The file, and the line where it has several runs.
    std::string place;
    /// Its system is empty, and its GPUs 0, where the file does not say.
    OwnBenchmark point;
    /// What our own commands called the model, or empty; and what the engine did.
    std::string modelTag;
    std::string modelName;
    /// The key of the engine, where the file shows it; and from the server's own settings, where it has them.
    std::string engine;
    std::optional<bool> speculative;
    std::optional<int> weightBits;
};

bool isBenchmarkResult(const QString& path);

/// Refuses a run in which requests failed, or that lacks a figure. Errors name the file and the key.
Result<std::vector<BenchmarkResult>> readBenchmarkResults(const QStringList& paths);

/// The hardware of the runs that do not name their own.
struct BenchmarkedOn {
    std::string system;
    int gpus = 0;
};

/// The workload with those runs as points.
Result<Workload> withResults(Workload workload, const std::vector<BenchmarkResult>& results,
                             const BenchmarkedOn& otherwise, const Catalog& catalog);

/// In a sentence or two: what was taken, and what it does to the count.
std::string describeResults(const std::vector<BenchmarkResult>& results, const BenchmarkedOn& otherwise,
                            const Workload& before, const Workload& after, const Catalog& catalog);

} // namespace rackwright
