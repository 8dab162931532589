#include "core/base/format.h"
#include "core/sizing/calibration.h"
#include "core/sizing/training.h"
#include "core/workload/workload_needs.h"
#include "core/workload/workload_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

// The layout is searched in full only at powers of two. Between two of those, their layouts are kept and the
// data-parallel width is bisected. Neither grid depends on the demand, so more of it never needs fewer servers.
namespace rackwright::search {
namespace {

/// Larger than any single job that has been reported.
constexpr int largestJob = 262144;
/// No training run sustains more of a chip's peak, so smaller jobs need not be tried.
constexpr double highestUtilisation = 0.7;

struct Run {
    TrainingQuery query;
    TrainingEstimate estimate;

    double margin = 1;

    /// What it is counted on for.
    double rate() const { return estimate.fits ? estimate.sustainedTokensPerSecond.value / margin : 0; }
};

class Trainer {
public:
    Trainer(const Job& job, ModelShape shape, const Hardware& hardware)
        : job_(job), shape_(std::move(shape)), hardware_(hardware), perServer_(job.perServer()) {
        const Workload& workload = job.workload;
        base_.method = fromKey<TrainingMethod>(textOf(workload, Input::Method)).value_or(TrainingMethod::Full);
        base_.precision = precisionOf(workload, Precision::Bf16, false);
        base_.sequenceTokens = *numberOf(workload, Input::SequenceTokens);
        largestBatch_ = std::max(1.0, std::floor(*numberOf(workload, Input::BatchTokens) / base_.sequenceTokens));
    }

    const TrainingQuery& base() const { return base_; }

    /// The best layout of so many GPUs, if the batch can be divided among them at all.
    std::optional<Run> bestOn(int gpus) const {
        TrainingQuery query = base_;
        query.gpus = gpus;
        const int oddPart = gpus >> std::countr_zero(static_cast<unsigned>(gpus));
        const auto sequences = static_cast<unsigned long>(largestBatch_ / oddPart);
        query.globalBatch = std::max(1.0, static_cast<double>(std::bit_floor(sequences)) * oddPart);
        if (!shape_.hasExperts()) {
            return run(withBestLayout(shape_, hardware_, query));
        }
        // Experts multiply the layouts tenfold, so the split is chosen first and the finer settings after it.
        std::optional<Run> best;
        for (const Recompute recompute : {Recompute::Selective, Recompute::Full}) {
            query.recompute = recompute;
            const TrainingQuery split =
                withBestLayout(shape_, hardware_, query, {.recompute = true, .microBatch = true});
            best = run(withBestLayout(shape_, hardware_, split, {.parallelism = true}));
            if (best && best->estimate.fits) {
                break;
            }
        }
        return best;
    }

    /// The same layout, as wide as so many GPUs allow.
    std::optional<Run> widened(TrainingQuery query, int gpus) const {
        const int replica = query.tp * query.pp * query.cp;
        const int step = std::max(replica, query.ep * query.pp);
        query.gpus = gpus / step * step;
        const int width = query.gpus / replica;
        const double round = static_cast<double>(width) * query.microBatch * (query.vp > 1 ? query.pp : 1);
        if (width == 0 || round > largestBatch_) {
            return std::nullopt;
        }
        query.globalBatch = std::floor(largestBatch_ / round) * round;
        return run(query);
    }

    /// The fewest whole servers, above `tooFew` GPUs, on which one of the layouts keeps the pace.
    Run narrowed(Run enough, int tooFew, const std::vector<TrainingQuery>& layouts, double pace) const {
        int low = tooFew / perServer_;
        int high = (enough.query.gpus + perServer_ - 1) / perServer_;
        while (high - low > 1) {
            const int middle = (low + high) / 2;
            std::optional<Run> best;
            for (const TrainingQuery& layout : layouts) {
                const std::optional<Run> trial = widened(layout, middle * perServer_);
                const bool usesThem = trial && trial->query.gpus > tooFew;
                best = usesThem && (!best || trial->rate() > best->rate()) ? trial : best;
            }
            const bool keepsPace = best && best->estimate.fits && best->rate() >= pace;
            (keepsPace ? high : low) = middle;
            enough = keepsPace ? *best : enough;
        }
        return enough;
    }

private:
    std::optional<Run> run(const TrainingQuery& query) const {
        if (!checkQuery(shape_, query)) {
            return std::nullopt;
        }
        const TrainingEstimate estimate = estimateTraining(shape_, hardware_, query);
        return Run{query, estimate,
                   job_.marginOn(rackwright::widened(builtInCalibration().trainingRate, estimate.evidence))};
    }

