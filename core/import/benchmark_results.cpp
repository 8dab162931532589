#include "core/import/benchmark_results.h"

#include "core/base/format.h"
#include "core/files/text_file.h"
#include "core/sheets/vocabulary.h"
#include "core/store/models/config_keys.h"
#include "core/store/models/config_reader.h"
#include "core/workload/workload_inputs.h"
#include "core/workload/workload_needs.h"

#include <QFile>
#include <QRegularExpression>
#include <fmt/format.h>

namespace rackwright {
namespace {

using Json = nlohmann::json;

std::optional<double> positiveIn(const ConfigKeys& keys, const char* name) {
    const Json* value = keys.find(name);
    return value != nullptr && value->is_number() && *value > 0 ? std::optional(value->get<double>()) : std::nullopt;
}

double toHundredths(double value) {
    return std::max(0.01, std::round(value * 100) / 100);
}

void readServer(const ConfigKeys& server, BenchmarkResult& result) {
    const auto ways = [&](const char* name) { return static_cast<int>(server.whole({name}, 1000).value_or(1)); };
    BenchmarkRun& run = *result.point.run;
    result.modelName = server.text("model_path").value_or("");
    if (server.find("tp_size") == nullptr) {
        return;
    }
    result.engine = "sglang";
    result.speculative = server.find("speculative_algorithm") != nullptr;
    if (const std::string format = lowered(server.text("quantization").value_or("")); !format.empty()) {
        result.weightBits =
            format.find('4') != std::string::npos || format.starts_with("awq") || format.starts_with("gptq")
                ? std::optional(4)
            : format.find('8') != std::string::npos ? std::optional(8)
                                                    : std::nullopt;
    }
    // With data-parallel attention, SGLang's tp_size is all the GPUs, and dp_size divides them.
    const bool dividesAttention = server.flag("enable_dp_attention").value_or(false);
    run.pp = ways("pp_size");
    run.tp = dividesAttention ? std::max(1, ways("tp_size") / ways("dp_size")) : ways("tp_size");
    run.ep = dividesAttention ? ways("tp_size") : ways("ep_size");
    result.point.gpus = ways("tp_size") * run.pp * (dividesAttention ? 1 : ways("dp_size"));
}

void readTag(const ConfigKeys& keys, BenchmarkResult& result) {
    OwnBenchmark& point = result.point;
    if (const Json* text = keys.find("tag"); text != nullptr && text->is_string()) {
        if (const std::optional<RunTag> tag = parseRunTag(text->get<std::string>())) {
            // What the server says of itself outranks what the commands meant it to be.
            const bool asPlanned = point.gpus == 0 || tag->run.prefillGpus > 0;
            std::tie(result.modelTag, point.system) = std::tie(tag->model, tag->system);
            result.engine = result.engine.empty() && keys.find("endpoint_type") != nullptr ? "vllm" : result.engine;
            point.gpus = asPlanned ? tag->gpus : point.gpus;
            point.run = asPlanned ? tag->run : *point.run;
        }
    }
}

void readTails(const ConfigKeys& keys, OwnBenchmark& point) {
    for (const int percentile : {90, 99, 95}) {
        const std::string start = "p" + std::to_string(percentile);
        const std::optional<double> token = positiveIn(keys, (start + "_tpot_ms").c_str());
        const std::optional<double> first = positiveIn(keys, (start + "_ttft_ms").c_str());
        if (token && first) {
            std::tie(point.percentile, point.tpotAtPercentileMs, point.ttftAtPercentileMs) =
                std::tuple(percentile, toHundredths(*token), toHundredths(*first));
        }
    }
}

Result<BenchmarkResult> resultOf(const Json& json) {
    if (!json.is_object()) {
        return fail("expected the JSON object that a serving benchmark saves");
    }
    std::optional<Error> error;
    const ConfigKeys keys(json, "", error);
    const auto needed = [&](const char* name) {
        const std::optional<double> value = positiveIn(keys, name);
        if (!value) {
            keys.refuse(name, keys.find(name) == nullptr ? "missing" : "expected a number above zero");
        }
        return value.value_or(1);
    };
    const double completed = needed("completed");
    const double failed =
        std::max(positiveIn(keys, "failed").value_or(0), positiveIn(keys, "num_prompts").value_or(0) - completed);
    if (!error && failed > completed / 100) {
        return fail(fmt::format("{} of {} requests failed, so the rest had an easier run than was asked for",
                                formatNumber(failed), formatNumber(failed + completed)));
    }
    BenchmarkResult result{.point = {.rate = toHundredths(needed("output_throughput")), .run = BenchmarkRun{}},
                           .modelName = keys.text("model_id").value_or("")};
    OwnBenchmark& point = result.point;
    if (const auto server = keys.section("server_info")) {
        readServer(*server, result);
    }
    readTag(keys, result);
    BenchmarkRun& run = *point.run;
    run.inputTokens = std::max(1.0, std::round(needed("total_input_tokens") / completed));
    run.outputTokens = std::max(1.0, std::round(needed("total_output_tokens") / completed));
    point.tpotMs = toHundredths(needed(
        keys.find("mean_tpot_ms") == nullptr && keys.find("mean_itl_ms") != nullptr ? "mean_itl_ms" : "mean_tpot_ms"));
    point.ttftMs = toHundredths(needed("mean_ttft_ms"));

    readTails(keys, point);

    // By Little's law, the requests that were in flight on average.
    const double latency = (*point.ttftMs + (run.outputTokens - 1) * *point.tpotMs) / 1000;
    const double inFlight = point.rate / run.outputTokens * latency;
    const double most = std::min(completed, positiveIn(keys, "max_concurrency").value_or(completed));
    constexpr double nearlyFull = 0.8;
    run.random = positiveIn(keys, "request_rate") && inFlight < nearlyFull * most;
    run.concurrency = run.random ? std::max(1.0, toHundredths(inFlight)) : most;
    if (const std::optional<double> offered = positiveIn(keys, "request_rate");
        !error && run.random && point.rate / run.outputTokens < *offered / 2) {
        return fail("the server finished fewer than half of the requests a second that it was sent, so its queue grew "
                    "throughout. Run it at a lower rate");
    }
    return error ? fail(*error) : Result<BenchmarkResult>(result);
}

/// A checkpoint's name usually has its family and its billions of parameters.
bool namesAnotherModel(const std::string& name, const Workload& workload, const Catalog& catalog) {
    static const QRegularExpression billions(R"((?:^|[-_/ ])(\d+(?:\.\d+)?)b(?:$|[-_/ ]))",
                                             QRegularExpression::CaseInsensitiveOption);
    const Result<ModelShape> shape = shapeOf(workload, catalog);
    if (!shape) {
        return false;
    }
    const double named = billions.match(QString::fromStdString(name)).captured(1).toDouble() * 1e9;
    const auto near = [&](std::int64_t count) { return std::abs(std::log(named / static_cast<double>(count))) < 0.25; };
    if (named > 0) {
        return !near(parameterCount(*shape)) && !near(activeParameterCount(*shape));
    }
    const auto familyOf = [](const std::string& id) {
        return id.substr(0, id.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    };
    const auto isNamed = [&](const std::string& id) {
        return !familyOf(id).empty() && squashed(name).find(familyOf(id)) != std::string::npos;
    };
    return !workload.model.empty() && !isNamed(workload.model) && !isNamed(shape->architecture) &&
           std::ranges::any_of(catalog.models, [&](const auto& entry) {
               return !entry.first.starts_with("config-") && isNamed(entry.first);
           });
}

Result<void> checkIsOf(const BenchmarkResult& result, const Workload& workload, const Catalog& catalog) {
    const std::string name = inQuotes(workload.name);
    if (result.modelTag.empty() ? namesAnotherModel(result.modelName, workload, catalog)
                                : result.modelTag != modelTagOf(workload)) {
        return fail("it is a run of " + inQuotes(result.modelName.empty() ? result.modelTag : result.modelName) +
                    ", which is not the model of " + name);
    }
    if (result.speculative && *result.speculative != (textOf(workload, Input::Speculation) != "none")) {
        return fail(std::string("its server ran ") + (*result.speculative ? "with" : "without") +
                    " speculative decoding, unlike " + name + ". Change the workload first");
    }
    const Result<Needs> needs = needsOf(workload, catalog);
    if (result.weightBits && needs && needs->precision.find(std::to_string(*result.weightBits)) == std::string::npos) {
        return fail(
            fmt::format("its server had weights of {} bits, and {} has {}. Change the workload's precision first",
                        *result.weightBits, name, needs->precision));
    }
    return {};
}

Result<void> readResultsInto(std::vector<BenchmarkResult>& results, const QString& path) {
    constexpr std::int64_t mostBytes = 32 << 20;
    const Result<std::string> text = readTextFile(path, mostBytes);
    if (!text) {
        return fail(text.error());
    }
    // Both programs append each further run as a line of its own.
    const std::vector<std::string> lines = split(*text, '\n');
    const bool lined = std::ranges::count_if(lines, [](const std::string& line) {
                           return line.starts_with("{\"") && line.ends_with('}');
                       }) > 1;
    const std::vector<std::string> runs = lined ? lines : std::vector{*text};
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (lined && runs[index].empty()) {
            continue;
        }
        const std::string place = path.toStdString() + (lined ? ", line " + std::to_string(index + 1) : "");
        Result<BenchmarkResult> result = parsePythonJson(runs[index]).and_then(resultOf);
        if (!result) {
            return fail(result.error().at(place));
        }
        result->place = place;
        results.push_back(std::move(*result));
    }
    return {};
}

} // namespace

bool isBenchmarkResult(const QString& path) {
    // SGLang writes all of the server's settings first.
    constexpr int enough = 1 << 18;
    QFile file(path);
    const QByteArray start = path.contains(".json", Qt::CaseInsensitive) && file.open(QIODevice::ReadOnly)
                                 ? file.read(enough)
                                 : QByteArray();
    return start.contains("\"completed\"") && start.contains("\"request_throughput\"");
}

Result<std::vector<BenchmarkResult>> readBenchmarkResults(const QStringList& paths) {
    std::vector<BenchmarkResult> results;
    for (const QString& path : paths) {
        if (const Result<void> read = readResultsInto(results, path); !read) {
            return fail(read.error());
        }
    }
    return results;
}

Result<Workload> withResults(Workload workload, const std::vector<BenchmarkResult>& results,
                             const BenchmarkedOn& otherwise, const Catalog& catalog) {
    for (const BenchmarkResult& result : results) {
        OwnBenchmark point = result.point;
        point.system = point.system.empty() ? otherwise.system : point.system;
        if (point.gpus == 0) {
            point.gpus = point.run->tp = otherwise.gpus;
        }
        if (const Result<void> same = checkIsOf(result, workload, catalog); !same) {
            return fail(same.error().at(result.place));
        }
        if (!result.engine.empty() && result.engine != textOf(workload, Input::Engine)) {
            workload = *withAnswer(workload, "engine", result.engine);
        }
        if (point.gpus == 0 || point.system.empty()) {
            return fail(result.place + ": it does not say " +
                        (point.gpus == 0 ? "how many GPUs served it" : "what system served it") + ", so state that");
        }
        if (const auto system = catalog.findEquipment(point.system);
            !system && !catalog.findAccelerator(point.system)) {
            return fail(system.error().at(result.place));
        }
        Result<Workload> added = withPoint(std::move(workload), point);
        if (!added) {
            return fail(added.error().at(result.place));
        }
        workload = std::move(*added);
    }
    return workload;
}

std::string describeResults(const std::vector<BenchmarkResult>& results, const BenchmarkedOn& otherwise,
                            const Workload& before, const Workload& after, const Catalog& catalog) {
    const BenchmarkResult& first = results.front();
    std::string text =
        fmt::format("{}{} now in {}.", formatCount(static_cast<double>(results.size()), "run"),
                    (first.modelTag.empty() && !first.modelName.empty() ? " of " + first.modelName : "") +
                        (results.size() == 1 ? " is" : " are"),
                    inQuotes(after.name));
    if (const std::string_view engine = textOf(after, Input::Engine); engine != textOf(before, Input::Engine)) {
        text += " Its engine is now " + std::string(labelOf(*fromKey<Engine>(engine))) + ".";
    }
    if (const auto system = catalog.findEquipment(first.point.system.empty() ? otherwise.system : first.point.system)) {
        const Result<Sizing> was = sizeWorkload(before, **system, catalog);
        const Result<Sizing> is = sizeWorkload(after, **system, catalog);
        text += is ? fmt::format(" It takes {} × {}{}.", formatNumber(is->servers), (*system)->info.name(),
                                 was ? ", where it took " + formatNumber(was->servers) : "")
                   : fmt::format(" {} cannot serve it: {}.", (*system)->info.name(), is.error().message);
    }
    return text;
}

} // namespace rackwright
