#include "core/sizing/training.h"

#include "core/sizing/footprint.h"
#include "core/sizing/links.h"

namespace rackwright {
namespace {

/// Noticing a failure, replacing the server and starting the job again. An assumption.
constexpr double restartSeconds = 600;
/// The DGX SuperPOD reference design writes 20 GB/s for 256 GPUs, and 7 GB/s at its lowest level.
constexpr double checkpointRatePerGpu = 20e9 / 256;
constexpr double leastCheckpointRate = 7e9;
/// What fragmentation wastes, as a share of the activations. An assumption.
constexpr double allocatorSlack = 0.04;

/// A query's layout, and the share of the model that it leaves on one GPU of the fullest stage.
struct Layout {
    Layout(const ModelShape& shape, const TrainingQuery& query)
        : model(shape), stage(stageShare(shape, query.pp)), replicas(real(query.gpus) / query.tp / query.pp),
          expertGpus(std::max(query.tp, query.ep)), expertReplicas(real(query.gpus) / query.pp / expertGpus),
          tokens(query.microBatch * query.sequenceTokens / query.cp),
          microBatches(std::max(1.0, globalBatchOf(query) / (replicas / query.cp) / query.microBatch)),
          dense((model.trunk * stage + std::max(model.unquantised / query.pp, model.head)) / query.tp),
          routed(model.routed * stage / expertGpus), frozen(query.method != TrainingMethod::Full),
          adapters(frozen ? model.adapterParameters(query.adapterRank) * stage / query.tp : 0),
          weightBytes(query.method == TrainingMethod::Qlora ? bytesPerValue(Precision::Int4) : 2),
          // Sequence parallelism came to Megatron together with selective recomputation.
          sequenceSplit(
              query.framework == Framework::Megatron2022 && query.recompute != Recompute::Selective ? 1 : query.tp),
          innerWidth((totalOf(shape.dense, &DenseBlocks::width) +
                      model.expertBlocks *
                          (model.expertsPerToken * real(shape.mixture.width) + real(shape.mixture.sharedWidth))) *
                     (shape.gated ? 3 : 2)),
          scores(query.framework == Framework::Megatron2022
                     ? query.sequenceTokens * totalOf(shape.attention, &AttentionBlocks::heads)
                     : 0) {}

    Footprint model;
    double stage;
    /// The GPUs that hold the same dense weights: data and context parallelism together.
    double replicas;
    double expertGpus;
    double expertReplicas;
    /// In one micro-batch, on one GPU.
    double tokens;
    double microBatches;
    /// Parameters on one GPU, before sharding.
    double dense;
    double routed;
    bool frozen;
    double adapters;
    double weightBytes;
    /// How many GPUs divide the activations between the blocks.
    double sequenceSplit;
    /// For one token over all layers: values inside feed-forward blocks, and attention scores written to memory.
    double innerWidth;
    double scores;

