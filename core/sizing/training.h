#pragma once

#include "core/catalog/model_shape.h"
#include "core/sizing/estimate.h"
#include "core/sizing/hardware.h"

namespace rackwright {

struct Calibration;

enum class TrainingMethod { Full, Lora, Qlora };

template <>
inline constexpr auto namesOf<TrainingMethod> = std::to_array<Named<TrainingMethod>>({
    {TrainingMethod::Full, "full", "Full"},
    {TrainingMethod::Lora, "lora", "LoRA"},
    {TrainingMethod::Qlora, "qlora", "QLoRA"},
});

/// What the data-parallel copies divide among themselves: nothing, the optimizer, the gradients too, or everything.
enum class Sharding { None, Zero1, Zero2, Fsdp };

template <>
inline constexpr auto namesOf<Sharding> = std::to_array<Named<Sharding>>({
    {Sharding::None, "none", "none"},
    {Sharding::Zero1, "zero1", "ZeRO-1"},
    {Sharding::Zero2, "zero2", "ZeRO-2"},
    {Sharding::Fsdp, "fsdp", "FSDP"},
});

/// Which activations are computed again for the backward pass rather than kept.
enum class Recompute { None, Selective, Full };

template <>
inline constexpr auto namesOf<Recompute> = std::to_array<Named<Recompute>>({
    {Recompute::None, "none", "none"},
    {Recompute::Selective, "selective", "selective"},
    {Recompute::Full, "full", "full"},
});

/// Megatron2022 has neither fused attention nor overlapped communication. Other is taken to be like FSDP.
enum class Framework { Megatron, Megatron2022, Fsdp, Other };

template <>
inline constexpr auto namesOf<Framework> = std::to_array<Named<Framework>>({
    {Framework::Megatron, "megatron", "Megatron Core"},
    {Framework::Megatron2022, "megatron-2022", "Megatron-LM of 2022"},
    {Framework::Fsdp, "fsdp", "PyTorch FSDP"},
    {Framework::Other, "other", "another framework"},
});

/// A language model trained with Adam in mixed precision.
struct TrainingQuery {
    /// All of them: what `tp`, `pp` and `cp` leave is data parallelism.
    int gpus = 1;
    int tp = 1;
    int pp = 1;
    int cp = 1;
    /// Spreads the experts over the same GPUs.
    int ep = 1;
    /// Virtual pipeline stages on each GPU.
    int vp = 1;
    TrainingMethod method = TrainingMethod::Full;
    Sharding sharding = Sharding::Zero1;
    Recompute recompute = Recompute::None;
    Precision precision = Precision::Bf16;
    Framework framework = Framework::Megatron;
    double sequenceTokens = 4096;
    /// Sequences in one optimizer step. Left out: see globalBatchOf.
    std::optional<double> globalBatch;
    int microBatch = 1;
    int adapterRank = 16;
    /// How fast storage takes a checkpoint from the whole job. Left out: a reference design's rate for its size.
    std::optional<double> checkpointBytesPerSecond;
};

/// Where the time of one optimizer step goes. Communication counts only where computing does not hide it.
struct StepTime {
    Duration compute;
    Duration memory;
    Duration communication;
    Duration bubble;
    Duration overhead;

    Duration total() const { return compute + memory + communication + bubble + overhead; }
};

/// What checkpoints and failures cost.
struct Reliability {
    Bytes checkpoint;
    Duration checkpointWrite;
    Duration checkpointInterval;
    Duration timeBetweenFailures;
    /// The share of the calendar that trains, above 0 and at most 1.
    double goodput = 1;
};

struct TrainingEstimate {
    /// Speeds are given regardless.
    bool fits = false;
    MemoryUse memory;
    /// While it runs, as benchmarks report it.
    Ranged<double> tokensPerSecondPerGpu;
    /// Over all the GPUs, after checkpoints and failures: the figure for a deadline.
    Ranged<double> sustainedTokensPerSecond;
    StepTime step;
    Reliability reliability;
    /// The model's useful operations over the chip's peak at that precision.
    double flopsUtilisation = 0;
    Bottleneck bottleneck = Bottleneck::MemoryCapacity;
    /// The expected draw of one accelerator, where its rating is known.
    std::optional<Power> powerPerGpu;
    Evidence evidence = Evidence::None;
};

/// Refuses a query that makes no sense for the model, naming the field. The functions below assume that it passed.
Result<void> checkQuery(const ModelShape& shape, const TrainingQuery& query);

/// Allocates nothing, so a search may call it freely.
TrainingEstimate estimateTraining(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query);
TrainingEstimate estimateTraining(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query,
                                  const Calibration& calibration);

/// Llama 3's 419 unplanned stops in 54 days on 16,384 GPUs.
inline constexpr double gpuSecondsBetweenFailures = 54 * 86'400.0 * 16'384 / 419;

/// Failures arrive at random, and each costs a restart. With no interval, checkpoints come at Daly's optimal one.
Reliability reliabilityOf(Bytes checkpoint, Duration write, Duration betweenFailures,
                          std::optional<Duration> interval = {});

/// The stated batch; or else about four million tokens, and at least a micro-batch for every pipeline stage.
double globalBatchOf(const TrainingQuery& query);

/// Which of a query's choices a search must leave as they are.
struct FixedChoices {
    bool parallelism = false;
    bool sharding = false;
    bool recompute = false;
    bool microBatch = false;
};

/// The query with the fastest layout that fits on its GPUs; if none does, the one that needs least memory.
TrainingQuery withBestLayout(const ModelShape& shape, const Hardware& hardware, const TrainingQuery& query,
                             FixedChoices fixed = {});

/// The assumptions and figures behind an estimate, for people.
Working explain(const Hardware& hardware, const TrainingQuery& query, const TrainingEstimate& estimate);

} // namespace rackwright
