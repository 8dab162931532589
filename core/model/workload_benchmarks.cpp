#include "core/model/workload_benchmarks.h"

#include "core/model/base/format.h"
#include "core/model/workload_inputs.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace rackwright {
namespace {

constexpr std::string_view benchmarksPrefix = "benchmarks.";
constexpr int mostBenchmarks = 99;

std::vector<std::string_view> benchmarkFields(WorkloadKind kind) {
    std::vector<std::string_view> fields{"system", "gpus", rateKey(kind), "measured_with"};
    if (isInteractive(kind)) {
        fields.insert(fields.end(), {"tpot_ms", "ttft_ms"});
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
std::string conditionsOf(const Workload& workload) {
    constexpr std::array lengths{Input::InputTokens,    Input::OutputTokens, Input::Turns, Input::SharedPrefixTokens,
                                 Input::SequenceTokens, Input::Resolution,   Input::Steps};
    std::string conditions = workload.model.empty() ? std::string(keyOf(workload.kind)) : workload.model;
    for (const InputSpec* spec : inputsOf(workload.kind)) {
        const bool matters = spec->group == InputGroup::Model || std::ranges::count(lengths, spec->input) > 0;
        if (const std::string_view text = textOf(workload, spec->input); matters && text != spec->assumed) {
            conditions.append(", ").append(spec->key).append(" ").append(text);
        }
    }
    return conditions;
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
    if (field == "gpus") {
        return parseNumber(text, {.least = 1, .most = 1e6, .whole = true}).map(formatExact);
    }
    return parseNumber(text, {.least = 1e-4, .most = 1e12, .unit = field.ends_with("_ms") ? "ms" : ""})
        .map(formatExact);
}

Result<void> checkBenchmarks(const Workload& workload) {
    for (const int number : benchmarkNumbers(workload)) {
        for (const std::string_view field :
             {std::string_view("system"), std::string_view("gpus"), rateKey(workload.kind)}) {
            if (!workload.inputs.contains(benchmarkKey(number, field))) {
                return fail("benchmark " + std::to_string(number) + " lacks " + inQuotes(field));
            }
        }
    }
    return {};
}

std::string_view rateKey(WorkloadKind kind) {
    if (kind == WorkloadKind::Custom) {
        return {};
    }
    return usesLanguageModel(kind) ? "tokens_per_s" : "images_per_s";
}

std::vector<OwnBenchmark> benchmarksOf(const Workload& workload) {
    std::vector<OwnBenchmark> benchmarks;
    for (const int number : benchmarkNumbers(workload)) {
        const auto field = [&](std::string_view name) { return statedNumber(workload, benchmarkKey(number, name)); };
        const auto system = workload.inputs.find(benchmarkKey(number, "system"));
        const std::optional<double> gpus = field("gpus");
        const std::optional<double> rate = field(rateKey(workload.kind));
        const auto conditions = workload.inputs.find(benchmarkKey(number, "measured_with"));
        const bool current = conditions == workload.inputs.end() || conditions->second == conditionsOf(workload);
        if (system != workload.inputs.end() && gpus && rate) {
            benchmarks.push_back(
                {number, system->second, static_cast<int>(*gpus), *rate, field("tpot_ms"), field("ttft_ms"), current});
        }
    }
    return benchmarks;
}

Workload withoutBenchmark(Workload workload, std::string_view system) {
    for (const OwnBenchmark& benchmark : benchmarksOf(workload)) {
        if (benchmark.system == system) {
            workload =
                withoutInput(std::move(workload), std::string(benchmarksPrefix) + std::to_string(benchmark.number));
        }
    }
    return workload;
}

Result<Workload> withBenchmark(Workload workload, std::string_view system,
                               const std::vector<std::pair<std::string, std::string>>& fields) {
    workload = withoutBenchmark(std::move(workload), system);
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

Workload withBenchmarksPinned(Workload changed, const Workload& before) {
    if (const std::string conditions = conditionsOf(before); conditions != conditionsOf(changed)) {
        for (const int number : benchmarkNumbers(changed)) {
            changed.inputs.try_emplace(benchmarkKey(number, "measured_with"), conditions);
        }
    }
    return changed;
}

} // namespace rackwright