    double trained() const { return frozen ? adapters : dense + routed; }
    double trainedShard() const { return frozen ? adapters / replicas : shard(); }
    double shard() const { return dense / replicas + routed / expertReplicas; }
};

/// What the backward pass keeps, after Korthikanti et al., "Reducing Activation Recomputation" (2022).
double activationBytes(const ModelShape& shape, const TrainingQuery& query, const Layout& layout) {
    const Footprint& model = layout.model;
    const auto projected = [](const AttentionBlocks& blocks) {
        return real(blocks.heads * (blocks.keySize + blocks.valueSize) +
                    (blocks.latent ? blocks.heads : blocks.kvHeads) * (blocks.keySize + blocks.valueSize));
    };
    const double mixing = totalOf(shape.attention, projected) +
                          real(shape.recurrent.count) * real(shape.recurrent.parameters) / model.hidden;
    const double dispatched = model.expertBlocks * model.expertsPerToken * model.hidden;
    // A matrix keeps its input in the format that it multiplies in.
    const double inputBytes = bitsOf(query.precision) < 16 && query.framework == Framework::Megatron ? 1 : 2;
    const double between =
        ((2 + inputBytes) * model.blocks * model.hidden + inputBytes * dispatched) / layout.sequenceSplit;
    const double inner = layout.innerWidth * (2 - (2 - inputBytes) / (shape.gated ? 3 : 2));
    const double everything = between + (2 * mixing + inner + 5 * layout.scores) / query.tp;

    double kept = everything;
    if (query.recompute == Recompute::Selective) {
        // With fused attention there are no scores to drop, and frameworks drop about half of the rest.
        kept = layout.scores > 0 ? everything - 5 * layout.scores / query.tp : everything / 2;
    } else if (query.recompute == Recompute::Full) {
        kept = 2 * model.layers * model.hidden / layout.sequenceSplit;
    }
    // The first stage has the most micro-batches in flight, and interleaving adds to them.
    const double depth = query.pp + (query.vp > 1 ? (query.pp - 1.0) / query.vp : 0);
    const double inFlight = std::min(layout.microBatches, depth);
    const double workingLayer = everything / model.layers * (query.recompute == Recompute::Full ? 2 : 1);
    // Scores for every word, at 32 bits for the loss; plain PyTorch holds their gradient beside them.
    // Fine-tuning tools work through them in chunks.
    const bool megatron = query.framework == Framework::Megatron || query.framework == Framework::Megatron2022;
    const double logitBytes = layout.frozen ? 2 : megatron ? 4 : 8;
    const double logits = real(shape.vocabulary) * logitBytes / query.tp;
    const double firstStage = kept * layout.stage * inFlight;
    const double lastStage = kept * layout.stage + logits;
    return layout.tokens * (std::max(firstStage, lastStage) + workingLayer);
}

MemoryUse memoryOf(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query,
                   const Layout& layout) {
    const Footprint& model = layout.model;
    const bool fsdp = query.sharding == Sharding::Fsdp;
    const double whole = layout.dense + layout.routed;
    const double embeddings = layout.dense - model.trunk * layout.stage / query.tp;
    const double stored = layout.weightBytes * (whole - embeddings) + 2 * (embeddings + layout.adapters);
    // FSDP gathers the layer in use and the next one.
    const double gathered =
        layout.replicas > 1 ? 2 * 2 * std::max(whole / (model.layers * layout.stage), model.head / query.tp) : 0;
    const bool gradientsSharded = fsdp || query.sharding == Sharding::Zero2;

    MemoryUse memory;
    memory.weights = bytes(fsdp ? std::min(stored, stored * layout.shard() / whole + gathered) : stored);
    memory.gradients = bytes(4 * (gradientsSharded ? layout.trainedShard() : layout.trained()));
    // A 32-bit master copy and Adam's two moments.
    memory.optimizer = bytes(12 * (query.sharding == Sharding::None ? layout.trained() : layout.trainedShard()));
    memory.activations = bytes(activationBytes(shape, query, layout));
    memory.runtime =
        std::min(gibibytes(query.gpus > 1 ? 2 : 1), hardware.memory * 0.1) + memory.activations * allocatorSlack;
    return memory;
}

const FrameworkConstants& frameworkConstants(Framework framework, const Calibration& calibration) {
    switch (framework) {
    case Framework::Megatron: return calibration.megatron;
    case Framework::Megatron2022: return calibration.megatron2022;
    default: return calibration.fsdp;
    }
}

/// The time of one optimizer step on one GPU.
class TrainingStep {
public:
    TrainingStep(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query, const Layout& layout,
                 const Calibration& calibration)
        : shape_(shape), hardware_(hardware), query_(query), layout_(layout), model_(layout.model),
          constants_(calibration.training), links_(calibration.links),
          framework_(frameworkConstants(query.framework, calibration)),
          kernels_(calibration.of(hardware.family).training), repeats_(query.recompute == Recompute::Full ? 1 : 0),
          overlaps_(query.framework != Framework::Megatron2022) {}

