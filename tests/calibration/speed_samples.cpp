// The tables whose rows are `estimate` queries.
#include "core/export/output/query_fields.h"
#include "core/sizing/serving_targets.h"
#include "tests/calibration/tables.h"

#include <nlohmann/json.hpp>

namespace rackwright::fitting {
namespace {

QString independentOf(const QString& folder) {
    return folder + "/independent";
}

nlohmann::json valueOf(const std::string& text) {
    return text.find_first_not_of("0123456789.") == std::string::npos ? nlohmann::json(std::stod(text))
                                                                      : nlohmann::json(text);
}

nlohmann::json queryIn(const Row& row, std::initializer_list<const char*> columns) {
    nlohmann::json query = nlohmann::json::object();
    for (const char* column : columns) {
        if (row.contains(column) && !row.at(column).empty()) {
            query[column] = valueOf(row.at(column));
        }
    }
    return query;
}

/// Where a table does not say, its rows are record attempts.
nlohmann::json servingQueryIn(const Row& row) {
    nlohmann::json query = queryIn(row, {"gpus", "tp", "pp", "ep", "weights", "kv", "engine", "tuning", "input_tokens",
                                         "output_tokens", "concurrency"});
    query.emplace("tuning", "tuned");
    return query;
}

struct Deployment {
    Shared<Model> model;
    Hardware hardware;
    InferenceQuery query;

