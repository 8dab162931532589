#include "core/workload/workload_benchmarks.h"

#include "core/base/format.h"
#include "core/workload/workload_inputs.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace rackwright {
namespace {

constexpr std::string_view benchmarksPrefix = "benchmarks.";
constexpr int mostBenchmarks = 99;
constexpr std::array<std::string_view, 6> layoutFields{"tp", "pp", "ep", "prefill_gpus", "prefill_tp", "prefill_ep"};

std::vector<std::string_view> benchmarkFields(WorkloadKind kind) {
    std::vector<std::string_view> fields{"system", "gpus", traitsOf(kind).output.rateKey, "measured_with"};
    if (fieldOf(kind, Input::Tuning) != nullptr) {
        fields.insert(fields.end(), {"tpot_ms", "ttft_ms", "concurrency", "input_tokens", "output_tokens", "arrivals",
                                     "percentile", "percentile_tpot_ms", "percentile_ttft_ms"});
        fields.insert(fields.end(), layoutFields.begin(), layoutFields.end());
    }
    return fields;
}

std::string benchmarkKey(int number, std::string_view field) {
    return std::string(benchmarksPrefix) + std::to_string(number) + "." + std::string(field);
}

/// The number and the field of "benchmarks.2.gpus". The number is 0 when the key is not of that form.
std::pair<int, std::string_view> splitBenchmarkKey(std::string_view key) {
    if (!key.starts_with(benchmarksPrefix)) {
        return {};
    }
    key.remove_prefix(benchmarksPrefix.size());
    int number = 0;
    const char* const last = key.data() + key.size();
    const char* const end = std::from_chars(key.data(), last, number).ptr;
    if (number < 1 || number > mostBenchmarks || key.starts_with('0') || end == last || *end != '.') {
        return {};
    }
    return {number, std::string_view(end + 1, last)};
}

std::set<int> benchmarkNumbers(const Workload& workload) {
    std::set<int> numbers;
    for (const auto& [key, text] : workload.inputs) {
        numbers.insert(splitBenchmarkKey(key).first);
    }
    numbers.erase(0);
    return numbers;
}

/// The model and every setting that changes a GPU's speed, leaving out defaults: "qwen3-32b, input_tokens 2048".
/// A point has lengths of its own, so it holds whatever the workload's are.
std::string conditionsOf(const Workload& workload, bool point) {
    constexpr std::array lengths{Input::InputTokens,    Input::OutputTokens, Input::Turns, Input::SharedPrefixTokens,
                                 Input::SequenceTokens, Input::Resolution,   Input::Steps};
    std::string conditions = workload.model.empty() ? std::string(keyOf(workload.kind)) : workload.model;
    for (const WorkloadField& field : inputsOf(workload.kind)) {
        const bool matters = field.group == InputGroup::Model || field.group == InputGroup::Serving ||
                             (!point && std::ranges::count(lengths, field.input) > 0);
        if (const std::string_view text = textOf(workload, field.input); matters && text != field.assumed) {
            conditions.append(", ").append(field.key).append(" ").append(text);
        }
    }
    return conditions;
}

bool isPoint(const Workload& workload, int number) {
    return workload.inputs.contains(benchmarkKey(number, "concurrency"));
}

BenchmarkRun runOf(const Workload& workload, int number) {
    const auto field = [&](std::string_view name, double usual) {
        return statedNumber(workload, benchmarkKey(number, name)).value_or(usual);
    };
    const auto whole = [&](std::string_view name, int usual) { return static_cast<int>(field(name, usual)); };
    const auto arrivals = workload.inputs.find(benchmarkKey(number, "arrivals"));
    const int prefill = whole("prefill_gpus", 0);
    return {field("concurrency", 1),
            field("input_tokens", 1),
            field("output_tokens", 1),
            arrivals != workload.inputs.end() && arrivals->second == "random",
            whole("tp", std::max(1, (whole("gpus", 1) - prefill) / whole("pp", 1))),
            whole("pp", 1),
            whole("ep", 1),
            prefill,
            whole("prefill_tp", std::max(1, prefill)),
            whole("prefill_ep", 1)};
}

Workload withoutNumber(Workload workload, int number) {
    return withoutInput(std::move(workload), std::string(benchmarksPrefix) + std::to_string(number));
}

Result<Workload> withEntry(Workload workload, std::string_view system,
                           const std::vector<std::pair<std::string, std::string>>& fields) {
    const std::set<int> taken = benchmarkNumbers(workload);
    int number = 1;
    while (taken.contains(number)) {
        ++number;
    }
    Result<Workload> result = withInput(std::move(workload), benchmarkKey(number, "system"), system);
    for (const auto& [field, text] : fields) {
        const bool optional = field.ends_with("_ms");
        if (result && !(optional && trimmed(text).empty())) {
            result =
                withInput(std::move(*result), benchmarkKey(number, field), text).map_error([&](const Error& error) {
                    return error.at(field);
                });
        }
    }
    return result;
}

} // namespace