    StepTime time() const {
        const double compute = matrixSeconds() + attentionSeconds();
        const double memory = elementwiseSeconds();
        const double exchanges = modelParallelSeconds(compute);
        const double launches =
            (3 + repeats_) / 3 * (model_.blocks + 2 * model_.expertBlocks) * layout_.stage * constants_.blockSeconds;
        const double busy = compute + memory + exchanges;
        const double microBatch = std::sqrt(busy * busy + launches * launches);

        const double count = layout_.microBatches;
        // Adam reads and writes its states and the weights.
        const double update = 30 * (query_.sharding == Sharding::None ? layout_.trained() : layout_.trainedShard());
        StepTime step{.compute = seconds(count * compute),
                      .memory = seconds(count * memory + update / hardware_.memoryBytesPerSecond),
                      .communication = seconds(count * exchanges + dataParallelSeconds(microBatch)),
                      .bubble = seconds(microBatch * (query_.pp - 1) / query_.vp),
                      .overhead = seconds(count * (microBatch - busy))};
        // Every step waits for the slowest GPU.
        step.overhead += step.total() * (constants_.stragglers * std::log2(query_.gpus));
        return step;
    }

    /// The forward pass, and the gradients of the inputs and of any weights that are trained.
    double passes() const { return layout_.frozen ? 2 : 3; }

private:
    /// Narrow or short matrices leave some of a chip idle.
    double matmulRate(Precision precision, double width, double tokens) const {
        const double peak = hardware_.flopsAt(precision);
        const double speedUp = peak / hardware_.flops16;
        const double eightBit = hardware_.flopsFp4 ? constants_.matmul8 : constants_.earlyMatmul8;
        const double wide = speedUp > 1.5 ? eightBit : constants_.matmul16;
        const double efficiency = speedUp > 3 ? constants_.matmul4 : wide;
        return peak * efficiency * kernels_ /
               (1 + constants_.halfSpeedWidth / width + constants_.halfSpeedTokens / tokens);
    }

    double matrixSeconds() const {
        const double flops = 2 * layout_.tokens / query_.tp;
        const double width = model_.hidden / std::sqrt(query_.tp);
        double perPass = flops * model_.trunk / matmulRate(query_.precision, width, layout_.tokens);
        if (model_.expertBlocks > 0) {
            const double tokensPerExpert = layout_.tokens * model_.expertsPerToken * query_.ep / model_.experts;
            perPass += flops * model_.activeRouted / constants_.expertMatmul /
                       matmulRate(query_.precision, real(shape_.mixture.width), tokensPerExpert);
        }
        const double head = flops * model_.head / matmulRate(Precision::Bf16, width, layout_.tokens);
        // An adapter's thin products take as long as reading their inputs and outputs does.
        const double adapters =
            layout_.tokens * layout_.adapters / query_.adapterRank * 6 / hardware_.memoryBytesPerSecond;
        // Frameworks give the end stages fewer layers, so time is shared more evenly than whole layers would be.
        return ((passes() + repeats_) * perPass + passes() * head) / query_.pp + adapters;
    }

    double attentionSeconds() const {
        const double forward =
            layout_.tokens * attentionFlops(shape_, 0, query_.sequenceTokens) / query_.tp / query_.pp;
        const double rate = hardware_.flops16 * constants_.attention * framework_.attention * kernels_;
        if (layout_.scores == 0) {
            // The fused backward pass rebuilds the scores, which makes it two and a half times the forward one.
            return (3.5 + repeats_) * forward / rate;
        }
        const double passes = query_.recompute == Recompute::None ? 3 : 4;
        const double traffic = layout_.tokens * layout_.scores * constants_.unfusedScoreBytes / query_.tp / query_.pp;
        return passes * (2 * forward / rate + traffic / hardware_.memoryBytesPerSecond);
    }

    /// Norms, residuals, activation functions and the loss are bound by memory bandwidth.
    double elementwiseSeconds() const {
        const double between = (model_.blocks + model_.expertBlocks * model_.expertsPerToken / 2) * model_.hidden;
        const double values =
            between / layout_.sequenceSplit + (layout_.innerWidth / 4 + real(shape_.vocabulary)) / query_.tp;
        const bool narrowed = hardware_.flopsAt(query_.precision) > hardware_.flops16;
        const double bytesEach = constants_.activationBytes + (narrowed ? constants_.castingBytes : 0);
        double traffic = layout_.tokens * values * bytesEach * framework_.activations / query_.pp;
        if (query_.method == TrainingMethod::Qlora) {
            // Each pass widens the weights to 16 bits, writing them out and reading them back.
            traffic += 2 * (layout_.weightBytes + 4) / 3 * (layout_.dense + layout_.routed);
        }
        // Selective recomputation without scores to rebuild does the forward pass's element-wise work again.
        const bool selective = query_.recompute == Recompute::Selective && layout_.scores == 0;
        return (3 + (selective ? 1 : repeats_)) * traffic / hardware_.memoryBytesPerSecond;
    }

