#include "core/export/output/estimate_queries.h"

#include "core/base/format.h"
#include "core/export/output/query_fields.h"
#include "core/sizing/calibration.h"
#include "core/sizing/serving_targets.h"
#include "core/store/models/config_reader.h"
#include "core/store/models/model_config.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace rackwright {
namespace {

using Reply = nlohmann::ordered_json;

/// Six significant digits, which is far more than an estimate knows.
double rounded(double value) {
    const std::string text = fmt::format("{:.6g}", value);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

void addMetric(Reply& answer, const char* key, double value, double low, double high) {
    answer[key] = rounded(value);
    answer["range"][key] = {rounded(low), rounded(high)};
}

void addMetric(Reply& answer, const char* key, const Ranged<double>& figure) {
    addMetric(answer, key, figure.value, figure.low, figure.high);
}

void addMetric(Reply& answer, const char* key, const Ranged<Duration>& time) {
    addMetric(answer, key, inMilliseconds(time.value), inMilliseconds(time.low), inMilliseconds(time.high));
}

template <class Estimate>
Reply commonPart(const Estimate& estimate, const ModelShape& shape, double contextTokens) {
    const MemoryUse& memory = estimate.memory;
    const auto gib = [](Bytes size) { return rounded(inGibibytes(size)); };
    std::vector<std::string> warnings = shape.warnings;
    if (isOneOf(estimate.evidence, {Evidence::Related, Evidence::None})) {
        warnings.push_back(std::string(labelOf(estimate.evidence)) + ".");
    }
    if (shape.maxContext && contextTokens > static_cast<double>(*shape.maxContext)) {
        warnings.push_back("The context is longer than the " +
                           formatCount(static_cast<double>(*shape.maxContext), "token") +
                           " that the model was built for.");
    }
    return {{"fits", estimate.fits},
            {"memory_gib", gib(memory.total())},
            {"memory_parts_gib",
             {{"weights", gib(memory.weights)},
              {"kv_cache", gib(memory.kvCache)},
              {"activations", gib(memory.activations)},
              {"gradients", gib(memory.gradients)},
              {"optimizer", gib(memory.optimizer)},
              {"runtime", gib(memory.runtime)}}},
            {"bottleneck", keyOf(estimate.bottleneck)},
            {"watts_per_gpu", estimate.powerPerGpu ? Reply(rounded(inWatts(*estimate.powerPerGpu))) : Reply()},
            {"evidence", keyOf(estimate.evidence)},
            {"warnings", warnings}};
}

void addTargets(Reply& answer, const ServingQuestion& question, const InferenceEstimate& estimate,
                const ModelShape& shape, const Hardware& hardware) {
    const auto time = [](std::optional<double> value) {
        return value ? std::optional(milliseconds(*value)) : std::nullopt;
    };
    ServingTargets targets{time(question.targetTpotMs), time(question.targetTtftMs)};
    targets.confidence = question.confidence.value_or(usualConfidence);
    if (question.percentile) {
        targets.tokenTail = tokenTail(*question.percentile);
        targets.firstTokenTail = firstTokenTail(*question.percentile);
        answer["percentile"] = {{"tpot_ms", rounded(inMilliseconds(targets.tokenTime(estimate, Outlook::Likely)))},
                                {"ttft_ms", rounded(inMilliseconds(targets.wait(estimate, Outlook::Likely)))}};
    }
    if (targets.perToken || targets.firstToken) {
        answer["sized_requests"] =
            obstacleToStarting(shape, question.query)
                ? 0
                : mostWithin(targets, shape, hardware, question.query, Outlook::Sized, builtInCalibration());
        answer["margin"] = rounded(targets.slowness(estimate.tokenSpread, Outlook::Sized));
    }
}

Reply answerTo(const ServingQuestion& question, const ModelShape& shape, const Hardware& hardware) {
    InferenceQuery query = question.query;
    if (question.requestsPerSecond) {
        query.concurrency = concurrencyAt(shape, hardware, query, *question.requestsPerSecond, builtInCalibration());
    }
    const InferenceEstimate estimate = estimateInference(shape, hardware, query);
    Reply answer = commonPart(estimate, shape, query.inputTokens + query.outputTokens);
    if (const std::optional<std::string> obstacle = obstacleToStarting(shape, query)) {
        answer["fits"] = false;
        answer["warnings"].push_back(*obstacle + ".");
    }
    if (question.requestsPerSecond && !query.concurrency) {
        answer["fits"] = false;
        answer["warnings"].push_back("It cannot keep up with so many requests a second, so the queue grows without "
                                     "end. The speeds are those flat out.");
    }
    addMetric(answer, "output_tokens_per_s", estimate.outputTokensPerSecond);
    addMetric(answer, "ttft_ms", estimate.timeToFirstToken);
    addMetric(answer, "tpot_ms", estimate.timePerOutputToken);
    answer["most_requests"] = estimate.mostRequests;
    if (question.requestsPerSecond && query.concurrency) {
        answer["output_tokens_per_s"] = rounded(*question.requestsPerSecond * query.outputTokens);
    }
    addTargets(answer, question, estimate, shape, hardware);
    answer["host_memory_gib"] = rounded(inGibibytes(estimate.hostMemory));
    answer["used"] = {{"tp", query.tp},
                      {"pp", query.pp},
                      {"ep", query.ep},
                      {"weights", keyOf(query.weights)},
                      {"kv", keyOf(kvPrecisionOf(hardware, query))},
                      {"engine", keyOf(query.engine)},
                      {"tuning", keyOf(query.tuning)},
                      {"arrivals", keyOf(query.arrivals)},
                      {"memory_share", memoryShareOf(query)},
                      {"speculative_tokens", query.speculativeTokens},
                      {"prefill_gpus", query.prefill.gpus},
                      {"input_tokens", query.inputTokens},
                      {"output_tokens", query.outputTokens},
                      {"concurrency", rounded(query.concurrency.value_or(estimate.runningRequests))}};
    return answer;
}

Reply answerTo(const TrainingQuery& query, const ModelShape& shape, const Hardware& hardware) {
    const TrainingEstimate estimate = estimateTraining(shape, hardware, query);
    Reply answer = commonPart(estimate, shape, query.sequenceTokens);
    addMetric(answer, "tokens_per_s_per_gpu", estimate.tokensPerSecondPerGpu);
    addMetric(answer, "sustained_tokens_per_s", estimate.sustainedTokensPerSecond);
    answer["goodput"] = rounded(estimate.reliability.goodput);
    answer["flops_utilisation"] = rounded(estimate.flopsUtilisation);
    answer["used"] = {{"tp", query.tp},
                      {"pp", query.pp},
                      {"cp", query.cp},
                      {"ep", query.ep},
                      {"vp", query.vp},
                      {"method", keyOf(query.method)},
                      {"sharding", keyOf(query.sharding)},
                      {"recompute", keyOf(query.recompute)},
                      {"precision", keyOf(query.precision)},
                      {"framework", keyOf(query.framework)},
                      {"sequence_tokens", query.sequenceTokens},
                      {"global_batch", globalBatchOf(query)},
                      {"micro_batch", query.microBatch}};
    return answer;
}

Result<Reply> answerTo(const nlohmann::json& json, const Catalog& catalog,
                       std::map<std::string, Shared<Model>>& models) {
    const Result<QuerySubject> subject = subjectOf(json);
    if (!subject) {
        return fail(subject.error());
    }
    if (!models.contains(subject->model)) {
        const Result<Shared<Model>> model = resolveModel(subject->model, catalog, {});
        if (!model) {
            return fail(model.error().at("model"));
        }
        models.emplace(subject->model, *model);
    }
    const ModelShape& shape = models.at(subject->model)->shape;
    const Result<Hardware> hardware =
        catalog.findAccelerator(subject->accelerator).and_then([](const Shared<Accelerator>& found) {
            return hardwareOf(*found);
        });
    if (!hardware) {
        return fail(hardware.error().at("accelerator"));
    }
    const auto answer = [&](const auto& query) { return answerTo(query, shape, *hardware); };
    return subject->training ? trainingQueryOf(json, shape, *hardware).map(answer)
                             : servingQuestionOf(json, shape, *hardware).map(answer);
}

} // namespace

std::string EstimateQueries::answer(std::string_view jsonLine) {
    const Result<Reply> result =
        parsePythonJson(jsonLine)
            .map_error([](const Error& error) {
                // A query is one line, so the parser's line number would mislead.
                const std::string_view place = "line 1: ";
                return Error{error.message.substr(error.message.starts_with(place) ? place.size() : 0)};
            })
            .and_then([&](const nlohmann::json& json) { return answerTo(json, catalog_, models_); });

    const Reply answer = result ? *result : Reply{{"error", result.error().message}};
    return answer.dump(-1, ' ', false, Reply::error_handler_t::replace);
}

} // namespace rackwright
