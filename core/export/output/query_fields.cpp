#include "core/export/output/query_fields.h"

#include "core/base/parse.h"
#include "core/sizing/own_curve.h"
#include "core/store/models/config_keys.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr int mostWhole = 1'000'000'000;

/// The key that a common other name stands for.
std::string keyFor(std::string_view text) {
    std::string key = normalisedKey(text, '-');
    for (const auto& [other, usual] : {std::pair{"fp4", "nvfp4"}, {"zero3", "fsdp"}, {"trtllm", "tensorrt-llm"}}) {
        if (key == other) {
            return usual;
        }
    }
    return key;
}

/// Sets members from the fields that are stated, and notices any field that nothing asked for.
class Fields {
public:
    explicit Fields(const nlohmann::json& json) : json_(json), keys_(json, "", error_) {}

    /// Each overload says whether the field was stated.
    bool read(const char* name, int& member) {
        member = static_cast<int>(keys_.whole({name}, mostWhole, 0).value_or(member));
        return stated(name);
    }

    bool read(const char* name, double& member) {
        const nlohmann::json* value = keys_.find(name);
        if (value != nullptr && value->is_number()) {
            member = value->get<double>();
        } else if (value != nullptr) {
            keys_.expected(name, "a number");
        }
        return stated(name);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    bool read(const char* name, Enum& member) {
        if (const std::optional<std::string> text = keys_.text(name)) {
            const std::optional<Enum> value = fromKey<Enum>(keyFor(*text));
            if (!value) {
                const std::vector<std::string_view> choices = allKeys<Enum>();
                keys_.refuse(name, inQuotes(*text) + " is not one of " + listed({choices.begin(), choices.end()}));
            }
            member = value.value_or(member);
        }
        return stated(name);
    }

    template <class Value>
    bool read(const char* name, std::optional<Value>& member) {
        return stated(name) && read(name, member.emplace());
    }

    void read(const char* name, std::optional<double>& member, const NumberRule& rule) {
        if (read(name, member)) {
            if (const auto sound = checkNumber(*member, rule); !sound) {
                keys_.refuse(name, sound.error().message);
            }
        }
    }

    const nlohmann::json* list(const char* name) { return stated(name) ? keys_.list(name) : nullptr; }

    void require(const char* name, int& member) {
        if (!read(name, member)) {
            keys_.refuse(name, "missing");
        }
    }

    /// Whether the field holds that word.
    bool says(const char* name, const char* word) { return stated(name) && *keys_.find(name) == word; }

    Result<void> finish() {
        for (const auto& field : json_.items()) {
            if (std::ranges::count(known_, field.key()) == 0) {
                return fail("unknown field " + inQuotes(field.key()) + suggestion(field.key(), known_));
            }
        }
        return error_ ? fail(*error_) : Result<void>();
    }

private:
    bool stated(const char* name) {
        known_.emplace_back(name);
        return keys_.find(name) != nullptr;
    }

    const nlohmann::json& json_;
    std::optional<Error> error_;
    ConfigKeys keys_;
    std::vector<std::string_view> known_{"task", "model", "accelerator"};
};

constexpr NumberRule measuredFigure{.least = 1e-4, .most = 1e12};

Result<std::vector<MeasuredPoint>> pointsIn(const nlohmann::json* list) {
    std::vector<MeasuredPoint> points;
    if (list != nullptr && list->size() > mostMeasuredPoints) {
        return fail("benchmarks: at most 99 points are taken");
    }
    for (const nlohmann::json& entry : list != nullptr ? *list : nlohmann::json::array()) {
        const std::string place = "benchmarks, point " + std::to_string(points.size() + 1);
        if (!entry.is_object()) {
            return fail(place + ": expected an object");
        }
        Fields fields(entry);
        MeasuredPoint& point = points.emplace_back();
        for (const auto& [name, member] : {std::pair("concurrency", &point.concurrency),
                                           {"input_tokens", &point.inputTokens},
                                           {"output_tokens", &point.outputTokens}}) {
            std::optional<double> value;
            fields.read(name, value, {.least = 1, .most = 1e8});
            if (!value) {
                return fail(place + ": " + name + ": missing");
            }
            *member = *value;
        }
        fields.read("tpot_ms", point.tpotMs, measuredFigure);
        fields.read("ttft_ms", point.ttftMs, measuredFigure);
        fields.read("output_tokens_per_s", point.tokensPerSecond, measuredFigure);
        fields.read("arrivals", point.arrivals);
        if (const Result<void> sound = fields.finish(); !sound) {
            return fail(sound.error().at(place));
        }
        if (!point.tpotMs && !point.ttftMs && !point.tokensPerSecond) {
            return fail(place + ": it has none of tpot_ms, ttft_ms and output_tokens_per_s");
        }
    }
    return points;
}

bool anyOf(std::initializer_list<bool> stated) {
    return std::ranges::count(stated, true) > 0;
}

} // namespace

