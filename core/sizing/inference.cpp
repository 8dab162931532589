// From the time of one step to what a deployment gives its users.
#include "core/sizing/inference.h"

#include "core/sizing/own_curve.h"
#include "core/sizing/serving_step.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

using serving::Cost;
using serving::prefillChunk;
using serving::StepModel;
using serving::Storage;

/// The number of running requests at which an engine's burstShare holds.
constexpr double typicalBatch = 32;

/// A steady state in which each request that ends is replaced at once.
struct Service {
    /// The mean step, prompts included.
    Cost step;
    double firstToken = 0;
    double perToken = 0;
    /// The part of `firstToken` that is spent behind other prompts, which delays no later token and so costs no
    /// throughput.
    double behindPrompts = 0;

    double latency(const InferenceQuery& query) const {
        return firstToken - behindPrompts + (query.outputTokens - 1) * perToken;
    }
};

/// The mean wait in a queue with random arrivals, in units of one service, by Pollaczek and Khinchine.
double waitAt(double busyShare, const Calibration& calibration) {
    return (1 + calibration.arrivals.promptVariation) / 2 * busyShare / (1 - busyShare);
}

Service serve(const StepModel& model, const InferenceQuery& query, const Calibration& calibration, double running) {
    const ServingConstants& serving = calibration.serving;
    // A pipeline keeps its stages busy with a share of the requests each.
    const double batch = std::max(1.0, running / query.pp);
    const double chunks = std::ceil(model.newTokens / prefillChunk);
    const double chunk = model.newTokens / chunks;
    const double steps = std::max(1.0, query.outputTokens / model.tokensPerStep);
    const Cost decoding = model.step(batch, 0);
    // A step with a prompt is launched kernel by kernel, so a short prompt waits for the host.
    const auto withPrompt = [&](double tokens, double launched) {
        Cost cost = model.step(batch, tokens);
        cost.overhead += std::hypot(cost.total(), launched * model.launchSeconds()) - cost.total();
        return cost;
    };

    // The other requests' prompts arrive at random, and slow the steps that they join.
    const double arrivals = (running - 1) / query.pp / steps * chunks;
    const double disturbed = -std::expm1(-arrivals);
    Service service;
    service.step.add(decoding, 1 - disturbed);
    if (disturbed > 0) {
        service.step.add(withPrompt(chunk * arrivals / disturbed, model.engine.launchedShare), disturbed);
    }

    // Requests that arrive together wait for each other's prompts before their first token, not after it.
    const double burst =
        query.arrivals == Arrivals::Random
            ? 0
            : std::min(1.0, model.engine.burstShare * std::pow(typicalBatch / running, model.engine.burstFading));
    const double promptSeconds = model.step(0, prefillChunk).total() / prefillChunk * model.newTokens;
    const double othersPrompts = (running - 1) / query.pp * promptSeconds;
    service.perToken = std::lerp(service.step.total(), decoding.total(), burst) / model.tokensPerStep;

    const double prompt = withPrompt(chunk, 1).total() * (1 + (chunks - 1) / query.pp);
    const double underWay = (1 - 1 / running) * (service.step.total() + serving.stepsScheduledAhead * decoding.total());
    service.firstToken = serving.requestSeconds * model.stock.request + underWay +
                         burst * othersPrompts * (1 - 1 / query.outputTokens) + prompt;
    service.firstToken += burst * (running - 1) * model.engine.admissionSeconds;
    if (query.arrivals == Arrivals::Random) {
        const double busyShare = std::min(0.99, othersPrompts / service.latency(query));
        service.behindPrompts = std::min(othersPrompts, promptSeconds * waitAt(busyShare, calibration));
        service.firstToken += service.behindPrompts;
    }
    return service;
}

