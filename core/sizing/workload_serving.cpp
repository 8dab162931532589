#include "core/model/base/format.h"
#include "core/sizing/footprint.h"
#include "core/sizing/inference.h"
#include "core/sizing/workload_needs.h"
#include "core/sizing/workload_search.h"

#include <fmt/format.h>

#include <algorithm>

// Each layout's capacity within the targets is found without looking at the demand, and the count is the least
// over the layouts. That is why more demand can never need fewer servers.
namespace rackwright::search {
namespace {

constexpr int mostTensorParallel = 16;
constexpr int mostPipelineStages = 16;
constexpr int mostExpertParallel = 64;
/// Once weights take less of a GPU than this, spreading them further gains little room for the cache.
constexpr double crowdedShare = 0.5;

/// Which end of the estimator's ranges to believe.
enum class Outlook { Likely, Slow, Fast };

Duration timeAt(const Ranged<Duration>& time, Outlook outlook) {
    return outlook == Outlook::Likely ? time.value : (outlook == Outlook::Slow ? time.high : time.low);
}

double rateAt(const Ranged<double>& rate, Outlook outlook) {
    return outlook == Outlook::Likely ? rate.value : (outlook == Outlook::Slow ? rate.low : rate.high);
}

struct Targets {
    std::optional<Duration> perToken;
    std::optional<Duration> firstToken;
    Duration roundTrip;

    bool metBy(const InferenceEstimate& estimate, Outlook outlook) const {
        return estimate.fits && (!perToken || timeAt(estimate.timePerOutputToken, outlook) <= *perToken) &&
               (!firstToken || timeAt(estimate.timeToFirstToken, outlook) + roundTrip <= *firstToken);
    }
};

Targets targetsOf(const Workload& workload) {
    const auto time = [&](Input input) {
        const std::optional<double> value = numberOf(workload, input);
        return value ? std::optional(milliseconds(*value)) : std::nullopt;
    };
    return {time(Input::TpotMs), time(Input::TtftMs), time(Input::RoundTripMs).value_or(Duration{})};
}

InferenceQuery baseQuery(const Workload& workload, const ModelShape& shape, const Hardware& hardware) {
    InferenceQuery query{.weights =
                             precisionOf(workload, shape.publishedPrecision, hardware.computesIn(Precision::Fp8)),
                         .kv = fromKey<Precision>(textOf(workload, Input::KvPrecision)),
                         .inputTokens = *numberOf(workload, Input::InputTokens),
                         .outputTokens = *numberOf(workload, Input::OutputTokens),
                         .sharedPrefixTokens = *numberOf(workload, Input::SharedPrefixTokens),
                         .adapters = static_cast<int>(*numberOf(workload, Input::LoraAdapters))};
    const double turns = numberOf(workload, Input::Turns).value_or(1);
    query.cachedTokens = std::floor((query.inputTokens - query.sharedPrefixTokens) * (1 - 1 / turns));
    return query;
}

/// One copy of the model on one kind of hardware.
struct Server {
    ModelShape shape;
    Hardware hardware;
    Targets targets;
    Demand demand;

    InferenceEstimate at(InferenceQuery query, double requests) const {
        query.concurrency = requests;
        return estimateInference(shape, hardware, query);
    }

    /// The most requests in flight that meet the targets; 0 if even one does not.
    double mostWithinTargets(const InferenceQuery& query, Outlook outlook) const {
        const InferenceEstimate full = estimateInference(shape, hardware, query);
        double good = 0;
        double bad = std::floor(std::min(full.mostRequests, full.runningRequests));
        if (bad < 1 || targets.metBy(at(query, bad), outlook)) {
            return bad;
        }
        if (!targets.metBy(at(query, 1), outlook)) {
            return 0;
        }
        for (good = 1; bad - good > 1;) {
            const double middle = std::floor((good + bad) / 2);
            (targets.metBy(at(query, middle), outlook) ? good : bad) = middle;
        }
        return good;
    }

    /// What a copy with so many requests in flight gives, in the demand's own terms.
    double yieldOf(const InferenceQuery& query, double requests, Outlook outlook) const {
        if (demand.inFlight || requests < 1) {
            return requests;
        }
        return rateAt(at(query, requests).outputTokensPerSecond, outlook) * demand.amount / demand.rate;
    }

    double capacity(const InferenceQuery& query, Outlook outlook) const {
        return yieldOf(query, mostWithinTargets(query, outlook), outlook);
    }

