#include "app/verbs/support.h"
#include "core/import/benchmark_results.h"
#include "core/plan/edits/edits.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace rackwright::verbs {
namespace {

ExitStatus printAs(const char* key, const std::string& text, const Arguments& arguments) {
    return print(arguments.json ? QJsonDocument(QJsonObject{{key, qs(text)}}).toJson().toStdString() : text);
}

Result<std::string> systemOf(const Arguments& arguments, const Plan& plan, const Workload& workload) {
    return arguments.type.empty() ? systemServing(plan, workload) : arguments.type;
}

} // namespace

Result<ExitStatus> benchmarkCommands(const Arguments& arguments) {
    return openOrDesign(arguments)
        .and_then([&](const Plan& plan) {
            return servedWorkload(plan, arguments.workload).and_then([&](const Workload* workload) {
                return systemOf(arguments, plan, *workload).and_then([&](const std::string& system) {
                    return proofScript(*workload, system, plan.catalog.over(library()));
                });
            });
        })
        .map([&](const std::string& script) { return printAs("script", script, arguments); });
}

Result<ExitStatus> importBenchmarks(const Arguments& arguments) {
    QStringList paths;
    std::ranges::transform(arguments.sources, std::back_inserter(paths), qs);
    const Result<Plan> plan = checkOutput(arguments, OutputKind::Plan).and_then([&] { return openPlan(arguments); });
    const Result<std::vector<BenchmarkResult>> results =
        plan.and_then([&](const Plan&) { return readBenchmarkResults(paths); });
    const Result<const Workload*> workload = results.and_then(
        [&](const auto& read) { return servedWorkload(*plan, arguments.workload, read.front().modelTag); });
    if (!workload) {
        return fail(workload.error());
    }
    const Catalog catalog = plan->catalog.over(library());
    const BenchmarkedOn otherwise{systemOf(arguments, *plan, **workload).value_or(""), arguments.gpus};
    return withResults(**workload, *results, otherwise, catalog).and_then([&](const Workload& measured) {
        return replaceWorkload(*plan, measured, catalog)
            .and_then([&](const Plan& changed) { return saveIfAsked(changed, arguments); })
            .map([&] {
                return printAs("summary", describeResults(*results, otherwise, **workload, measured, catalog) + "\n",
                               arguments);
            });
    });
}

} // namespace rackwright::verbs