Result<std::string> checkedBenchmarkField(WorkloadKind kind, std::string_view key, std::string_view text) {
    const auto [number, field] = splitBenchmarkKey(key);
    const std::vector<std::string_view> fields = benchmarkFields(kind);
    if (number == 0) {
        return fail("benchmarks are a list of up to 99 entries, each with " + listed({fields.begin(), fields.end()}));
    }
    if (std::ranges::find(fields, field) == fields.end()) {
        return fail(unknownChoice(field, fields));
    }
    if (field == "system") {
        return trimmed(text).empty() ? Result<std::string>(fail("name a system or an accelerator by its catalog id"))
                                     : normalisedKey(text, '-');
    }
    if (field == "measured_with") {
        return std::string(trimmed(text));
    }
    if (field == "percentile") {
        return parseNumber(text, {.least = 75, .most = 99.9}).map(formatExact);
    }
    if (field == "arrivals") {
        const std::string key = normalisedKey(text, '-');
        return key == "random" || key == "benchmark" ? Result<std::string>(key)
                                                     : fail(unknownChoice(text, {"benchmark", "random"}));
    }
    if (field == "concurrency" || field.ends_with("put_tokens")) {
        return parseNumber(text, {.least = 1, .most = 1e8}).map(formatExact);
    }
    if (field == "gpus" || std::ranges::count(layoutFields, field) > 0) {
        return parseNumber(text, {.least = 1, .most = 1e6, .whole = true}).map(formatExact);
    }
    return parseNumber(text, {.least = 1e-4, .most = 1e12, .unit = field.ends_with("_ms") ? "ms" : ""})
        .map(formatExact);
}

Result<void> checkBenchmarks(const Workload& workload) {
    for (const int number : benchmarkNumbers(workload)) {
        std::vector<std::string_view> needed{"system", "gpus", traitsOf(workload.kind).output.rateKey};
        if (isPoint(workload, number)) {
            needed.insert(needed.end(), {"input_tokens", "output_tokens"});
        }
        for (const std::string_view field : needed) {
            if (!workload.inputs.contains(benchmarkKey(number, field))) {
                return fail("benchmark " + std::to_string(number) + " lacks " + inQuotes(field));
            }
        }
    }
    return {};
}

std::vector<OwnBenchmark> benchmarksOf(const Workload& workload) {
    std::vector<OwnBenchmark> benchmarks;
    for (const int number : benchmarkNumbers(workload)) {
        const auto field = [&](std::string_view name) { return statedNumber(workload, benchmarkKey(number, name)); };
        const auto system = workload.inputs.find(benchmarkKey(number, "system"));
        const std::optional<double> gpus = field("gpus");
        const std::optional<double> rate = field(traitsOf(workload.kind).output.rateKey);
        const auto conditions = workload.inputs.find(benchmarkKey(number, "measured_with"));
        const bool current = conditions == workload.inputs.end() ||
                             conditions->second == conditionsOf(workload, isPoint(workload, number));
        if (system != workload.inputs.end() && gpus && rate) {
            benchmarks.push_back(
                {number, system->second, static_cast<int>(*gpus), *rate, field("tpot_ms"), field("ttft_ms"),
                 isPoint(workload, number) ? std::optional(runOf(workload, number)) : std::nullopt, field("percentile"),
                 field("percentile_tpot_ms"), field("percentile_ttft_ms"), current});
        }
    }
    return benchmarks;
}

Workload withoutBenchmark(Workload workload, std::string_view system) {
    for (const OwnBenchmark& benchmark : benchmarksOf(workload)) {
        if (benchmark.system == system) {
            workload = withoutNumber(std::move(workload), benchmark.number);
        }
    }
    return workload;
}

Result<Workload> withBenchmark(Workload workload, std::string_view system,
                               const std::vector<std::pair<std::string, std::string>>& fields) {
    return withEntry(withoutBenchmark(std::move(workload), system), system, fields);
}

Result<Workload> withPoint(Workload workload, const OwnBenchmark& point) {
    const BenchmarkRun& run = *point.run;
    for (const OwnBenchmark& other : benchmarksOf(workload)) {
        if (other.system == point.system && other.current && other.run == run && other.gpus == point.gpus) {
            workload = withoutNumber(std::move(workload), other.number);
        }
    }
    std::vector<std::pair<std::string, std::string>> fields{{"arrivals", run.random ? "random" : "benchmark"}};
    const auto ofPrefill = [&](int value) { return run.prefillGpus > 0 ? std::optional<double>(value) : std::nullopt; };
    for (const auto& [field, value] : std::initializer_list<std::pair<const char*, std::optional<double>>>{
             {"gpus", point.gpus},
             {"tokens_per_s", point.rate},
             {"tpot_ms", point.tpotMs},
             {"ttft_ms", point.ttftMs},
             {"percentile", point.percentile},
             {"percentile_tpot_ms", point.tpotAtPercentileMs},
             {"percentile_ttft_ms", point.ttftAtPercentileMs},
             {"concurrency", run.concurrency},
             {"input_tokens", run.inputTokens},
             {"output_tokens", run.outputTokens},
             {"tp", run.tp},
             {"pp", run.pp},
             {"ep", run.ep},
             {"prefill_gpus", ofPrefill(run.prefillGpus)},
             {"prefill_tp", ofPrefill(run.prefillTp)},
             {"prefill_ep", ofPrefill(run.prefillEp)}}) {
        if (value) {
            fields.emplace_back(field, formatExact(*value));
        }
    }
    return withEntry(std::move(workload), point.system, fields);
}

Workload withBenchmarksPinned(Workload changed, const Workload& before) {
    for (const int number : benchmarkNumbers(changed)) {
        const bool point = isPoint(changed, number);
        if (const std::string conditions = conditionsOf(before, point); conditions != conditionsOf(changed, point)) {
            changed.inputs.try_emplace(benchmarkKey(number, "measured_with"), conditions);
        }
    }
    return changed;
}

} // namespace rackwright
