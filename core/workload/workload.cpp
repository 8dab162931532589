#include "core/workload/workload.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/catalog/catalog.h"
#include "core/workload/workload_benchmarks.h"
#include "core/workload/workload_inputs.h"

#include <algorithm>
#include <charconv>

namespace rackwright {
namespace {

constexpr NumberRule weightRule{.least = 0, .most = 100};

double readBack(std::string_view text) {
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

Result<std::string> checkedNumber(std::string_view text, const NumberRule& rule) {
    return parseNumber(text, rule).map(formatExact);
}

std::vector<std::string> wordsIn(std::string_view list) {
    std::vector<std::string> words = split(list, ',');
    std::erase(words, "");
    return words;
}

Result<std::string> checkedChoice(std::string_view text, const std::vector<Choice>& choices) {
    const std::string key = normalisedKey(text, '-');
    std::vector<std::string_view> keys;
    for (const Choice& choice : choices) {
        if (choice.key == key) {
            return key;
        }
        keys.push_back(choice.key);
    }
    return fail(unknownChoice(text, keys));
}

Result<std::string> checkedText(const InputSpec& spec, std::string_view text) {
    switch (spec.type) {
    case InputType::Number: return checkedNumber(text, spec.rule);
    case InputType::Choice: return checkedChoice(text, spec.choices);
    case InputType::Flag: return parseFlag(text).map([](bool flag) { return std::string(flag ? "yes" : "no"); });
    case InputType::Words: break;
    }
    const std::vector<std::string> words = wordsIn(text);
    return words.empty() ? Result<std::string>(fail("the list is empty")) : joined(words, ", ");
}

Result<std::string> checkedInput(WorkloadKind kind, std::string_view key, std::string_view text) {
    std::vector<std::string> known{"name", "kind", usesLanguageModel(kind) ? "model" : "name"};
    for (const InputSpec* spec : inputsOf(kind)) {
        if (spec->key == key) {
            return checkedText(*spec, text);
        }
        known.emplace_back(spec->key);
    }
    for (const Named<Criterion>& criterion : namesOf<Criterion>) {
        known.push_back(weightKey(criterion.value));
        if (known.back() == key) {
            return checkedNumber(text, weightRule);
        }
    }
    if (!rateKey(kind).empty()) {
        if (key == "benchmarks" || key.starts_with("benchmarks.")) {
            return checkedBenchmarkField(kind, key, text);
        }
        known.emplace_back("benchmarks.1.system");
    }
    return fail("a workload of kind " + inQuotes(keyOf(kind)) + " has no such key" +
                suggestion(key, {known.begin(), known.end()}));
}

/// The keys that each state the demand in their own way.
std::vector<std::string_view> demandKeys(WorkloadKind kind) {
    if (isInteractive(kind)) {
        return {"concurrency", "requests_per_s", "users"};
    }
    if (rateKey(kind) == "images_per_s") {
        return {"images_per_s", "images"};
    }
    return {kind == WorkloadKind::Custom ? "gpus" : "tokens"};
}

Result<void> checkDemand(const Workload& workload) {
    std::vector<std::string> all;
    std::vector<std::string> stated;
    for (const std::string_view key : demandKeys(workload.kind)) {
        all.push_back(inQuotes(key));
        if (workload.inputs.contains(key)) {
            stated.push_back(inQuotes(key));
        }
    }
    if (stated.size() > 1) {
        return fail(listed(stated) + " each state the demand; keep one");
    }
    // A ceiling alone asks only whether a training job fits in so many GPUs.
    const bool asksForFit =
        trains(workload.kind) && usesLanguageModel(workload.kind) && isStated(workload, Input::MostGpus);
    if (stated.empty() && !asksForFit) {
        return fail("the demand is missing; state " + joined(all, " or "));
    }
    const bool hasVolume = isStated(workload, Input::Tokens) || isStated(workload, Input::Images);
    if (hasVolume && !isStated(workload, Input::Days) && !asksForFit) {
        return fail("the deadline is missing; state 'days'");
    }
    return {};
}

std::string modelName(const Workload& workload, const Catalog& catalog) {
    if (const std::optional<double> parameters = numberOf(workload, Input::Parameters)) {
        return "A " + formatScaled(*parameters) + " model";
    }
    if (const InputSpec* spec = specOf(workload.kind, Input::ImageModel)) {
        return shownText(*spec, textOf(workload, Input::ImageModel));
    }
    const auto model = catalog.findModel(workload.model);
    return model ? (*model)->info.model : workload.model;
}

} // namespace

Result<Workload> withInput(Workload workload, std::string_view key, std::string_view text) {
    const Result<std::string> checked = checkedInput(workload.kind, key, text);
    if (!checked) {
        return fail(checked.error());
    }
    workload.inputs[std::string(key)] = *checked;
    return workload;
}

std::vector<std::pair<std::string, std::string>> statedInputs(const Workload& workload) {
    return {workload.inputs.begin(), workload.inputs.end()};
}

Result<void> checkComplete(const Workload& workload) {
    const bool named = !workload.model.empty();
    if (usesLanguageModel(workload.kind) && named == isStated(workload, Input::Parameters)) {
        return fail(named ? "'model' and 'parameters' each name the model; keep one"
                          : "the model is missing; state 'model' or 'parameters'");
    }
    if (const Result<void> demand = checkDemand(workload); !demand) {
        return demand;
    }
    if (const auto prefix = numberOf(workload, Input::SharedPrefixTokens);
        prefix && prefix >= numberOf(workload, Input::InputTokens)) {
        return fail("'shared_prefix_tokens' is part of the input, so it must be less than 'input_tokens'");
    }
    if (textOf(workload, Input::Tuning) == "typical" &&
        (textOf(workload, Input::Speculation) != "none" || flagOf(workload, Input::SeparatePrefill))) {
        return fail("'speculation' and 'separate_prefill' are only for a tuned deployment, as 'tuning' sets it");
    }
    return checkBenchmarks(workload);
}

std::string summaryOf(const Workload& workload, const Catalog& catalog) {
    std::vector<std::string> parts;
    if (std::string name = modelName(workload, catalog); !name.empty()) {
        parts.push_back(std::move(name));
    }
    const auto shown = [&](Input input) {
        const InputSpec& spec = *specOf(workload.kind, input);
        const bool decimal = spec.type == InputType::Number && !spec.rule.whole;
        return decimal ? formatUpTo(*numberOf(workload, input), 4) : shownText(spec, textOf(workload, input));
    };
    const auto add = [&](Input input, std::string_view one, std::string_view many = {}) {
        if (!textOf(workload, input).empty()) {
            const bool plural = !many.empty() && numberOf(workload, input) != 1;
            parts.push_back(shown(input) + std::string(plural ? many : one));
        }
    };
    add(Input::Method, "");
    add(Input::Concurrency, " request in flight", " requests in flight");
    add(Input::RequestsPerSecond, " request a second", " requests a second");
    add(Input::Users, " user", " users");
    add(Input::Tokens, " token", " tokens");
    add(Input::ImagesPerSecond, " image a second", " images a second");
    add(Input::Images, " image", " images");
    if (isStated(workload, Input::Days) && (isStated(workload, Input::Tokens) || isStated(workload, Input::Images))) {
        parts.back() += " in " + shownWithUnit(*specOf(workload.kind, Input::Days), textOf(workload, Input::Days));
    }
    if (numberOf(workload, Input::InputTokens)) {
        parts.push_back(shown(Input::InputTokens) + " in, " + shown(Input::OutputTokens) + " out");
    }
    add(Input::TpotMs, " ms per token");
    if (textOf(workload, Input::Percentile).starts_with('p')) {
        parts.back() += " at " + shown(Input::Percentile);
    }
    if (numberOf(workload, Input::Turns) > 1) {
        add(Input::Turns, " turns");
    }
    if (textOf(workload, Input::Tuning) == "tuned") {
        parts.emplace_back("a tuned deployment");
    }
    add(Input::Resolution, " px");
    add(Input::Gpus, " GPU", " GPUs");
    add(Input::MemoryGib, " GiB each");
    if (flagOf(workload, Input::Fp64)) {
        parts.emplace_back("FP64");
    }
    return joined(parts, " · ");
}

bool isStated(const Workload& workload, Input input) {
    const InputSpec* spec = specOf(workload.kind, input);
    return spec != nullptr && workload.inputs.contains(spec->key);
}

std::string_view textOf(const Workload& workload, Input input) {
    const InputSpec* spec = specOf(workload.kind, input);
    if (spec == nullptr) {
        return {};
    }
    const auto found = workload.inputs.find(spec->key);
    return found != workload.inputs.end() ? found->second : spec->assumed;
}

std::optional<double> numberOf(const Workload& workload, Input input) {
    const std::string_view text = textOf(workload, input);
    return text.empty() ? std::nullopt : std::optional(readBack(text));
}

bool flagOf(const Workload& workload, Input input) {
    return textOf(workload, input) == "yes";
}

std::vector<std::string> wordsOf(const Workload& workload, Input input) {
    return wordsIn(textOf(workload, input));
}

std::string shownText(const InputSpec& spec, std::string_view text) {
    if (const auto choice = std::ranges::find(spec.choices, text, &Choice::key); choice != spec.choices.end()) {
        return std::string(choice->label);
    }
    if (spec.type != InputType::Number || text.empty()) {
        return std::string(text);
    }
    const double value = readBack(text);
    std::vector<std::string> forms{formatUpTo(value, 6)};
    if (spec.rule.unit == "fraction") {
        forms.insert(forms.begin(), formatUpTo(value * 100, 4) + "%");
    } else if (value >= 1e6) {
        forms.insert(forms.begin(), formatScaled(value));
    }
    // The most readable form that loses nothing.
    const auto exact = std::ranges::find_if(forms, [&](const std::string& form) {
        const Result<double> read = parseNumber(form, spec.rule);
        return read && std::abs(*read - value) <= 1e-15 * value;
    });
    return exact != forms.end() ? *exact : std::string(text);
}

std::string shownWithUnit(const InputSpec& spec, std::string_view text) {
    std::string_view unit = spec.rule.unit;
    if (text.empty() || unit.empty() || unit == "fraction" || unit == "tokens") {
        return shownText(spec, text);
    }
    if (text == "1" && (unit == "days" || unit == "weeks" || unit == "years")) {
        unit.remove_suffix(1);
    }
    return shownText(spec, text) + " " + std::string(unit);
}

Workload withoutInput(Workload workload, std::string_view key) {
    const std::string parent = std::string(key) + ".";
    std::erase_if(workload.inputs,
                  [&](const auto& input) { return input.first == key || input.first.starts_with(parent); });
    return workload;
}

Result<Workload> withAnswer(const Workload& before, std::string_view key, std::string_view text) {
    if (trimmed(text).empty()) {
        return withBenchmarksPinned(withoutInput(before, key), before);
    }
    Workload workload = before;
    if (const auto rivals = demandKeys(workload.kind); std::ranges::find(rivals, key) != rivals.end()) {
        for (const std::string_view rival : rivals) {
            workload = withoutInput(std::move(workload), rival);
        }
    }
    if (key == "parameters") {
        workload.model.clear();
    }
    return withInput(std::move(workload), key, text).map([&](Workload changed) {
        return withBenchmarksPinned(std::move(changed), before);
    });
}

Workload withModel(const Workload& before, std::string modelId) {
    Workload workload = withoutInput(before, "parameters");
    workload.model = std::move(modelId);
    return withBenchmarksPinned(std::move(workload), before);
}

std::string weightKey(Criterion criterion) {
    return "weights." + std::string(keyOf(criterion));
}

std::optional<double> statedNumber(const Workload& workload, std::string_view key) {
    const auto found = workload.inputs.find(key);
    return found == workload.inputs.end() ? std::nullopt : std::optional(readBack(found->second));
}

std::optional<double> statedWeight(const Workload& workload, Criterion criterion) {
    return statedNumber(workload, weightKey(criterion));
}

} // namespace rackwright