    /// Tensor, context, expert and pipeline traffic for one micro-batch.
    double modelParallelSeconds(double compute) const {
        const double activations = 2 * layout_.tokens * model_.hidden;
        const double passes = 2 + repeats_;
        double time = passes * model_.blocks / query_.pp * Group(hardware_, links_, query_.tp).allReduce(activations);
        if (overlaps_) {
            time = exposed(time, compute, constants_.exposedTensor);
        }
        if (query_.cp > 1) {
            const double cache = layout_.tokens * real(kvBytesPerToken(shape_)) / query_.tp / query_.pp;
            const double ring =
                (passes + 1) * Group(hardware_, links_, query_.cp, query_.tp).allGather(cache * query_.cp);
            time += exposed(ring, attentionSeconds(), constants_.exposedTensor);
        }
        if (query_.ep > 1) {
            const double dispatched = activations * model_.expertsPerToken / query_.tp;
            const double exchange = 2 * passes * model_.expertBlocks / query_.pp *
                                    Group(hardware_, links_, query_.ep).allToAll(dispatched, model_.expertsPerToken);
            time += exposed(exchange, compute, constants_.exposedExpert);
        }
        if (query_.pp > 1) {
            const Group stages(hardware_, links_, query_.pp, real(query_.gpus) / query_.pp);
            const double handOver = 2 * query_.vp * stages.send(activations / query_.tp);
            time += overlaps_ ? exposed(handOver, compute, constants_.exposedTensor) : handOver;
        }
        return time;
    }

    /// Gradients and sharded weights, for the whole step.
    double dataParallelSeconds(double microBatch) const {
        const Group replicas(hardware_, links_, layout_.replicas, query_.tp);
        const Group expertReplicas(hardware_, links_, layout_.expertReplicas, layout_.expertGpus);
        const auto gather = [&](double bytesEach) {
            return replicas.allGather(layout_.dense * bytesEach) + expertReplicas.allGather(layout_.routed * bytesEach);
        };
        const double scatter = layout_.frozen ? replicas.allGather(2 * layout_.adapters) : gather(2);
        if (query_.sharding == Sharding::Fsdp) {
            return layout_.microBatches *
                   exposed(2 * gather(layout_.weightBytes) + scatter, microBatch, constants_.exposedData);
        }
        // Gradients that are sharded cannot be accumulated first, so ZeRO-2 reduces them after every micro-batch.
        const double extra = query_.sharding == Sharding::Zero2 ? layout_.microBatches - 1 : 0;
        const double last =
            overlaps_ ? exposed(2 * scatter, microBatch * query_.pp, constants_.exposedData) : 2 * scatter;
        return last + extra * exposed(scatter, microBatch, constants_.exposedData);
    }

    /// What remains of a transfer that runs beside `cover` seconds of work, which hides all but a share of it.
    static double exposed(double transfer, double cover, double share) {
        return std::max(transfer * share, transfer - cover * (1 - share));
    }

