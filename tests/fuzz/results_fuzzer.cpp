#include "core/import/benchmark_results.h"
#include "core/import/brief/brief_file.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/fuzz/fuzzing.h"

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    static const Workload chat =
        readBrief(fileOf("chat.yaml", "workloads: [{kind: llm-inference, model: llama-3.1-70b, concurrency: 100}]"),
                  builtInCatalog())
            .value()
            .plan.workloads.at(0);
    const BenchmarkedOn hardware{"dgx-h200", 8};
    if (const auto results = readBenchmarkResults({fileOf("result.json", input)})) {
        if (const Result<Workload> measured = withResults(chat, *results, hardware, builtInCatalog())) {
            require(!describeResults(*results, hardware, chat, *measured, builtInCatalog()).empty(),
                    "results can be described");
        }
    }
}

} // namespace rackwright::fuzz