    const Job& job_;
    ModelShape shape_;
    Hardware hardware_;
    int perServer_;
    TrainingQuery base_;
    double largestBatch_ = 1;
};

std::string describeParallelism(const TrainingQuery& query) {
    std::string text(query.method == TrainingMethod::Full ? "" : std::string(labelOf(query.method)) + " · ");
    const int width = query.gpus / (query.tp * query.pp * query.cp);
    for (const auto& [name, ways] : {std::pair("TP", query.tp), {"PP", query.pp}, {"CP", query.cp}, {"EP", query.ep}}) {
        text += ways > 1 ? fmt::format("{} {} · ", name, ways) : "";
    }
    return text + fmt::format("{} {}", query.sharding == Sharding::Fsdp && width > 1 ? "FSDP" : "DP", width);
}

Found deployTraining(const Job& job, const Hardware& hardware, const Demand& demand, const Run& run) {
    const int gpus = run.query.gpus;
    Sizing sizing = oneJob(job, demand, gpus, run.estimate.sustainedTokensPerSecond, run.margin);
    sizing.layout = describeParallelism(run.query);
    sizing.training = run.query;
    sizing.binding = bindingOf(run.estimate.bottleneck);
    sizing.memory = partsOf(run.estimate.memory);
    // With twice the speed that it needs, it was memory that set its size, and more speed would not shrink it.
    if (gpus > 1 && demand.rate * 2 < run.rate()) {
        sizing.binding = bindingOf(Bottleneck::MemoryCapacity);
        sizing.fewestServers = sizing.servers;
    }
    if (run.estimate.powerPerGpu) {
        sizing.gpuPower = *run.estimate.powerPerGpu * gpus;
    }
    setPrecision(sizing, run.query.precision, hardware);
    sizing.evidence = run.estimate.evidence;
    return {std::move(sizing), [=] { return explain(hardware, run.query, run.estimate); }};
}

Error trainingRefusal(const Job& job, const Hardware& hardware, const Needs& needs, const std::optional<Run>& largest) {
    const double floor = std::ceil(needs.totalMemory() / hardware.memory);
    if (floor > job.ceiling() || !largest) {
        return {
            fmt::format("Not enough memory: the training state takes {}, and a GPU has {}. It needs at least {} before "
                        "activations, and {} {}",
                        formatBytes(needs.totalMemory()), formatBytes(hardware.memory), formatCount(floor, "GPU"),
                        isStated(job.workload, Input::MostGpus) ? "your ceiling is" : "no layout holds it on up to",
                        formatNumber(std::min<double>(job.ceiling(), largestJob)))};
    }
    return {fmt::format(
        "Not enough memory: the leanest layout on {} needs {} on each, {} of it for activations, and a GPU has {}",
        formatCount(largest->query.gpus, "GPU"), formatBytes(largest->estimate.memory.total()),
        formatBytes(largest->estimate.memory.activations), formatBytes(hardware.memory))};
}

Error deadlineRefusal(const Job& job, const Demand& demand, const Run& fastest) {
    const bool capped = fastest.query.gpus * 2 > job.ceiling();
    return {fmt::format("{} at best, with the safety allowance, on {}, and the deadline is {}. {}",
                        formatDuration(seconds(*demand.volume / fastest.rate())),
                        formatCount(fastest.query.gpus, "GPU"),
                        formatDuration(days(*numberOf(job.workload, Input::Days))),
                        capped ? "Your ceiling on GPUs binds" : "More GPUs do not help at this batch size")};
}

/// Powers of two, and then the ceiling itself.
std::vector<int> rungsUpTo(double ceiling) {
    const int top = static_cast<int>(std::min<double>(ceiling, largestJob));
    std::vector<int> rungs;
    for (int gpus = 1; gpus < top; gpus *= 2) {
        rungs.push_back(gpus);
    }
    rungs.push_back(top);
    return rungs;
}

/// The layouts worth trying between `tooFew` GPUs and the rung that met the deadline.
std::vector<TrainingQuery> layoutsBetween(const Job& job, const Trainer& trainer, const Run& enough,
                                          const std::optional<Run>& before, int tooFew, double memoryFloor) {
    std::vector<TrainingQuery> layouts{enough.query};
    if (enough.query.gpus > 2 * job.perServer() || enough.query.gpus % job.perServer() != 0) {
        const bool tried = before && before->query.gpus == tooFew;
        const auto smaller = tried || tooFew < std::max(1.0, memoryFloor) ? before : trainer.bestOn(tooFew);
        layouts.push_back(smaller ? smaller->query : enough.query);
    }
    return layouts;
}

} // namespace

Result<Found> sizeTraining(const Job& job, const Hardware& hardware) {
    Result<ModelShape> shape = shapeOf(job.workload, job.catalog);
    const Result<Needs> needs = needsOf(job.workload, job.catalog);
    if (!shape || !needs) {
        return fail(!shape ? shape.error() : needs.error());
    }
    const Trainer trainer(job, std::move(*shape), hardware);
    const Demand demand = demandOf(job.workload);
    const std::vector<int> rungs = rungsUpTo(job.ceiling());
    const double memoryFloor = needs->totalMemory() / hardware.memory;
    const double computeFloor =
        needs->teraflops * 1e12 / (hardware.flopsAt(trainer.base().precision) * highestUtilisation);

    std::optional<Run> largest;
    std::optional<Run> fastest;
    // Returns whether the rung meets the deadline.
    const auto attempt = [&](int gpus) {
        const std::optional<Run> run = gpus >= memoryFloor ? trainer.bestOn(gpus) : std::nullopt;
        largest = run ? run : largest;
        fastest = run && run->rate() > (fastest ? fastest->rate() : 0) ? run : fastest;
        return run && run->estimate.fits && run->rate() >= demand.rate;
    };
    for (std::size_t rung = 0; rung < rungs.size(); ++rung) {
        const std::optional<Run> before = largest;
        if (rungs[rung] < computeFloor || !attempt(rungs[rung])) {
            continue;
        }
        const int tooFew = rung > 0 ? rungs[rung - 1] : 0;
        const std::vector<TrainingQuery> layouts = layoutsBetween(job, trainer, *largest, before, tooFew, memoryFloor);
        return deployTraining(job, hardware, demand, trainer.narrowed(*largest, tooFew, layouts, demand.rate));
    }
    // The rungs that were skipped as too slow may still hold the best that can be done.
    for (auto rung = rungs.rbegin(); rung != rungs.rend() && (!fastest || *rung * 4 > fastest->query.gpus); ++rung) {
        if (*rung < computeFloor && attempt(*rung)) {
            return deployTraining(job, hardware, demand, *largest);
        }
    }
    return fail(fastest ? deadlineRefusal(job, demand, *fastest) : trainingRefusal(job, hardware, *needs, largest));
}

} // namespace rackwright::search