/// The GPUs that only read prompts.
struct Readers {
    Readers(const ModelShape& shape, const Hardware& hardware, InferenceQuery query, const Calibration& calibration) {
        const double handedOver = Storage(shape, hardware, query).cache(query.inputTokens);
        const double link =
            query.gpus <= hardware.scaleUpDomain ? hardware.scaleUpBytesPerSecond : hardware.fabricBytesPerSecond;
        std::tie(query.gpus, query.tp, query.ep, query.pp) =
            std::tuple(query.prefill.gpus, query.prefill.tp, query.prefill.ep, 1);
        query.prefill = {};
        query.speculativeTokens = 0;
        const Storage storage(shape, hardware, query);
        const StepModel model(shape, hardware, query, storage, calibration);
        const double chunks = std::ceil(model.newTokens / prefillChunk);

        copies = storage.copies;
        fits = storage.mostRequests() >= 1;
        each = model.step(0, prefillChunk).total() / prefillChunk * model.newTokens / calibration.separate.speed;
        alone = calibration.separate.handoverSeconds + handedOver / link +
                std::hypot(chunks * model.step(0, model.newTokens / chunks).total(), model.launchSeconds());
    }

    double rate() const { return copies / each; }

    double copies = 1;
    bool fits = false;
    /// The time that a prompt takes of a busy copy, and the wait for a first token when there is no other.
    double each = 0;
    double alone = 0;
};

/// `running` of the requests, for each decoding copy, are divided between the two pools so that they pass as many.
Service serveApart(const StepModel& model, const Readers& readers, const InferenceQuery& query,
                   const Calibration& calibration, double running, double copies, double held) {
    Service service;
    double tooFew = 0;
    double tooMany = std::min(running, std::max(held, 1.0));
    for (int round = 0; round < 16; ++round) {
        const double decoding = (tooFew + tooMany) / 2;
        service.step = {};
        service.step.add(model.step(std::max(1.0, decoding), 0), 1 / calibration.separate.decodeSpeed);
        service.perToken = service.step.total() / model.tokensPerStep;
        const double rate = decoding / (query.outputTokens * service.perToken);
        const double busyShare = rate * copies / readers.rate();
        const double least = readers.alone + readers.each * waitAt(std::min(busyShare, 1 - 1e-9), calibration);
        service.firstToken = std::max((running - decoding) / rate, readers.alone);
        (service.firstToken > least ? tooFew : tooMany) = decoding;
    }
    if (query.arrivals == Arrivals::Benchmark) {
        service.behindPrompts = calibration.separate.burstShare * (running * copies - 1) / readers.rate();
        service.firstToken += service.behindPrompts;
    }
    return service;
}

Bottleneck bottleneckOf(const Cost& cost) {
    const double most = std::max({cost.compute, cost.memory, cost.links, cost.hostLink, cost.overhead});
    if (most == cost.memory) {
        return Bottleneck::MemoryBandwidth;
    }
    if (most == cost.compute) {
        return Bottleneck::Compute;
    }
    if (most == cost.links) {
        return Bottleneck::Interconnect;
    }
    return most == cost.hostLink ? Bottleneck::HostLink : Bottleneck::Overhead;
}

/// A time's percentiles are taken to follow a log-normal distribution.
double tailAt(double percentile, double width) {
    return std::exp(width * normalQuantile(percentile / 100) - width * width / 2);
}

} // namespace

InferenceEstimate estimateInference(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query) {
    return estimateInference(shape, hardware, query, builtInCalibration());
}

