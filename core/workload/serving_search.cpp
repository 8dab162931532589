#include "core/workload/serving_search.h"

#include "core/sizing/calibration.h"
#include "core/sizing/footprint.h"
#include "core/sizing/own_curve.h"

#include <map>

namespace rackwright::search {
namespace {

constexpr int mostTensorParallel = 16;
constexpr int mostPipelineStages = 16;
constexpr int mostExpertParallel = 64;
constexpr int draftedTokens = 3;
/// Once weights take less of a GPU than this, spreading them further gains little room for the cache.
constexpr double crowdedShare = 0.5;
/// A layout that few are known to run must beat the proven ones by this much for each GPU.
constexpr double worthTheRisk = 1.5;
/// The share of their time for which GPUs that only read prompts are planned to be busy.
constexpr double readersBusy = 0.7;

std::vector<InferenceQuery> splitsOf(const Job& job, const Server& server, const InferenceQuery& base) {
    const Bytes weights = server.weightsOf(base);
    const Hardware& hardware = server.hardware;
    const bool mayOffload = flagOf(job.workload, Input::Offload);
    const double ceiling = job.ceiling();
    std::vector<InferenceQuery> splits;
    const auto add = [&](int gpus, int tp, int pp, int ep) {
        InferenceQuery query = base;
        std::tie(query.gpus, query.tp, query.pp, query.ep) = std::tuple(gpus, tp, pp, ep);
        if (gpus > ceiling || !checkQuery(server.shape, query) || obstacleToStarting(server.shape, query)) {
            return false;
        }
        const bool fits = mostRequests(server.shape, hardware, query) >= 1;
        if (!fits && mayOffload) {
            query.offloadedWeights = std::max(0.0, 1 - hardware.memory * (gpus * crowdedShare) / weights);
        }
        splits.push_back(query);
        return fits;
    };
    const int widest = std::min(mostTensorParallel, std::max(hardware.perServer, hardware.scaleUpDomain));
    for (int tp = 1; tp <= widest && headsOf(server.shape) % tp == 0; tp *= 2) {
        for (int pp = 1; pp <= mostPipelineStages; pp *= 2) {
            bool fits = add(tp * pp, tp, pp, 1);
            if (server.shape.hasExperts() && tp > 1) {
                fits = add(tp * pp, tp, pp, tp) || fits;
            }
            if (fits && weights / (hardware.memory * (tp * pp)) < crowdedShare) {
                break;
            }
        }
    }
    const bool tunedMixture = server.shape.hasExperts() && base.tuning == Tuning::Tuned;
    for (int ep = 2; tunedMixture && ep <= std::min(mostExpertParallel, hardware.scaleUpDomain); ep *= 2) {
        add(ep, 1, 1, ep);
    }
    return splits;
}

double perGpu(const Layout& layout) {
    return layout.capacity / layout.query.gpus;
}

/// The best few splits as GPUs that only decode, each with enough of the best GPUs for prefill beside it.
std::vector<Layout> withPrefillApart(const Job& job, const Server& server, std::vector<InferenceQuery> splits) {
    std::erase_if(splits,
                  [](const InferenceQuery& split) { return !isProvenLayout(split) || split.offloadedWeights > 0; });
    const auto beside = [](InferenceQuery decode, const PrefillPool& unit, int units, int decoders) {
        decode.prefill = {unit.gpus * units, unit.tp, unit.ep};
        decode.gpus = decode.gpus * decoders + decode.prefill.gpus;
        return decode;
    };
    PrefillPool reader;
    double prompts = 0;
    for (const InferenceQuery& split : splits) {
        const PrefillPool unit{split.gpus, split.tp, split.ep};
        const InferenceQuery pair = beside(split, unit, 1, 1);
        const double rate = promptsPerSecond(server.shape, server.hardware, pair);
        const bool soonEnough = !server.targets.firstToken ||
                                server.targets.wait(server.at(pair, 1), Outlook::Sized) <= *server.targets.firstToken;
        if (soonEnough && rate * std::max(1, reader.gpus) > prompts * unit.gpus) {
            std::tie(reader, prompts) = std::tie(unit, rate);
        }
    }
    std::vector<Layout> layouts;
    for (const InferenceQuery& split : prompts > 0 ? splits : std::vector<InferenceQuery>()) {
        constexpr int ample = 1000;
        const InferenceQuery unhindered = beside(split, reader, ample, 1);
        const double most = server.mostWithinTargets(unhindered, Outlook::Sized);
        const double units = most < 1 ? 0
                                      : server.at(unhindered, most).outputTokensPerSecond.value / split.outputTokens /
                                            (prompts * readersBusy);
        const int decoders = units > 0 ? std::clamp(static_cast<int>(1 / units), 1, 8) : 1;
        const InferenceQuery group =
            beside(split, reader, static_cast<int>(std::ceil(std::min<double>(units * decoders, ample))), decoders);
        if (units > 0 && group.gpus <= job.ceiling()) {
            layouts.push_back({group, server.capacity(group, Outlook::Sized)});
        }
    }
    return layouts;
}

} // namespace

InferenceEstimate Server::at(InferenceQuery query, double requests) const {
    query.concurrency = requests;
    return estimateInference(shape, hardware, query);
}

double Server::mostWithinTargets(const InferenceQuery& query, Outlook outlook) const {
    return mostWithin(targets, shape, hardware, query, outlook, builtInCalibration());
}

double Server::yieldOf(const InferenceQuery& query, double requests, Outlook outlook) const {
    return demand.inFlight || requests < 1 ? requests
                                           : targets.rate(at(query, requests), outlook) * demand.amount / demand.rate;
}

Bytes Server::weightsOf(const InferenceQuery& query) const {
    return storedSize(shape, query.weights);
}

InferenceQuery baseQuery(const Workload& workload, const Server& server, Tuning tuning) {
    const bool own = textOf(workload, Input::Tuning) == keyOf(tuning);
    InferenceQuery query{
        .weights = precisionOf(workload, server.shape.publishedPrecision, server.hardware.computesIn(Precision::Fp8)),
        .kv = fromKey<Precision>(textOf(workload, Input::KvPrecision)),
        .engine = fromKey<Engine>(textOf(workload, Input::Engine)).value_or(Engine::Vllm),
        .tuning = tuning,
        .memoryShare = numberOf(workload, Input::MemoryShare),
        .speculativeTokens = own && textOf(workload, Input::Speculation) != "none" ? draftedTokens : 0,
        .arrivals = Arrivals::Random,
        .inputTokens = *numberOf(workload, Input::InputTokens),
        .outputTokens = *numberOf(workload, Input::OutputTokens),
        .sharedPrefixTokens = *numberOf(workload, Input::SharedPrefixTokens),
        .adapters = static_cast<int>(*numberOf(workload, Input::LoraAdapters))};
    const double turns = numberOf(workload, Input::Turns).value_or(1);
    query.cachedTokens = std::floor((query.inputTokens - query.sharedPrefixTokens) * (1 - 1 / turns));
    return query;
}

std::vector<Layout> layoutsOf(const Job& job, const Server& server, const InferenceQuery& base) {
    const std::vector<InferenceQuery> splits = splitsOf(job, server, base);
    std::vector<Layout> layouts;
    double bestProven = 0;
    for (const InferenceQuery& split : splits) {
        const Layout& layout = layouts.emplace_back(Layout{split, server.capacity(split, Outlook::Sized)});
        bestProven = isProvenLayout(split) ? std::max(bestProven, perGpu(layout)) : bestProven;
    }
    std::erase_if(layouts, [&](const Layout& layout) {
        return !isProvenLayout(layout.query) && perGpu(layout) < worthTheRisk * bestProven;
    });
    if (base.tuning == Tuning::Tuned && flagOf(job.workload, Input::SeparatePrefill)) {
        std::ranges::move(withPrefillApart(job, server, splits), std::back_inserter(layouts));
    }
    return layouts;
}

Result<std::vector<Layout>> measuredLayouts(const Job& job, const Server& server, const InferenceQuery& base) {
    std::map<std::array<int, 7>, std::vector<MeasuredPoint>> byLayout;
    for (const OwnBenchmark& point : job.points) {
        const BenchmarkRun& run = *point.run;
        byLayout[{point.gpus, run.tp, run.pp, run.ep, run.prefillGpus, run.prefillTp, run.prefillEp}].push_back(
            {run.concurrency, run.inputTokens, run.outputTokens, point.tpotMs, point.ttftMs, point.rate,
             run.random ? Arrivals::Random : Arrivals::Benchmark});
    }
    std::vector<Layout> layouts;
    for (const auto& [ways, points] : byLayout) {
        InferenceQuery query = base;
        std::tie(query.gpus, query.tp, query.pp, query.ep, query.prefill.gpus, query.prefill.tp, query.prefill.ep) =
            std::tuple_cat(ways);
        if (const Result<void> sound = checkQuery(server.shape, query); !sound) {
            return fail("Your benchmark's layout cannot be used: " + sound.error().message);
        }
        query.own = std::make_shared<OwnCurve>(server.shape, server.hardware, query, points);
        layouts.push_back({query, server.capacity(query, Outlook::Sized)});
    }
    return layouts;
}

} // namespace rackwright::search
