#pragma once

#include "core/catalog/model_shape.h"
#include "core/sizing/estimate.h"
#include "core/sizing/hardware.h"

#include <memory>

namespace rackwright {

struct Calibration;

enum class Engine { Vllm, TensorRtLlm, Sglang, Other };

template <>
inline constexpr auto namesOf<Engine> = std::to_array<Named<Engine>>({
    {Engine::Vllm, "vllm", "vLLM"},
    {Engine::TensorRtLlm, "tensorrt-llm", "TensorRT-LLM"},
    {Engine::Sglang, "sglang", "SGLang"},
    {Engine::Other, "other", "The maker's own engine"},
});

enum class Tuning { Typical, Tuned };

template <>
inline constexpr auto namesOf<Tuning> = std::to_array<Named<Tuning>>({
    {Tuning::Typical, "typical", "Typical"},
    {Tuning::Tuned, "tuned", "Tuned"},
});

/// A benchmark starts its requests together, so they keep coming in waves. Users' come at random.
enum class Arrivals { Benchmark, Random };

template <>
inline constexpr auto namesOf<Arrivals> = std::to_array<Named<Arrivals>>({
    {Arrivals::Benchmark, "benchmark", "In waves, as a benchmark sends them"},
    {Arrivals::Random, "random", "At random, as users send them"},
});

/// GPUs that only read prompts, and hand each one's cache to the others.
struct PrefillPool {
    int gpus = 0;
    int tp = 1;
    int ep = 1;
};

class OwnCurve;

/// A language model served with continuous batching.
struct InferenceQuery {
    /// All of them. What `prefill`, `tp` and `pp` leave is data parallelism.
    int gpus = 1;
    int tp = 1;
    int pp = 1;
    /// Spreads the experts over the same GPUs; above `tp`, copies of the rest of the model share one set of experts.
    int ep = 1;
    Precision weights = Precision::Bf16;
    /// Left out: see kvPrecisionOf.
    std::optional<Precision> kv;
    Engine engine = Engine::Vllm;
    Tuning tuning = Tuning::Typical;
    /// The share of each GPU's memory that the engine may take. Left out: see memoryShareOf.
    std::optional<double> memoryShare;
    /// Tokens drafted ahead and checked in each step, and the chance of each being right.
    int speculativeTokens = 0;
    std::optional<double> acceptance;
    PrefillPool prefill;
    Arrivals arrivals = Arrivals::Benchmark;
    double inputTokens = 1024;
    double outputTokens = 256;
    /// Requests in flight over all the GPUs. Left out: as many as the KV cache and the engine hold.
    std::optional<double> concurrency;
    /// The part of `inputTokens` that all requests have in common, so is stored and computed once.
    double sharedPrefixTokens = 0;
    /// A further part that is still cached from the request's earlier turns, so is stored but not computed again.
    double cachedTokens = 0;
    /// The share of the weights kept in host memory and read across the host link at every step.
    double offloadedWeights = 0;
    /// The same for the KV cache; below 1.
    double offloadedKv = 0;
    /// LoRA adapters held beside the base model.
    int adapters = 0;
    int adapterRank = 16;
    /// What the user measured of this same deployment.
    std::shared_ptr<const OwnCurve> own;

    int decodeGpus() const { return gpus - prefill.gpus; }
};

struct InferenceEstimate {
    /// Whether memory holds the weights and every request in flight at its full length. Speeds are given regardless.
    bool fits = false;
    MemoryUse memory;
    /// What offloading puts in host memory, for each GPU.
    Bytes hostMemory;
    /// The most requests that the KV cache holds, over all the GPUs.
    double mostRequests = 0;
    /// The requests being served at once, over all the GPUs; any others queue.
    double runningRequests = 0;
    /// Over all the GPUs.
    Ranged<double> outputTokensPerSecond;
    Ranged<Duration> timeToFirstToken;
    Ranged<Duration> timePerOutputToken;
    /// The spreads behind those three.
    Spread rateSpread, firstTokenSpread, tokenSpread;
    Bottleneck bottleneck = Bottleneck::MemoryCapacity;
    /// The expected draw of one accelerator, where its rating is known.
    std::optional<Power> powerPerGpu;
    Evidence evidence = Evidence::None;
};

/// Refuses a query that makes no sense for the model, naming the field. The functions below assume that it passed.
Result<void> checkQuery(const ModelShape& shape, const InferenceQuery& query);

/// Why an engine would not start with that layout, as a sentence without its full stop.
std::optional<std::string> obstacleToStarting(const ModelShape& shape, const InferenceQuery& query);

/// Allocates nothing, so a search may call it freely.
InferenceEstimate estimateInference(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);
InferenceEstimate estimateInference(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query,
                                    const Calibration& calibration);

/// The most requests that the KV cache holds at full length, over all the GPUs; 0 if the weights leave no room.
double mostRequests(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);

/// The stated format; or else FP8 beside quantised weights on a chip that has it, and 16 bits otherwise.
Precision kvPrecisionOf(const Hardware& hardware, const InferenceQuery& query);

/// One whole copy of the weights, served in that format.
Bytes storedSize(const ModelShape& shape, Precision weights);

/// The stated share; or else vLLM's default for a typical deployment, and more for a tuned one.
double memoryShareOf(const InferenceQuery& query);

/// The requests in flight that so many arrivals a second come to; none if the GPUs cannot keep up.
std::optional<double> concurrencyAt(const ModelShape& shape, const Hardware& hardware, InferenceQuery query,
                                    double requestsPerSecond, const Calibration& calibration);

/// The prompts a second that a pool of GPUs for prefill can read.
double promptsPerSecond(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);

/// A percentile, from 50 to 99.9, of each time over its mean.
double firstTokenTail(double percentile);
double tokenTail(double percentile);
/// The same for a time that was measured to be `ratio` times its mean at another percentile.
double tailLike(double ratio, double measuredAt, double percentile);

/// The chip, the kind of model, the kind of layout and the tuning: "hopper dense tensor typical".
std::string servingKindOf(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);
Evidence evidenceFor(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);
/// Whether deployments so tuned are known to run that kind of layout, on any chip.
bool isProvenLayout(const InferenceQuery& query);

/// The query with the `tp`, `pp` and `ep` that serve most tokens a second on its GPUs, preferring any that fits.
/// It keeps to proven layouts where one fits, and otherwise uses as few pipeline stages as will.
InferenceQuery withBestLayout(const ModelShape& shape, const Hardware& hardware, InferenceQuery query);

/// The assumptions and figures behind an estimate, for people.
Working explain(const Hardware& hardware, const InferenceQuery& query, const InferenceEstimate& estimate);

} // namespace rackwright
