#include "core/sizing/serving_memory.h"

namespace rackwright {
namespace serving {
namespace {

// As vLLM logs them when it starts.
constexpr Bytes driverMemory = gibibytes(0.25);
constexpr Bytes collectiveBuffers = gibibytes(1.85);
constexpr Bytes routingBuffers = gibibytes(0.45);
/// Sampling a full batch takes so many bytes for each request and word.
constexpr double samplingBytes = 15;

/// The engine sets aside the larger of what a chunk of prompt and a batch of sampling take.
Bytes activationsOf(const ModelShape& shape, const Hardware& hardware) {
    double widest = real(shape.mixture.activeExperts * shape.mixture.width);
    for (const DenseBlocks& blocks : shape.dense) {
        widest = std::max(widest, real(blocks.width));
    }
    const bool large = hardware.memory >= gibibytes(70);
    const double prompt = (large ? prefillChunk : prefillChunk / 4) * 2 * (4 * real(shape.hiddenSize) + 3 * widest);
    const double sampling = (large ? 1024 : 256) * real(shape.vocabulary) * samplingBytes;
    return bytes(std::max(prompt, sampling)) + (shape.hasExperts() ? routingBuffers : Bytes{});
}

} // namespace

Checkpoint formatsOf(const ModelShape& shape, Precision weights) {
    if (shape.checkpoint && weights == shape.publishedPrecision) {
        return *shape.checkpoint;
    }
    // Published 4-bit mixtures quantise their experts alone, which are nearly all of the weights.
    const Precision unchanged = shape.checkpoint && bitsOf(shape.checkpoint->trunk.precision) == 8
                                    ? shape.checkpoint->trunk.precision
                                    : Precision::Bf16;
    const Precision trunk = shape.hasExperts() && bitsOf(weights) == 4 ? unchanged : weights;
    return {{trunk, bytesPerValue(trunk)}, {weights, bytesPerValue(weights)}};
}

Storage::Storage(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query)
    : model(shape), stage(stageShare(shape, query.pp)), expertGpus(std::max(query.tp, query.ep)),
      copies(real(query.decodeGpus()) / query.tp / query.pp), formats(formatsOf(shape, query.weights)),
      trunk(model.trunk * formats.trunk.bytesEach * stage / query.tp),
      experts(model.routed * formats.experts.bytesEach * stage / expertGpus),
      adapter(2 * model.adapterParameters(query.adapterRank) * stage / query.tp), shape_(shape), query_(query),
      kvValue_(bytesPerValue(kvPrecisionOf(hardware, query))) {
    const double embeddings = 2 * std::max(model.unquantised / query.pp, model.head) / query.tp;
    const double draft = query.speculativeTokens > 0 ? (trunk + experts) / stage / model.layers : 0;
    weights = trunk + experts + embeddings + draft;
    fixed.weights = bytes(weights * (1 - query.offloadedWeights) + query.adapters * adapter);
    fixed.activations = activationsOf(shape, hardware);
    fixed.runtime = std::min(driverMemory + (expertGpus > 1 ? collectiveBuffers : Bytes{}), hardware.memory * 0.1);
    // vLLM and SGLang are told what share of all memory to use; the others, what share of what is free.
    const bool ofAll = query.engine == Engine::Vllm || query.engine == Engine::Sglang;
    fixed.runtime +=
        (ofAll ? hardware.memory : std::max(Bytes{}, hardware.memory - fixed.total())) * (1 - memoryShareOf(query));
    prefix = totalOf(shape.attention, [&](const AttentionBlocks& blocks) {
        return blocks.window > 0 ? 0 : cachedValues(blocks, query.sharedPrefixTokens) * bytesOfValue(blocks);
    });
    request = cache(query.inputTokens + query.outputTokens) - prefix;
    room_ = inBytes(hardware.memory - fixed.total()) / (1 - query.offloadedKv) - prefix;
}

double Storage::cache(double context) const {
    return state() + totalOf(shape_.attention, [&](const AttentionBlocks& blocks) {
               return cachedValues(blocks, context) * bytesOfValue(blocks);
           });
}

double Storage::cacheRead(double context) const {
    // The state is written back as well.
    return 2 * state() + totalOf(shape_.attention, [&](const AttentionBlocks& blocks) {
               return (real(blocks.cachedValues) * attendedEntries(blocks, context, context) +
                       real(blocks.indexSize) * farEntries(blocks, context)) *
                      bytesOfValue(blocks);
           });
}

double Storage::mostRequests(double outputShare) const {
    const double each =
        outputShare == 1 ? request : cache(query_.inputTokens + outputShare * query_.outputTokens) - prefix;
    const double held = std::max(0.0, room_) / std::max(each, 1.0);
    return outputShare == 1 ? std::floor(held) : held;
}

double Storage::bytesOfValue(const AttentionBlocks& blocks) const {
    // A KV head cannot be split, so GPUs beyond the number of heads hold copies.
    return kvValue_ * stage * std::ceil(real(blocks.kvHeads) / query_.tp) / real(blocks.kvHeads);
}

double Storage::state() const {
    return 4 * real(shape_.recurrent.count) * real(shape_.recurrent.stateValues) * stage / query_.tp;
}

} // namespace serving

Bytes storedSize(const ModelShape& shape, Precision weights) {
    const Footprint model(shape);
    const Checkpoint formats = serving::formatsOf(shape, weights);
    return bytes(model.trunk * formats.trunk.bytesEach + model.routed * formats.experts.bytesEach +
                 2 * model.unquantised);
}

double memoryShareOf(const InferenceQuery& query) {
    return query.memoryShare.value_or(query.tuning == Tuning::Tuned ? 0.95 : 0.9);
}

Precision kvPrecisionOf(const Hardware& hardware, const InferenceQuery& query) {
    const bool narrow = bitsOf(query.weights) < 16 && hardware.computesIn(Precision::Fp8);
    return query.kv.value_or(narrow ? Precision::Fp8 : Precision::Bf16);
}

double mostRequests(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query) {
    const serving::Storage storage(shape, hardware, query);
    return storage.mostRequests() * storage.copies;
}

} // namespace rackwright
