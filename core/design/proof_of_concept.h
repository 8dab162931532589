// The commands that measure a planned deployment, and what their results are taken to be of.
#pragma once

#include "core/plan/plan.h"
#include "core/workload/sizing.h"
#include "core/workload/workload_benchmarks.h"

namespace rackwright {

/// The served workload of that name, or with no name the plan's only one, of that model if one is tagged.
Result<const Workload*> servedWorkload(const Plan& plan, std::string_view name, std::string_view modelTag = {});

/// The system that the option in view has for the workload.
Result<std::string> systemServing(const Plan& plan, const Workload& workload);

/// A shell script that starts one copy under vLLM or SGLang, and benchmarks it at four loads.
Result<std::string> proofScript(const Workload& workload, std::string_view systemId, const Catalog& catalog);

/// What those commands have the benchmark write into its results, so that they need no explaining.
struct RunTag {
    std::string model;
    std::string system;
    int gpus = 0;
    /// Only its layout.
    BenchmarkRun run;
};

std::optional<RunTag> parseRunTag(std::string_view text);

/// What a tag calls the workload's model.
std::string modelTagOf(const Workload& workload);

} // namespace rackwright