    /// The fewest requests in flight, up to `most`, at which a copy keeps up with its share of the demand.
    double loadFor(const InferenceQuery& query, double share, double most) const {
        double tooFew = 0;
        while (most - tooFew > 1) {
            const double middle = std::floor((tooFew + most) / 2);
            (yieldOf(query, middle, Outlook::Likely) >= share ? most : tooFew) = middle;
        }
        return most;
    }
};

Bytes weightsOf(const ModelShape& shape, const InferenceQuery& query) {
    return bytes(static_cast<double>(parameterCount(shape)) * bytesPerValue(query.weights));
}

/// Every way worth trying to lay out one copy.
std::vector<InferenceQuery> layoutsOf(const Job& job, const Server& server) {
    const InferenceQuery base = baseQuery(job.workload, server.shape, server.hardware);
    const Bytes weights = weightsOf(server.shape, base);
    const Hardware& hardware = server.hardware;
    const bool mayOffload = flagOf(job.workload, Input::Offload);
    const double ceiling = job.ceiling();
    std::vector<InferenceQuery> layouts;
    const auto add = [&](int gpus, int tp, int pp, int ep) {
        InferenceQuery query = base;
        std::tie(query.gpus, query.tp, query.pp, query.ep) = std::tuple(gpus, tp, pp, ep);
        if (gpus > ceiling || !checkQuery(server.shape, query)) {
            return false;
        }
        const bool fits = mostRequests(server.shape, hardware, query) >= 1;
        if (!fits && mayOffload) {
            query.offloadedWeights = std::max(0.0, 1 - hardware.memory * (gpus * crowdedShare) / weights);
        }
        layouts.push_back(query);
        return fits;
    };
    const int widest = std::min(mostTensorParallel, std::max(hardware.perServer, hardware.scaleUpDomain));
    for (int tp = 1; tp <= widest && headsOf(server.shape) % tp == 0; tp *= 2) {
        for (int pp = 1; pp <= mostPipelineStages; pp *= 2) {
            const bool fits = add(tp * pp, tp, pp, 1);
            if (server.shape.hasExperts() && tp > 1) {
                add(tp * pp, tp, pp, tp);
            }
            if (fits && weights / (hardware.memory * (tp * pp)) < crowdedShare) {
                break;
            }
        }
    }
    for (int ep = 2; server.shape.hasExperts() && ep <= std::min(mostExpertParallel, hardware.scaleUpDomain); ep *= 2) {
        add(ep, 1, 1, ep);
    }
    return layouts;
}

std::string describeLayout(const InferenceQuery& query) {
    std::string text = fmt::format("TP {}", query.tp);
    text += query.pp > 1 ? fmt::format(" · PP {}", query.pp) : "";
    text += query.ep > 1 ? fmt::format(" · EP {}", query.ep) : "";
    return text + (query.offloadedWeights > 0 ? " · offloaded" : "");
}

Error memoryRefusal(const Job& job, const Server& server, const std::vector<InferenceQuery>& layouts) {
    const InferenceQuery& largest = *std::ranges::max_element(layouts, {}, &InferenceQuery::gpus);
    return {
        fmt::format("Not enough memory: the weights take {} at {}, and with one request each GPU needs {} of its {}, "
                    "on {}, the most that {}",
                    formatBytes(weightsOf(server.shape, largest)), labelOf(largest.weights),
                    formatBytes(server.at(largest, 1).memory.total()), formatBytes(server.hardware.memory),
                    formatCount(largest.gpus, "GPU"),
                    largest.gpus * 2 > job.ceiling() ? "your ceiling allows" : "one copy can use")};
}

/// Why no layout serves even one request: memory first, since relaxing a latency target would not help that.
Error refusalOf(const Job& job, const Server& server, const std::vector<InferenceQuery>& layouts) {
    const Targets& targets = server.targets;
    std::optional<InferenceEstimate> quickest;
    std::optional<Duration> soonest;
    for (const InferenceQuery& layout : layouts) {
        const InferenceEstimate alone = server.at(layout, 1);
        if (alone.fits && (!quickest || alone.timePerOutputToken.value < quickest->timePerOutputToken.value)) {
            quickest = alone;
        }
        if (alone.fits && (!targets.perToken || alone.timePerOutputToken.value <= *targets.perToken)) {
            soonest = std::min(soonest.value_or(alone.timeToFirstToken.value), alone.timeToFirstToken.value);
        }
    }
    if (!quickest || (soonest && !targets.firstToken)) {
        return memoryRefusal(job, server, layouts);
    }
    const auto inMs = [](Duration time) { return formatAmount(inMilliseconds(time)) + " ms"; };
    if (!soonest) {
        return {fmt::format("{} per token at best, {} required. {} binds", inMs(quickest->timePerOutputToken.value),
                            inMs(*targets.perToken), bindingOf(quickest->bottleneck))};
    }
    std::string message = fmt::format("{} to the first token at best, {} required", inMs(*soonest + targets.roundTrip),
                                      inMs(*targets.firstToken));
    if (*soonest <= *targets.firstToken) {
        return {fmt::format("{}. The network round trip takes {}; an edge site within {} of the users would do",
                            message, inMs(targets.roundTrip), inMs(*targets.firstToken - *soonest))};
    }
    return {message + ". Reading the input binds"};
}

std::vector<LoadPoint> curveOf(const Server& server, const InferenceQuery& layout, double copies) {
    constexpr int points = 16;
    const InferenceEstimate full = estimateInference(server.shape, server.hardware, layout);
    const double most = std::floor(std::min(full.mostRequests, full.runningRequests));
    std::vector<LoadPoint> curve;
    double previous = 0;
    for (int point = 0; point <= points; ++point) {
        const double requests = std::max(1.0, std::round(most * std::pow(static_cast<double>(point) / points, 2)));
        if (requests > previous) {
            const InferenceEstimate estimate = server.at(layout, requests);
            curve.push_back({estimate.outputTokensPerSecond.value * copies, estimate.timePerOutputToken.value});
        }
        previous = requests;
    }
    return curve;
}

Result<Found> deploy(const Job& job, const Server& server, InferenceQuery layout) {
    const double most = server.mostWithinTargets(layout, Outlook::Likely);
    Result<Sizing> counted =
        replicate(job, server.demand, layout.gpus,
                  {server.yieldOf(layout, most, Outlook::Likely), server.capacity(layout, Outlook::Slow),
                   server.capacity(layout, Outlook::Fast)});
    if (!counted) {
        return fail(counted.error());
    }
    Sizing& sizing = *counted;
    // The demand spreads over every copy that the servers hold, not only those that it needs.
    const double copies = job.copiesIn(sizing.servers, layout.gpus);
    const bool interactive = isInteractive(job.workload.kind);
    const double load = interactive ? server.loadFor(layout, server.demand.amount / copies, most) : most;
    const InferenceEstimate estimate = server.at(layout, load);
    if (interactive) {
        const Ranged<double> rate = server.at(layout, most).outputTokensPerSecond;
        const Ranged<Duration>& first = estimate.timeToFirstToken;
        const Duration trip = server.targets.roundTrip;
        sizing.rate = {rate.value * copies, rate.low * copies, rate.high * copies};
        sizing.timePerToken = estimate.timePerOutputToken;
        sizing.timeToFirstToken = {first.value + trip, first.low + trip, first.high + trip};
    }
    const InferenceEstimate beyond = server.at(layout, most + 1);
    sizing.binding = bindingOf(beyond.fits ? beyond.bottleneck : Bottleneck::MemoryCapacity);
    sizing.layout = describeLayout(layout);
    setPrecision(sizing, layout.weights, server.hardware);
    sizing.memory = partsOf(estimate.memory);
    if (estimate.powerPerGpu) {
        sizing.gpuPower = *estimate.powerPerGpu *
                          std::min(copies, server.demand.inFlight ? server.demand.amount : copies) * layout.gpus;
    }
    if (sizing.gpusAtWork() == 1) {
        sizing.migSlices = fewestSlices(job, server.hardware, [&](const Hardware& slice) {
            return Server{server.shape, slice, server.targets, server.demand}.capacity(layout, Outlook::Likely) >=
                   server.demand.amount;
        });
    }
    InferenceQuery loaded = layout;
    loaded.concurrency = load;
    const auto detail = [=] {
        Working working = explain(server.hardware, loaded, estimate);
        working.insert(
            working.begin(),
            {"Figures below", fmt::format("For one copy with {} in flight; the servers hold {}",
                                          formatCount(load, "request"), formatCount(copies, "copy", "copies"))});
        return working;
    };
    sizing.evidence = estimate.evidence;
    return Found{std::move(sizing), detail, [=] { return curveOf(server, layout, copies); }};
}

} // namespace

Result<Found> sizeServing(const Job& job, const Hardware& hardware) {
    Result<ModelShape> shape = shapeOf(job.workload, job.catalog);
    if (!shape) {
        return fail(shape.error());
    }
    const Server server{std::move(*shape), hardware, targetsOf(job.workload), demandOf(job.workload)};
    if (const Result<void> sound = checkQuery(server.shape, baseQuery(job.workload, server.shape, hardware)); !sound) {
        return fail(sound.error());
    }
    const std::vector<InferenceQuery> layouts = layoutsOf(job, server);
    const double ceiling = job.ceiling();
    const InferenceQuery* best = nullptr;
    std::tuple<bool, double, bool, double, double> bestRank;
    for (const InferenceQuery& layout : layouts) {
        const double capacity = server.capacity(layout, Outlook::Likely);
        if (capacity <= 0) {
            continue;
        }
        const double copies = copiesFor(server.demand.amount, capacity);
        const double gpus = copies * layout.gpus;
        // Over the ceiling, the fewest GPUs make the most useful refusal.
        const std::tuple rank(gpus > ceiling, gpus > ceiling ? gpus : job.serversFor(copies, layout.gpus),
                              layout.gpus > job.perServer(), gpus, -capacity / layout.gpus);
        if (best == nullptr || rank < bestRank) {
            best = &layout;
            bestRank = rank;
        }
    }
    return best != nullptr ? deploy(job, server, *best) : fail(refusalOf(job, server, layouts));
}

} // namespace rackwright::search
