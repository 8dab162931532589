#include "core/base/format.h"
#include "core/sizing/calibration.h"
#include "core/sizing/imaging.h"
#include "core/workload/workload_search.h"

#include <fmt/format.h>

namespace rackwright::search {
namespace {

/// Beyond this, the batch of a data-parallel vision job is too large to train well.
constexpr int largestVisionJob = 8192;
/// A photograph as training sets store it.
constexpr double bytesPerStoredImage = 110e3;

Result<ImageModel> modelOf(const Workload& workload) {
    return findImageModel(trains(workload.kind) ? ImagingTask::VisionTraining : ImagingTask::Diffusion,
                          textOf(workload, Input::ImageModel));
}

ImagingQuery queryOf(const Workload& workload) {
    const std::optional<double> steps = numberOf(workload, Input::Steps);
    return {.precision = precisionOf(workload, Precision::Bf16, false),
            .resolution = numberOf(workload, Input::Resolution),
            .steps = steps ? std::optional(static_cast<int>(*steps)) : std::nullopt};
}

/// A model with a query on one kind of hardware.
struct Setting {
    ImageModel model;
    Hardware hardware;
    ImagingQuery query;

    ImagingEstimate estimate() const { return estimateImaging(model, hardware, query); }
    double rateOn(int gpus) const {
        Setting wider = *this;
        wider.query.gpus = gpus;
        return wider.estimate().imagesPerSecond.value;
    }
};

double marginOf(const Job& job, const ImagingEstimate& estimate) {
    return job.marginOn(widened(builtInCalibration().imageRate, estimate.evidence));
}

Found deployImaging(Sizing sizing, const Setting& setting) {
    const ImagingEstimate estimate = setting.estimate();
    sizing.binding = bindingOf(estimate.bottleneck);
    sizing.memory = partsOf(estimate.memory);
    if (estimate.powerPerGpu) {
        sizing.gpuPower = *estimate.powerPerGpu * sizing.gpusAtWork();
    }
    setPrecision(sizing, setting.query.precision, setting.hardware);
    sizing.evidence = estimate.evidence;
    return {std::move(sizing), [=] { return explain(setting.model, setting.hardware, setting.query, estimate); }};
}

Result<Found> sizeDiffusion(const Job& job, const Setting& setting) {
    const Demand demand = demandOf(job.workload);
    const ImagingEstimate estimate = setting.estimate();
    const Duration trip = milliseconds(*numberOf(job.workload, Input::RoundTripMs));
    const Duration target = seconds(numberOf(job.workload, Input::ImageSeconds).value_or(HUGE_VAL));
    const Ranged<Duration>& wait = estimate.latency;
    const double margin = marginOf(job, estimate);
    const Duration sized = wait.value * margin;
    if (sized + trip > target) {
        return fail(fmt::format("{} s for one image at best, with the safety allowance, and {} s required. {}",
                                formatAmount(inSeconds(sized + trip)), formatAmount(inSeconds(target)),
                                sized <= target ? "The network round trip binds; an edge site nearer the users would do"
                                                : bindingOf(estimate.bottleneck) + " binds"));
    }
    return replicate(job, demand, 1, estimate.imagesPerSecond, estimate.imagesPerSecond.value / margin)
        .map([&](Sizing sizing) {
            sizing.layout = "One copy a GPU";
            sizing.timePerImage = {wait.value + trip, wait.low + trip, wait.high + trip};
            sizing.mostServers = wait.high + trip > target ? std::nullopt : sizing.mostServers;
            if (sizing.copies == 1) {
                sizing.migSlices = fewestSlices(job, setting.hardware, [&](const Hardware& slice) {
                    const ImagingEstimate part = estimateImaging(setting.model, slice, setting.query);
                    return part.fits && part.latency.value * margin + trip <= target &&
                           part.imagesPerSecond.value / margin >= demand.amount;
                });
            }
            return deployImaging(std::move(sizing), setting);
        });
}

Result<Found> sizeVision(const Job& job, Setting setting) {
    const Demand demand = demandOf(job.workload);
    const int most = static_cast<int>(std::min<double>(job.ceiling(), largestVisionJob));
    const double margin = marginOf(job, setting.estimate());
    int tooFew = 0;
    int enough = 1;
    while (setting.rateOn(enough) / margin < demand.rate) {
        if (enough == most) {
            return fail(fmt::format(
                "{} images/s at best, on {}, and {} are required. {}", formatAmount(setting.rateOn(most) / margin),
                formatCount(most, "GPU"), formatAmount(demand.rate),
                most < largestVisionJob ? "Your ceiling on GPUs binds" : "One job cannot use more GPUs"));
        }
        tooFew = enough;
        enough = std::min(most, enough * 2);
    }
    while (enough - tooFew > 1) {
        const int middle = (tooFew + enough) / 2;
        (setting.rateOn(middle) / margin >= demand.rate ? enough : tooFew) = middle;
    }
    setting.query.gpus = enough;
    Sizing sizing = oneJob(job, demand, enough, setting.estimate().imagesPerSecond, margin);
    sizing.layout = fmt::format("DP {}", enough);
    return deployImaging(std::move(sizing), setting);
}

} // namespace

Result<Found> sizeImaging(const Job& job, const Hardware& hardware) {
    return modelOf(job.workload).and_then([&](const ImageModel& model) -> Result<Found> {
        const Setting setting{model, hardware, queryOf(job.workload)};
        if (const ImagingEstimate alone = setting.estimate(); !alone.fits) {
            return fail(fmt::format("Not enough memory: {} needs {} for one image at a time, and a GPU has {}",
                                    model.name, formatBytes(alone.memory.total()), formatBytes(hardware.memory)));
        }
        return trains(job.workload.kind) ? sizeVision(job, setting) : sizeDiffusion(job, setting);
    });
}

Result<Needs> imagingNeeds(const Workload& workload) {
    return modelOf(workload).map([&](const ImageModel& model) {
        const ImagingQuery query = queryOf(workload);
        const double rate = demandOf(workload).rate;
        const double area = std::pow(*query.resolution / model.resolution, 2);
        const double passes = trains(workload.kind) ? 3 : model.passesPerStep * query.steps.value_or(model.usualSteps);
        Needs needs{.weights = bytes(model.parameters * bytesPerValue(query.precision)),
                    .precision = std::string(labelOf(query.precision)),
                    .teraflops = rate * passes * area * (model.matrixFlops + area * model.attentionFlops) / 1e12,
                    .dataRate = trains(workload.kind) ? rate * bytesPerStoredImage * std::max(1.0, area) : 0};
        needs.memory = {{"Weights", needs.weights}};
        return needs;
    });
}

Working describeImageModel(const Workload& workload) {
    const Result<ImageModel> model = modelOf(workload);
    if (!model) {
        return {};
    }
    Working working{{"Parameters", formatScaled(model->parameters)},
                    {"One pass at " + formatNumber(model->resolution) + " px",
                     formatAmount((model->matrixFlops + model->attentionFlops) / 1e9) + " GFLOP"}};
    if (!trains(workload.kind)) {
        working.push_back({"Usual steps", formatNumber(model->usualSteps)});
    }
    return working;
}

} // namespace rackwright::search
