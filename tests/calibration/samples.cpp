#include "tests/calibration/samples.h"

#include "core/base/text.h"
#include "core/sizing/imaging.h"
#include "core/sizing/inference.h"
#include "core/sizing/training.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/models/model_config.h"
#include "tests/calibration/tables.h"

#include <map>
#include <stdexcept>

namespace rackwright::fitting {
namespace {

using Aliases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

bool has(const std::string& text, std::string_view word) {
    return lowered(text).find(word) != std::string::npos;
}

/// The id for the first word that the text has, or nothing.
std::string idOf(const std::string& text, Aliases aliases) {
    for (const auto& [word, id] : aliases) {
        if (has(text, word)) {
            return std::string(id);
        }
    }
    return {};
}

std::string acceleratorIn(const Row& row) {
    return idOf(row.at("accelerator"), {{"a100", "a100-80-sxm"},
                                        {"h100-96gb", "h100-nvl"},
                                        {"h100", "h100-sxm"},
                                        {"h200-nvl", "h200-nvl"},
                                        {"h200", "h200-sxm"},
                                        {"b200", "b200"},
                                        {"mi325x", "mi325x"},
                                        {"l40s", "l40s"},
                                        {"l4-", "l4"},
                                        {"rtx pro 6000", "rtx-pro-6000"},
                                        {"4090", "rtx-4090"}});
}

std::string languageModelIn(const Row& row) {
    return idOf(row.at("model"), {{"qwen3-32b", "qwen3-32b"},
                                  {"qwen3-235b", "qwen3-235b-a22b"},
                                  {"deepseek", "deepseek-r1"},
                                  {"3.1-405b", "llama-3.1-405b"},
                                  {"-70b", "llama-3.1-70b"},
                                  {"3.1-8b", "llama-3.1-8b"}});
}

Samples servingSamples(const QString& folder, bool power) {
    Samples samples;
    for (const Row& row : readTable(folder, "serving-power.csv")) {
        const std::string id = languageModelIn(row);
        if (id.empty()) {
            continue;
        }
        const int gpus = wholeIn(row, "num_gpus");
        // The table gives no prompt length; its prompts are chat messages and short questions.
        const InferenceQuery query{.gpus = gpus,
                                   .tp = gpus,
                                   .weights = has(row.at("weight_dtype"), "fp8") ? Precision::Fp8 : Precision::Bf16,
                                   .inputTokens = 512,
                                   .outputTokens = std::stod(row.at("mean_output_tokens")),
                                   .concurrency = std::stod(row.at("avg_batch"))};
        const auto estimate = [=, model = modelNamed(folder, id),
                               hardware = hardwareNamed(acceleratorIn(row))](const Calibration& with) {
            const InferenceEstimate result = estimateInference(model->shape, hardware, query, with);
            return power ? inWatts(result.powerPerGpu.value()) * gpus : result.outputTokensPerSecond.value;
        };
        const char* column = power ? "avg_power_w_total" : "output_tokens_per_s_total";
        samples.push_back({"ml-energy", id, acceleratorIn(row), power ? "serving_watts" : "chat_tokens_per_s",
                           row.at("num_gpus") + " GPUs, batch " + row.at("avg_batch"), std::stod(row.at(column)),
                           estimate});
    }
    return weighted(std::move(samples));
}

/// The number after `name` in a text such as "fsdp tp8 pp1 cp1".
int waysIn(const std::string& text, const std::string& name) {
    const std::size_t at = text.find(" " + name);
    return at == std::string::npos ? 1 : std::stoi(text.substr(at + 1 + name.size()));
}

TrainingQuery trainingQueryIn(const Row& row) {
    const std::string& layout = row.at("parallelism");
    TrainingQuery query{.gpus = wholeIn(row, "num_gpus"),
                        .tp = waysIn(layout, "tp"),
                        .pp = waysIn(layout, "pp"),
                        .cp = waysIn(layout, "cp"),
                        .method = fromKey<TrainingMethod>(row.at("task")).value_or(TrainingMethod::Full),
                        .sharding = Sharding::Fsdp,
                        .recompute = fromKey<Recompute>(row.at("recompute")).value_or(Recompute::Full),
                        .precision = fromKey<Precision>(row.at("dtype")).value_or(Precision::Bf16),
                        .framework = Framework::Fsdp,
                        .sequenceTokens = std::stod(row.at("seq_len")),
                        .microBatch = wholeIn(row, "micro_batch")};
    query.globalBatch = query.microBatch * (query.gpus / query.tp / query.cp);
    return query;
}

} // namespace

Samples powerSamples(const QString& folder) {
    return servingSamples(folder, true);
}

Samples powerTableSpeedSamples(const QString& folder) {
    return servingSamples(folder, false);
}

Samples imagingSamples(const QString& folder) {
    Samples samples;
    for (const Row& row : readTable(folder, "vision-and-diffusion.csv")) {
        const std::string accelerator = acceleratorIn(row);
        if (accelerator.empty() || row.at("workload") == "vision_inference" || row.at("dtype") == "tf32") {
            continue;
        }
        const std::string id = idOf(row.at("model"), {{"resnet50", "resnet-50"},
                                                      {"-xl", "sdxl"},
                                                      {"flux", "flux.1-dev"},
                                                      {"3.5-large", "sd-3.5-large"},
                                                      {"3.5-medium", "sd-3.5-medium"}});
        const ImagingTask task =
            row.at("workload") == "vision_training" ? ImagingTask::VisionTraining : ImagingTask::Diffusion;
        const auto stated = [&](const char* column) {
            return row.at(column).empty() ? std::nullopt : std::optional(wholeIn(row, column));
        };
        const bool mlperf = has(row.at("notes"), "mlperf");
        const ImagingQuery query{.gpus = wholeIn(row, "num_gpus"),
                                 .precision = has(row.at("dtype"), "fp8") ? Precision::Fp8 : Precision::Bf16,
                                 .steps = stated("steps"),
                                 .batch = stated("batch"),
                                 .compiled = mlperf};
        const auto estimate = [query, model = orThrow(findImageModel(task, id)),
                               hardware = hardwareNamed(accelerator)](const Calibration& with) {
            return estimateImaging(model, hardware, query, with).imagesPerSecond.value;
        };
        samples.push_back({mlperf ? "mlperf" : "pytorch", id, accelerator, "images_per_s", row.at("num_gpus") + " GPUs",
                           std::stod(row.at("value")), estimate});
    }
    return weighted(std::move(samples));
}

Samples memorySamples(const QString& folder) {
    Samples samples;
    for (const Row& row : readTable(folder, "memory.csv")) {
        const std::string id = languageModelIn(row);
        const std::string accelerator = acceleratorIn(row);
        const bool serving = row.at("task") == "inference";
        // The rows for full fine-tuning offload or quantise their optimizer, and do not say how.
        if (id.empty() || accelerator.empty() || row.at("task") == "full" ||
            (!serving && row.at("micro_batch").empty())) {
            continue;
        }
        const Shared<Model> model = modelNamed(folder, id);
        const Hardware hardware = hardwareNamed(accelerator);
        Sample sample{row.at("framework"),
                      id,
                      accelerator,
                      serving ? "kv_cache_tokens" : "training_memory",
                      row.at("task") + " " + row.at("num_gpus") + " " + row.at("parallelism") + " " + row.at("notes"),
                      std::stod(row.at("value"))};
        double estimate = 0;
        if (serving) {
            const int gpus = wholeIn(row, "num_gpus");
            const InferenceQuery query{.gpus = gpus, .tp = gpus, .weights = Precision::Fp8, .kv = Precision::Bf16};
            estimate = mostRequests(model->shape, hardware, query) * (query.inputTokens + query.outputTokens);
        } else {
            const Bytes total = estimateTraining(model->shape, hardware, trainingQueryIn(row)).memory.total();
            estimate = row.at("unit") == "GB" ? inBytes(total) / 1e9 : inGibibytes(total);
        }
        sample.estimate = [estimate](const Calibration&) { return estimate; };
        samples.push_back(std::move(sample));
    }
    return weighted(std::move(samples));
}

} // namespace rackwright::fitting
