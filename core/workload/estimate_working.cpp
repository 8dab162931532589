// Estimates in words.

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/sizing/imaging.h"
#include "core/sizing/inference.h"
#include "core/sizing/training.h"
#include "core/workload/workload_search.h"

#include <fmt/core.h>

namespace rackwright {
namespace {

template <class Value, class Format>
std::string withRange(const Ranged<Value>& figure, Format format) {
    return fmt::format("{} (likely {} to {})", format(figure.value), format(figure.low), format(figure.high));
}

std::string wholeNumber(double value) {
    return formatUpTo(value, value < 10 ? 2 : 0);
}

void addMemory(Working& lines, const MemoryUse& memory, const Hardware& hardware) {
    for (const MemoryPart& part : search::partsOf(memory)) {
        lines.push_back({part.label, formatBytes(part.size) + " a GPU"});
    }
    lines.push_back({"Memory", formatBytes(memory.total()) + " of " + formatBytes(hardware.memory) + " a GPU"});
}

std::string layoutOf(int gpus, std::initializer_list<std::pair<const char*, int>> ways) {
    std::vector<std::string> parts;
    for (const auto& [name, count] : ways) {
        if (count > 1) {
            parts.push_back(fmt::format("{} {}", name, formatNumber(count)));
        }
    }
    return formatCount(gpus, "GPU") + (parts.empty() ? "" : ": " + listed(parts));
}

std::string formatOf(Precision precision, const Hardware& hardware) {
    return std::string(labelOf(precision)) +
           (hardware.computesIn(precision) ? "" : " (computed at 16 bits on this chip)");
}

template <class Estimate>
void addConclusion(Working& lines, const Estimate& estimate, const Hardware& hardware, int linkedGpus) {
    if (hardware.fabricAssumed && linkedGpus > std::max(hardware.perServer, hardware.scaleUpDomain)) {
        lines.push_back({"Fabric", formatNumber(hardware.fabricBytesPerSecond * 8 / 1e9) + " Gb/s a GPU, assumed"});
    }
    if (hardware.onChipMemory) {
        lines.push_back(
            {"On-chip memory", "Only the chip's SRAM is counted; its maker may stream weights from outside"});
    }
    lines.push_back({"Bottleneck", std::string(labelOf(estimate.bottleneck))});
    lines.push_back(
        {"Expected draw", estimate.powerPerGpu ? formatPower(*estimate.powerPerGpu) + " a GPU" : "unknown"});
    lines.push_back({"Evidence", std::string(labelOf(estimate.evidence))});
}

} // namespace

Working explain(const Hardware& hardware, const InferenceQuery& query, const InferenceEstimate& estimate) {
    const int copies = query.decodeGpus() / query.tp / query.pp;
    Working lines{
        {"Layout",
         layoutOf(query.gpus, {{"tensor", query.tp}, {"pipeline", query.pp}, {"data", copies}, {"expert", query.ep}})},
        {"Engine", std::string(labelOf(query.engine)) + ", " + lowered(labelOf(query.tuning))},
        {"Arrivals", std::string(labelOf(query.arrivals))},
        {"Formats", fmt::format("{} weights, {} KV cache", formatOf(query.weights, hardware),
                                labelOf(kvPrecisionOf(hardware, query)))}};
    addMemory(lines, estimate.memory, hardware);
    if (estimate.hostMemory > Bytes{}) {
        lines.push_back({"Offloaded to the host", formatBytes(estimate.hostMemory) + " a GPU"});
    }
    lines.push_back({"The KV cache holds", fmt::format("{} of {}", formatCount(estimate.mostRequests, "request"),
                                                       formatCount(query.inputTokens + query.outputTokens, "token"))});
    lines.push_back({"Time to first token", withRange(estimate.timeToFirstToken, formatDuration)});
    lines.push_back({"Time per output token", withRange(estimate.timePerOutputToken, formatDuration)});
    lines.push_back({"Output tokens a second", withRange(estimate.outputTokensPerSecond, wholeNumber)});
    addConclusion(lines, estimate, hardware, std::max(query.tp, query.ep) * query.pp);
    return lines;
}

Working explain(const Hardware& hardware, const TrainingQuery& query, const TrainingEstimate& estimate) {
    const int copies = query.gpus / query.tp / query.pp / query.cp;
    const StepTime& step = estimate.step;
    const Reliability& reliability = estimate.reliability;
    const auto share = [&](Duration part) { return formatPercent(part / step.total()); };
    Working lines{{"Layout", layoutOf(query.gpus, {{"tensor", query.tp},
                                                   {"pipeline", query.pp},
                                                   {"context", query.cp},
                                                   {"data", copies},
                                                   {"expert", query.ep}})},
                  {"Method", fmt::format("{} in {} with {}; sharding {}, recomputation {}", labelOf(query.method),
                                         formatOf(query.precision, hardware), labelOf(query.framework),
                                         labelOf(query.sharding), labelOf(query.recompute))},
                  {"Batch", fmt::format("{} of {}, {} at a time", formatCount(globalBatchOf(query), "sequence"),
                                        formatCount(query.sequenceTokens, "token"), query.microBatch)}};
    addMemory(lines, estimate.memory, hardware);
    if (estimate.fits && estimate.memory.total() > hardware.memory * 0.75) {
        lines.push_back({"Memory margin", "Within this estimate's error; if it runs out, recompute or shard more"});
    }
    lines.push_back({"One step", fmt::format("{}: {} compute, {} memory, {} communication, {} bubble, {} overhead",
                                             formatDuration(step.total()), share(step.compute), share(step.memory),
                                             share(step.communication), share(step.bubble), share(step.overhead))});
    lines.push_back({"Tokens a second a GPU", withRange(estimate.tokensPerSecondPerGpu, wholeNumber)});
    lines.push_back({"Share of peak FLOPS", formatPercent(estimate.flopsUtilisation)});
    lines.push_back(
        {"Checkpoints",
         fmt::format("{} written in {}, every {}", formatBytes(reliability.checkpoint),
                     formatDuration(reliability.checkpointWrite), formatDuration(reliability.checkpointInterval)),
         "checkpoints"});
    lines.push_back({"Lost to checkpoints and failures",
                     fmt::format("{}, with a failure every {}", formatPercent(1 - reliability.goodput),
                                 formatDuration(reliability.timeBetweenFailures))});
    addConclusion(lines, estimate, hardware, query.gpus);
    return lines;
}

Working explain(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query,
                const ImagingEstimate& estimate) {
    const bool training = model.task == ImagingTask::VisionTraining;
    std::string job =
        fmt::format("{} px in {}, {} at a time on each GPU", formatNumber(query.resolution.value_or(model.resolution)),
                    formatOf(query.precision, hardware), estimate.batch);
    if (!training) {
        job += fmt::format(", {}, {}", formatCount(query.steps.value_or(model.usualSteps), "step"),
                           query.compiled ? "compiled" : "in plain PyTorch");
    }
    Working lines{{"Reference model", fmt::format("{}. {}", model.name, model.basis)}, {"Images", job}};
    addMemory(lines, estimate.memory, hardware);
    lines.push_back({training ? "One step" : "Time for one image", withRange(estimate.latency, formatDuration)});
    lines.push_back({"Images a second", withRange(estimate.imagesPerSecond, wholeNumber)});
    addConclusion(lines, estimate, hardware, training ? query.gpus : 1);
    return lines;
}

} // namespace rackwright
