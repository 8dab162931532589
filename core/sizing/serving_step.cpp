#include "core/sizing/serving_step.h"

namespace rackwright::serving {
namespace {

/// Refresh and row changes keep even a plain copy below the rated bandwidth. An assumption.
constexpr double mostBandwidth = 0.94;
constexpr StockConstants noShortfall;

EngineConstants constantsOf(const InferenceQuery& query, const Calibration& calibration) {
    auto [tuned, stock] = [&] {
        switch (query.engine) {
        case Engine::Vllm: return std::pair(calibration.vllm, calibration.stockVllm);
        case Engine::TensorRtLlm: return std::pair(calibration.tensorRtLlm, calibration.stockTensorRtLlm);
        case Engine::Sglang: return std::pair(calibration.sglang, calibration.stockSglang);
        default: return std::pair(calibration.otherEngine, calibration.stockVllm);
        }
    }();
    // Tuning never makes an engine slower.
    tuned.sequenceSeconds = std::min(tuned.sequenceSeconds, stock.sequenceSeconds);
    return query.tuning == Tuning::Tuned ? tuned : stock;
}

ChipConstants chipOf(const Hardware& hardware, const InferenceQuery& query, const Calibration& calibration) {
    ChipConstants chip = calibration.of(hardware.family);
    if (query.tuning == Tuning::Tuned) {
        chip.stock = chip.stockHost = chip.stockLinks = chip.stockMixture = 1;
        chip.stockRereading = 0;
    }
    return chip;
}

} // namespace

StepModel::StepModel(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query,
                     const Storage& storage, const Calibration& calibration)
    : engine(constantsOf(query, calibration)), stock(query.tuning == Tuning::Tuned ? noShortfall : calibration.stock),
      shape_(shape), hardware_(hardware), query_(query), storage_(storage), model_(storage.model),
      serving_(calibration.serving), speculation_(calibration.speculation), chip_(chipOf(hardware, query, calibration)),
      tensor_(hardware, calibration.links, query.tp), experts_(hardware, calibration.links, storage.expertGpus),
      pipeline_(hardware, calibration.links, query.pp, storage.expertGpus),
      hostRate_(hardware.hostBytesPerSecond * calibration.links.pcieEfficiency),
      slowness_(1 / chip_.stock / (shape.hasExperts() && bitsOf(query.weights) == 4 ? chip_.stockMixture : 1)) {
    const double context = query.inputTokens + query.outputTokens / 2;
    const double known = std::min(query.sharedPrefixTokens + query.cachedTokens, query.inputTokens - 1);
    const double latentBlocks = totalOf(
        shape.attention, [](const AttentionBlocks& blocks) { return blocks.kvHeads == 1 && blocks.keySize > 128; });
    const double kernels = chip_.attention * (latentBlocks > 0 ? stock.latent : 1);
    const double narrow =
        kvPrecisionOf(hardware, query) == Precision::Fp8 && hardware.flopsFp8 ? serving_.narrowAttention : 1;
    const double flops = hardware.flops16 * chip_.compute * kernels * narrow * query.tp / storage.stage;
    newTokens = query.inputTokens - known;
    cacheRead_ = storage.cacheRead(context);
    cacheSeconds_ = cacheRead_ / bandwidth((latentBlocks > 0 ? serving_.latentBandwidth : serving_.kvBandwidth) *
                                           stock.kvBandwidth * kernels);
    if (latentBlocks == 0 && chip_.stockRereading > 0 && !shape.attention.empty()) {
        cacheSeconds_ *= 1 + chip_.stockRereading *
                                 (real(shape.attention.front().heads) / real(shape.attention.front().kvHeads) - 1);
    }
    decodeAttention_ = attentionFlops(shape, context, context, true) / (flops * serving_.decodeAttention);
    prefillAttention_ =
        attentionFlops(shape, known, query.inputTokens) / (flops * serving_.prefillAttention * stock.compute);

    // Each adapted matrix takes two more small kernels, which about doubles their number.
    const double plain = model_.blocks * (query.adapters > 0 ? 2 : 1) * serving_.blockSeconds;
    const double special = model_.expertBlocks * serving_.expertBlockSeconds +
                           latentBlocks * serving_.latentBlockSeconds +
                           real(shape.recurrent.count) * serving_.recurrentBlockSeconds;
    kernelSeconds_ = chip_.latency * (plain / stock.blocks + special / stock.expertBlocks);
    launchSeconds_ = engine.eagerFactor * (plain + special);

    const double acceptance = query.acceptance.value_or(speculation_.acceptance);
    for (int drafted = 1; drafted <= query.speculativeTokens; ++drafted) {
        tokensPerStep += std::pow(acceptance, drafted);
    }
}

Cost StepModel::step(double sequences, double promptTokens) const {
    const double checked = sequences * (1 + query_.speculativeTokens);
    const double tokens = checked + promptTokens;
    Cost stage;
    addMatrices(stage, checked, tokens);
    addExperts(stage, tokens);
    // A few requests do not fill the GPU, so each takes longer over its cache.
    const double readers = sequences > 0 ? sequences + serving_.idleAttentionRequests : 0;
    stage.addKernel(checked * decodeAttention_, readers * cacheSeconds_);
    stage.compute += promptTokens * prefillAttention_;
    stage.hostLink += sequences * cacheRead_ * query_.offloadedKv / hostRate_;
    const double blocks = model_.blocks * storage_.stage;
    const double activations = 2 * tokens * model_.hidden;
    stage.memory += blocks * tokens * model_.hidden * serving_.activationBytes / bandwidth(1);
    stage.links += blocks * tensor_.allReduce(activations) + pipeline_.send(activations / query_.tp);
    stage.links /= chip_.links * stock.links * chip_.stockLinks;
    stage.overhead += kernelSeconds_ * storage_.stage;

    Cost whole;
    const double drafting = sequences > 0 ? query_.speculativeTokens * speculation_.draftLayers / model_.layers : 0;
    whole.add(stage, query_.pp * slowness_ * (1 + drafting * checked / std::max(tokens, 1.0)));
    // The host schedules the next step and samples the last while the GPU works, for the most part.
    const double host = sequences * engine.sequenceSeconds * chip_.stockHost;
    const double busy = whole.total();
    whole.overhead += std::sqrt(host * host + busy * busy + 2 * serving_.hostSerialShare * host * busy) - busy;
    return whole;
}

double StepModel::bandwidth(double efficiency) const {
    return hardware_.memoryBytesPerSecond * std::min(mostBandwidth, efficiency * chip_.memory);
}

double StepModel::matmulRate(Precision precision) const {
    const double peak = hardware_.flopsAt(precision);
    const double speedUp = peak / hardware_.flops16;
    const double wide = speedUp > 1.5 ? serving_.matmul8 : serving_.matmul16;
    const double native = speedUp > 3 ? serving_.matmul4 : wide;
    const double efficiency = hardware_.computesIn(precision) ? native : serving_.widenedMatmul;
    return peak * efficiency * chip_.compute * stock.compute;
}

void StepModel::addWeights(Cost& cost, Precision precision, double flops, double bytesRead, double efficiency) const {
    efficiency *=
        hardware_.computesIn(precision) ? serving_.weightBandwidth : serving_.widenedBandwidth * stock.widened;
    cost.addKernel(flops / matmulRate(precision), bytesRead / bandwidth(efficiency * stock.weightBandwidth));
    cost.hostLink += bytesRead * query_.offloadedWeights / hostRate_;
}

void StepModel::addMatrices(Cost& cost, double sampled, double tokens) const {
    const double share = storage_.stage / query_.tp;
    const double narrowness = 1 + serving_.halfSpeedWidth * std::sqrt(query_.tp) / model_.hidden;
    addWeights(cost, storage_.formats.trunk.precision, 2 * tokens * model_.trunk * share * narrowness, storage_.trunk);
    addWeights(cost, Precision::Bf16, 2 * sampled * model_.head * share, 2 * model_.head * share);
    if (query_.adapters > 0) {
        const double inUse = query_.adapters * (1 - std::exp(-std::max(1.0, sampled) / query_.adapters));
        cost.addKernel(tokens * storage_.adapter / matmulRate(Precision::Bf16),
                       inUse * storage_.adapter / bandwidth(serving_.weightBandwidth));
    }
}

void StepModel::addExperts(Cost& cost, double tokens) const {
    if (model_.expertBlocks == 0) {
        return;
    }
    const double pooled = tokens * storage_.expertGpus / query_.tp;
    // Routing favours some experts, so a batch reaches fewer than an even draw would: popularity is taken to
    // follow a gamma distribution.
    const double draws = (std::max(1.0, pooled) - 1) * model_.expertsPerToken / model_.experts;
    const double missed = std::pow(1 + draws / serving_.routingEvenness, -serving_.routingEvenness);
    const double reached = model_.experts - (model_.experts - model_.expertsPerToken) * missed;
    const double rows = pooled * model_.expertsPerToken + reached * serving_.expertPadding;
    const double width = real(shape_.mixture.width) * query_.ep / storage_.expertGpus;
    const double flops = 2 * rows * model_.routed / model_.experts * storage_.stage / storage_.expertGpus *
                         (1 + serving_.halfSpeedWidth / width) /
                         (serving_.expertMatmul * stock.expertMatmul * chip_.experts);
    const double imbalance = 1 + serving_.expertImbalance * std::log2(query_.ep);
    addWeights(cost, storage_.formats.experts.precision, imbalance * flops,
               imbalance * storage_.experts * reached / model_.experts, stock.expertBandwidth * chip_.experts);
    if (query_.ep > query_.tp) {
        const double destinations = std::min(model_.expertsPerToken, storage_.expertGpus);
        const double dispatched = 2 * tokens * model_.hidden * destinations / query_.tp * serving_.exposedDispatch;
        cost.links += 2 * model_.expertBlocks * storage_.stage *
                      (serving_.dispatchSeconds + experts_.allToAll(dispatched, destinations));
    }
}

} // namespace rackwright::serving