Result<QuerySubject> subjectOf(const nlohmann::json& json) {
    if (!json.is_object()) {
        return fail("expected a JSON object");
    }
    std::optional<Error> error;
    const ConfigKeys keys(json, "", error);
    const auto required = [&](const char* name) {
        const std::optional<std::string> text = keys.text(name);
        if (!text) {
            keys.refuse(name, "missing");
        }
        return text.value_or("");
    };
    const std::string task = required("task");
    if (task != "inference" && task != "training") {
        keys.refuse("task", inQuotes(task) + " is neither inference nor training");
    }
    const QuerySubject subject{task == "training", required("model"), required("accelerator")};
    return error ? fail(*error) : Result<QuerySubject>(subject);
}

Result<ServingQuestion> servingQuestionOf(const nlohmann::json& json, const ModelShape& shape,
                                          const Hardware& hardware) {
    InferenceQuery query{.weights = shape.publishedPrecision};
    Fields fields(json);
    fields.require("gpus", query.gpus);
    const bool laidOut = anyOf({fields.read("tp", query.tp), fields.read("pp", query.pp), fields.read("ep", query.ep)});
    fields.read("weights", query.weights);
    fields.read("kv", query.kv);
    fields.read("engine", query.engine);
    fields.read("tuning", query.tuning);
    fields.read("arrivals", query.arrivals);
    fields.read("memory_share", query.memoryShare);
    fields.read("speculative_tokens", query.speculativeTokens);
    fields.read("acceptance", query.acceptance);
    fields.read("prefill_gpus", query.prefill.gpus);
    const bool prefillLaidOut =
        anyOf({fields.read("prefill_tp", query.prefill.tp), fields.read("prefill_ep", query.prefill.ep)});
    fields.read("input_tokens", query.inputTokens);
    fields.read("output_tokens", query.outputTokens);
    if (!fields.says("concurrency", "max")) {
        fields.read("concurrency", query.concurrency);
    }
    fields.read("shared_prefix_tokens", query.sharedPrefixTokens);
    fields.read("cached_tokens", query.cachedTokens);
    fields.read("offloaded_weights", query.offloadedWeights);
    fields.read("offloaded_kv", query.offloadedKv);
    fields.read("adapters", query.adapters);
    fields.read("adapter_rank", query.adapterRank);
    ServingQuestion question;
    fields.read("requests_per_s", question.requestsPerSecond, {.least = 1e-6, .most = 1e9});
    fields.read("percentile", question.percentile, {.least = 50, .most = 99.9});
    fields.read("target_tpot_ms", question.targetTpotMs, measuredFigure);
    fields.read("target_ttft_ms", question.targetTtftMs, measuredFigure);
    fields.read("confidence", question.confidence, {.least = 0.5, .most = 0.99});
    const Result<std::vector<MeasuredPoint>> points = pointsIn(fields.list("benchmarks"));
    if (const Result<void> sound = fields.finish().and_then([&] { return checkQuery(shape, query); });
        !sound || !points) {
        return fail(sound ? points.error() : sound.error());
    }
    if (question.requestsPerSecond && query.concurrency) {
        return fail("requests_per_s: state it or concurrency, and not both");
    }
    if (query.prefill.gpus > 0 && !prefillLaidOut) {
        InferenceQuery reading{.gpus = query.prefill.gpus,
                               .weights = query.weights,
                               .tuning = query.tuning,
                               .inputTokens = query.inputTokens,
                               .outputTokens = 1};
        reading = withBestLayout(shape, hardware, reading);
        query.prefill = {reading.gpus, reading.tp, reading.ep};
    }
    query.arrivals = question.requestsPerSecond ? Arrivals::Random : query.arrivals;
    question.query = laidOut ? query : withBestLayout(shape, hardware, query);
    if (!points->empty()) {
        question.query.own = std::make_shared<OwnCurve>(shape, hardware, question.query, *points);
    }
    return question;
}

Result<TrainingQuery> trainingQueryOf(const nlohmann::json& json, const ModelShape& shape, const Hardware& hardware) {
    TrainingQuery query;
    Fields fields(json);
    fields.require("gpus", query.gpus);
    FixedChoices fixed{.parallelism =
                           anyOf({fields.read("tp", query.tp), fields.read("pp", query.pp), fields.read("cp", query.cp),
                                  fields.read("ep", query.ep), fields.read("vp", query.vp)}),
                       .sharding = fields.read("sharding", query.sharding),
                       .recompute = fields.read("recompute", query.recompute),
                       .microBatch = fields.read("micro_batch", query.microBatch)};
    fixed.microBatch = fixed.microBatch || fixed.parallelism;
    fields.read("method", query.method);
    fields.read("precision", query.precision);
    fields.read("framework", query.framework);
    fields.read("sequence_tokens", query.sequenceTokens);
    fields.read("global_batch", query.globalBatch);
    fields.read("adapter_rank", query.adapterRank);
    if (double gigabytes = 0; fields.read("checkpoint_gb_per_s", gigabytes)) {
        query.checkpointBytesPerSecond = gigabytes * 1e9;
    }
    // Whether a batch is too small depends on the layout, so that check waits until one is chosen.
    TrainingQuery anyBatch = query;
    anyBatch.globalBatch.reset();
    return fields.finish()
        .and_then([&] { return checkQuery(shape, anyBatch); })
        .and_then([&] {
            query = withBestLayout(shape, hardware, query, fixed);
            return checkQuery(shape, query);
        })
        .map([&] { return query; });
}

} // namespace rackwright