InferenceEstimate estimateInference(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query,
                                    const Calibration& calibration) {
    const Storage storage(shape, hardware, query);
    const ServingConstants& serving = calibration.serving;
    const double held = storage.mostRequests();
    // Few requests are at their full length at once, so an engine runs more than it could finish together.
    const double squeezed = held >= 1 ? std::max(held, storage.mostRequests(serving.heldOutputShare)) : HUGE_VAL;
    // With fewer requests than copies, some copies stand idle.
    const double busyCopies = std::clamp(query.concurrency.value_or(storage.copies), 1.0, storage.copies);
    // Flat out, an engine runs what the cache holds, tapering to a limit of its own.
    const double engineLimit =
        serving.fullBatch * query.pp * std::pow(query.tp / storage.expertGpus, serving.sharedExpertsBatch);
    const double offered =
        std::max(1.0, query.concurrency ? *query.concurrency / busyCopies : held / (1 + held / engineLimit));
    const double running = std::min(offered, squeezed);

    const StepModel model(shape, hardware, query, storage, calibration);
    const std::optional<Readers> readers =
        query.prefill.gpus > 0 ? std::optional(Readers(shape, hardware, query, calibration)) : std::nullopt;
    const Service service = readers ? serveApart(model, *readers, query, calibration, running, busyCopies, squeezed)
                                    : serve(model, query, calibration, running);
    const double latency = service.latency(query);
    const double cache = storage.prefix + std::ceil(offered) * storage.request;

    InferenceEstimate estimate{.fits = std::ceil(offered) <= held && (!readers || readers->fits),
                               .memory = storage.fixed};
    estimate.memory.kvCache = bytes(cache * (1 - query.offloadedKv));
    estimate.hostMemory = bytes(storage.weights * query.offloadedWeights + cache * query.offloadedKv);
    estimate.mostRequests = held * storage.copies;
    estimate.runningRequests = running * busyCopies;
    estimate.outputTokensPerSecond.value = estimate.runningRequests * query.outputTokens / latency;
    estimate.timeToFirstToken.value = seconds(service.firstToken + (offered / running - 1) * latency);
    estimate.timePerOutputToken.value = seconds(service.perToken);
    estimate.evidence = evidenceFor(shape, hardware, query);
    const ServingSpreads& spreads = query.tuning == Tuning::Tuned ? calibration.tuned : calibration.typical;
    estimate.rateSpread = widened(spreads.outputRate, estimate.evidence);
    estimate.firstTokenSpread = widened(spreads.firstTokenTime, estimate.evidence);
    estimate.tokenSpread = widened(spreads.tokenTime, estimate.evidence);
    if (query.own) {
        query.own->correct(query, estimate);
    }
    estimate.outputTokensPerSecond = ranged(estimate.outputTokensPerSecond.value, estimate.rateSpread);
    estimate.timeToFirstToken = ranged(estimate.timeToFirstToken.value, estimate.firstTokenSpread);
    estimate.timePerOutputToken = ranged(estimate.timePerOutputToken.value, estimate.tokenSpread);

    estimate.bottleneck = estimate.fits ? bottleneckOf(service.step) : Bottleneck::MemoryCapacity;
    const double inUse = busyCopies / storage.copies * std::min(1.0, running / query.pp) / service.step.total();
    estimate.powerPerGpu =
        expectedDraw(hardware, calibration.power, service.step.compute * inUse, service.step.memory * inUse);
    return estimate;
}

std::optional<double> concurrencyAt(const ModelShape& shape, const Hardware& hardware, InferenceQuery query,
                                    double requestsPerSecond, const Calibration& calibration) {
    const auto keepsUp = [&](double requests) {
        query.concurrency = requests;
        return estimateInference(shape, hardware, query, calibration).outputTokensPerSecond.value >=
               requestsPerSecond * query.outputTokens;
    };
    double tooFew = 1;
    double enough = std::max(1.0, mostRequests(shape, hardware, query));
    if (keepsUp(tooFew)) {
        return tooFew;
    }
    if (!keepsUp(enough)) {
        return std::nullopt;
    }
    while (enough > tooFew * (1 + 1e-6)) {
        const double middle = std::sqrt(tooFew * enough);
        (keepsUp(middle) ? enough : tooFew) = middle;
    }
    return enough;
}

double promptsPerSecond(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query) {
    const Readers readers(shape, hardware, query, builtInCalibration());
    return readers.fits ? readers.rate() : 0;
}

double firstTokenTail(double percentile) {
    return tailAt(percentile, builtInCalibration().arrivals.firstTokenTail);
}

double tokenTail(double percentile) {
    return tailAt(percentile, builtInCalibration().arrivals.tokenTail);
}

double tailLike(double ratio, double measuredAt, double percentile) {
    const double far = normalQuantile(measuredAt / 100);
    const double width = far - std::sqrt(std::max(0.0, far * far - 2 * std::log(std::max(1.0, ratio))));
    return percentile >= measuredAt ? std::max(ratio, tailAt(percentile, width)) : tailAt(percentile, width);
}

} // namespace rackwright