    const ModelShape& shape_;
    const Hardware& hardware_;
    const TrainingQuery& query_;
    const Layout& layout_;
    const Footprint& model_;
    const TrainingConstants& constants_;
    const LinkConstants& links_;
    const FrameworkConstants& framework_;
    double kernels_;
    /// Forward passes that are done over again.
    double repeats_;
    bool overlaps_;
};

Reliability reliabilityOf(const TrainingQuery& query, const Layout& layout) {
    const Footprint& model = layout.model;
    const double trained =
        layout.frozen ? model.adapterParameters(query.adapterRank) : model.trunk + model.routed + model.unquantised;
    const double size = 14 * trained;
    const double write = size / query.checkpointBytesPerSecond.value_or(
                                    std::max(leastCheckpointRate, checkpointRatePerGpu * query.gpus));
    return rackwright::reliabilityOf(bytes(size), seconds(write), seconds(gpuSecondsBetweenFailures / query.gpus));
}

Bottleneck trainingBottleneck(const StepTime& step) {
    const Duration most = std::max({step.compute, step.memory, step.communication, step.bubble, step.overhead});
    if (most == step.compute) {
        return Bottleneck::Compute;
    }
    if (most == step.memory) {
        return Bottleneck::MemoryBandwidth;
    }
    if (most == step.communication) {
        return Bottleneck::Interconnect;
    }
    return most == step.bubble ? Bottleneck::PipelineBubble : Bottleneck::Overhead;
}

Evidence trainingEvidence(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query) {
    if (hardware.family == ChipFamily::Unmeasured) {
        return Evidence::None;
    }
    const bool measuredChip = hardware.family == ChipFamily::Ampere || hardware.family == ChipFamily::Hopper ||
                              hardware.family == ChipFamily::Blackwell || hardware.family == ChipFamily::BlackwellUltra;
    const bool measuredJob = query.method != TrainingMethod::Qlora && query.framework != Framework::Other &&
                             !shape.approximate && shape.recurrent.count == 0;
    return measuredChip && measuredJob && hardware.topology != Topology::Pcie ? Evidence::Measured : Evidence::Related;
}

} // namespace

Reliability reliabilityOf(Bytes checkpoint, Duration write, Duration betweenFailures,
                          std::optional<Duration> interval) {
    const double cost = inSeconds(write);
    const double between = inSeconds(betweenFailures);
    const double x = std::sqrt(cost / (2 * between));
    const double best = x < 1 ? std::sqrt(2 * cost * between) * (1 + x / 3 + x * x / 9) - cost : between;
    const double every = interval ? inSeconds(*interval) : best;
    // The expected time to get one interval safely stored; unlike the usual first-order sum, it holds for any rate.
    const double attempts = std::expm1(std::min((every + cost) / between, 30.0));
    const double expected = between * std::exp(std::min((restartSeconds + cost) / between, 30.0)) * attempts;
    return {checkpoint, write, seconds(every), betweenFailures, every / expected};
}

double globalBatchOf(const TrainingQuery& query) {
    const double tokens = query.method == TrainingMethod::Full ? 4 << 20 : 1 << 17;
    const double round = real(query.gpus) / query.tp / query.cp * query.microBatch;
    return query.globalBatch.value_or(round * std::ceil(tokens / query.sequenceTokens / round));
}

TrainingEstimate estimateTraining(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query) {
    return estimateTraining(shape, hardware, query, builtInCalibration());
}

TrainingEstimate estimateTraining(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query,
                                  const Calibration& calibration) {
    const Layout layout(shape, query);
    const TrainingStep stepModel(shape, hardware, query, layout, calibration);
    TrainingEstimate estimate{.memory = memoryOf(shape, hardware, query, layout),
                              .step = stepModel.time(),
                              .reliability = reliabilityOf(query, layout),
                              .evidence = trainingEvidence(shape, hardware, query)};
    const StepTime& step = estimate.step;
    const double rate = layout.microBatches * layout.tokens / query.tp / query.pp / inSeconds(step.total());
    const double usefulFlops =
        2 * stepModel.passes() * (layout.model.trunk + layout.model.activeRouted + layout.model.head) +
        3 * attentionFlops(shape, 0, query.sequenceTokens);
    estimate.fits = estimate.memory.total() <= hardware.memory;
    estimate.tokensPerSecondPerGpu = ranged(rate, calibration.trainingRate, estimate.evidence);
    estimate.sustainedTokensPerSecond =
        ranged(rate * query.gpus * estimate.reliability.goodput, calibration.trainingRate, estimate.evidence);
    estimate.flopsUtilisation = rate * usefulFlops / hardware.flopsAt(query.precision);
    estimate.bottleneck = estimate.fits ? trainingBottleneck(step) : Bottleneck::MemoryCapacity;
    estimate.powerPerGpu =
        expectedDraw(hardware, calibration.power, step.compute / step.total(), step.memory / step.total());
    return estimate;
}

} // namespace rackwright