    InferenceEstimate with(const Calibration& calibration) const {
        return estimateInference(model->shape, hardware, query, calibration);
    }
};

Result<Deployment> deploymentIn(const QString& folder, const Row& row, const nlohmann::json& json) {
    const Shared<Model> model = modelNamed(folder, row.at("model"));
    const Hardware hardware = hardwareNamed(row.at("accelerator"));
    return servingQuestionOf(json, model->shape, hardware).map([&](const ServingQuestion& question) {
        return Deployment{model, hardware, question.query};
    });
}

Sample sampleOf(const Row& row, std::string metric, const nlohmann::json& json, const std::string& value) {
    return {row.at("source"), row.at("model"), row.at("accelerator"), std::move(metric), json.dump(), std::stod(value)};
}

Sample servingSample(const Row& row, const std::string& group, const std::string& metric, const nlohmann::json& json,
                     const std::string& value, const Deployment& deployment) {
    Sample sample = sampleOf(row, group + " " + metric, json, value);
    sample.estimate = [deployment, first = metric == "ttft_ms", each = metric == "tpot_ms"](const Calibration& with) {
        const InferenceEstimate estimate = deployment.with(with);
        if (first) {
            return inMilliseconds(estimate.timeToFirstToken.value);
        }
        return each ? inMilliseconds(estimate.timePerOutputToken.value) : estimate.outputTokensPerSecond.value;
    };
    sample.fits = mostRequests(deployment.model->shape, deployment.hardware, deployment.query) > 0;
    return sample;
}

void addServing(Samples& samples, const QString& folder) {
    for (const Row& row : readTable(folder, "inference.csv")) {
        const nlohmann::json json = servingQueryIn(row);
        const Deployment deployment = orThrow(deploymentIn(folder, row, json));
        const Hardware& hardware = deployment.hardware;
        Sample& sample = samples.emplace_back(
            servingSample(row, json.at("tuning"), row.at("metric"), json, row.at("value"), deployment));
        // Some second-hand rows give 16 or 64 GPUs, yet match runs on 4 or 8 to the digit: their count is in doubt.
        sample.trusted =
            !json.contains("tp") || deployment.query.gpus <= std::max(hardware.scaleUpDomain, hardware.perServer);
        // A layout that the row does not state is our own choice, and no evidence for itself.
        InferenceQuery stated = deployment.query;
        if (!json.contains("tp")) {
            stated.tp = stated.pp = stated.ep = 1;
        }
        sample.kind = sample.trusted ? servingKindOf(deployment.model->shape, hardware, stated) : "";
    }
}

Sample trainingSample(const QString& folder, const Row& row) {
    nlohmann::json json;
    for (const auto& [column, text] : row) {
        constexpr std::array notInputs{"source", "model", "accelerator", "metric", "value", "framework_version",
                                       "assumed"};
        if (!text.empty() && std::ranges::count(notInputs, column) == 0) {
            json[column] = valueOf(text);
        }
    }
    Sample sample = sampleOf(row, row.at("metric"), json, row.at("value"));
    const Shared<Model> model = modelNamed(folder, sample.model);
    const Hardware hardware = hardwareNamed(sample.accelerator);
    const TrainingQuery query = orThrow(trainingQueryOf(json, model->shape, hardware));
    sample.fits = estimateTraining(model->shape, hardware, query).fits;
    sample.estimate = [=](const Calibration& with) {
        return estimateTraining(model->shape, hardware, query, with).tokensPerSecondPerGpu.value;
    };
    return sample;
}

void addTails(Samples& samples, const Row& row) {
    for (const auto& [time, width] :
         {std::pair("ttft", &ArrivalConstants::firstTokenTail), {"tpot", &ArrivalConstants::tokenTail}}) {
        const std::string& mean = row.at(time + std::string("_mean_ms"));
        for (const int percentile : {90, 95, 99}) {
            const std::string& value = row.at(time + ("_p" + std::to_string(percentile)) + "_ms");
            if (!mean.empty() && !value.empty()) {
                Sample& sample =
                    samples.emplace_back(sampleOf(row, time + std::string(" percentiles"), percentile, value));
                sample.estimate = [of = std::stod(mean), far = normalQuantile(percentile / 100.0),
                                   member = width](const Calibration& with) {
                    return of * std::exp(with.arrivals.*member * (far - with.arrivals.*member / 2));
                };
            }
        }
    }
}

/// None for a run that does not say enough.
std::optional<nlohmann::json> methodQueryIn(const Row& row) {
    nlohmann::json json = servingQueryIn(row);
    if (row.at("load") == "open") {
        // Its queue grew for as long as it ran.
        if (row.at("mean_concurrency").empty() || std::stod(row.at("ttft_mean_ms")) > 10'000) {
            return std::nullopt;
        }
        json["concurrency"] = std::max(1.0, std::stod(row.at("mean_concurrency")));
        json["arrivals"] = "random";
    }
    if (!row.at("speculative").empty()) {
        // InferenceX does not say how many it drafts.
        json["speculative_tokens"] = valueOf(row.at("speculative_tokens").empty() ? "3" : row.at("speculative_tokens"));
    }
    json.update(queryIn(row, {"prefill_gpus", "prefill_tp", "prefill_ep"}));
    return json;
}

} // namespace

Samples speedSamples(const QString& folder) {
    Samples samples;
    addServing(samples, folder);
    addServing(samples, independentOf(folder));
    for (const Row& row : readTable(folder, "training.csv")) {
        samples.push_back(trainingSample(folder, row));
    }
    return weighted(std::move(samples));
}

Samples methodSamples(const QString& folder) {
    Samples samples;
    for (const Row& row : readTable(independentOf(folder), "runs.csv")) {
        const bool open = row.at("load") == "open";
        const std::optional<nlohmann::json> json =
            open || row.at("kind") != "plain" ? methodQueryIn(row) : std::nullopt;
        const Result<Deployment> deployment =
            json ? deploymentIn(independentOf(folder), row, *json) : fail("It is a plain run");
        // The table's layouts are not all ones that could have run.
        if (!deployment || obstacleToStarting(deployment->model->shape, deployment->query) ||
            mostRequests(deployment->model->shape, deployment->hardware, deployment->query) == 0 ||
            (deployment->query.prefill.gpus > 0 &&
             promptsPerSecond(deployment->model->shape, deployment->hardware, deployment->query) == 0)) {
            continue;
        }
        const std::string group = open ? "random" : row.at("prefill_gpus").empty() ? "speculative" : "separate";
        for (const auto& [metric, column] : {std::pair("output_tokens_per_s", "output_tokens_per_s"),
                                             {"tpot_ms", "tpot_mean_ms"},
                                             {"ttft_ms", "ttft_mean_ms"}}) {
            if (!row.at(column).empty()) {
                samples.push_back(servingSample(row, group, metric, *json, row.at(column), *deployment));
            }
        }
        if (open) {
            addTails(samples, row);
        }
    }
    return weighted(std::move(samples));
}

Samples capacitySamples(const QString& folder) {
    Samples samples;
    for (const Row& row : readTable(independentOf(folder), "capacity.csv")) {
        const nlohmann::json json = servingQueryIn(row);
        Sample& sample =
            samples.emplace_back(sampleOf(row, row.at("tuning") + " requests", json, row.at("held_requests")));
        sample.estimate = [deployment = orThrow(deploymentIn(independentOf(folder), row, json)),
                           target = milliseconds(std::stod(row.at("target_tpot_ms")))](const Calibration& with) {
            return std::max(0.01, mostWithin({target}, deployment.model->shape, deployment.hardware, deployment.query,
                                             Outlook::Sized, with));
        };
    }
    return weighted(std::move(samples));
}

Samples cacheSamples(const QString& folder) {
    Samples samples;
    for (const Row& row : readTable(independentOf(folder), "kv-capacity.csv")) {
        if (row.at("model").empty() || row.at("kv_gib").empty() || std::stod(row.at("kv_gib")) <= 0) {
            continue;
        }
        nlohmann::json json = queryIn(row, {"gpus", "tp", "pp", "ep", "weights", "kv"});
        json["memory_share"] =
            row.at("gpu_memory_utilization").empty() ? 0.9 : std::stod(row.at("gpu_memory_utilization"));
        const Deployment deployment = orThrow(deploymentIn(independentOf(folder), row, json));
        samples.emplace_back(sampleOf(row, "kv_gib", json, row.at("kv_gib"))).estimate =
            [deployment](const Calibration& with) {
                const MemoryUse memory = deployment.with(with).memory;
                return inGibibytes(deployment.hardware.memory - memory.total() + memory.kvCache);
            };
    }
    return weighted(std::move(samples));
}

} // namespace rackwright::fitting
