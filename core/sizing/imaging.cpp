#include "core/sizing/imaging.h"

#include "core/base/text.h"
#include "core/sizing/links.h"

namespace rackwright {
namespace {

constexpr double largestUsefulBatch = 256;
/// Training keeps each output, and what its norm and activation function make of it, at 16 bits.
constexpr double keptBytesPerActivation = 8;
/// The decoder's widest tensors: about four of 256 channels at 16 bits.
constexpr double decoderBytesPerPixel = 2048;

void allot(ImagingEstimate& estimate, const ImageModel& model, const Hardware& hardware, const ImagingQuery& query,
           double area) {
    MemoryUse& memory = estimate.memory;
    memory.weights = bytes(2 * model.parameters);
    memory.runtime = std::min(gibibytes(2), hardware.memory * 0.1);
    Bytes perImage = bytes(decoderBytesPerPixel * model.resolution * model.resolution * area);
    double batch = 1;
    if (model.task == ImagingTask::VisionTraining) {
        memory.gradients = bytes(4 * model.parameters);
        memory.optimizer = bytes(12 * model.parameters);
        perImage = bytes(keptBytesPerActivation * model.activations * area);
        batch = std::clamp(std::floor((hardware.memory - memory.total()) / perImage), 1.0, largestUsefulBatch);
    }
    estimate.batch = query.batch.value_or(static_cast<int>(batch));
    memory.activations = perImage * estimate.batch;
    estimate.fits = memory.total() <= hardware.memory;
}

Evidence imagingEvidence(const ImageModel& model, const Hardware& hardware) {
    if (hardware.family == ChipFamily::Unmeasured) {
        return Evidence::None;
    }
    // Vision training rests on one model on one chip.
    const bool measuredChip = hardware.family == ChipFamily::Hopper || hardware.family == ChipFamily::Blackwell ||
                              hardware.family == ChipFamily::Graphics || hardware.family == ChipFamily::Instinct300 ||
                              hardware.family == ChipFamily::Instinct350;
    const bool measured = model.task == ImagingTask::Diffusion && measuredChip;
    return measured ? Evidence::Measured : Evidence::Related;
}

} // namespace

Result<ImageModel> findImageModel(ImagingTask task, std::string_view id) {
    std::vector<std::string> choices;
    for (const ImageModel& model : imageModels()) {
        if (model.task != task) {
            continue;
        }
        if (id.empty() || model.id == normalisedKey(id, '-')) {
            return model;
        }
        choices.emplace_back(model.id);
    }
    return fail(inQuotes(id) + " is not one of the reference models, which are " + listed(choices));
}

ImagingEstimate estimateImaging(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query) {
    return estimateImaging(model, hardware, query, builtInCalibration());
}

ImagingEstimate estimateImaging(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query,
                                const Calibration& calibration) {
    const ImagingConstants& constants = calibration.imaging;
    const bool training = model.task == ImagingTask::VisionTraining;
    const double area = std::pow(query.resolution.value_or(model.resolution) / model.resolution, 2);
    ImagingEstimate estimate{.evidence = imagingEvidence(model, hardware)};
    allot(estimate, model, hardware, query, area);

    // Image models have small matrices, which fill a large chip less well than a small one.
    const ChipConstants chip = calibration.of(hardware.family);
    const double filled = constants.matmul * chip.compute / (1 + hardware.flops16 / constants.halfFilledFlops);
    const double passes = training ? 3 : model.passesPerStep * query.steps.value_or(model.usualSteps);
    const double rate = hardware.flopsAt(query.precision) * filled;
    const double attentionRate = hardware.flops16 * filled * constants.attention;
    const double bytesEach = training         ? constants.trainingBytes
                             : query.compiled ? constants.compiledBytes
                                              : constants.eagerBytes;
    const double compute = estimate.batch * area *
                           (passes * (model.matrixFlops / rate + area * model.attentionFlops / attentionRate) +
                            model.decoderFlops / (hardware.flops16 * filled));
    const double memory =
        estimate.batch * area * passes * model.activations * bytesEach / (hardware.memoryBytesPerSecond * chip.memory);
    const double links = training ? Group(hardware, calibration.links, query.gpus).allReduce(4 * model.parameters) : 0;
    const double waiting = training ? (compute + memory) * constants.stragglers * std::log2(query.gpus) : 0;
    const double total = compute + memory + links + waiting;

    const Spread spread = calibration.imageRate;
    estimate.imagesPerSecond = ranged(estimate.batch / total * query.gpus, spread, estimate.evidence);
    estimate.latency = ranged(seconds(total), {spread.above, spread.below}, estimate.evidence);
    const Bottleneck onChip = memory > compute ? Bottleneck::MemoryBandwidth : Bottleneck::Compute;
    const Bottleneck slowest = links > std::max(compute, memory) ? Bottleneck::Interconnect : onChip;
    estimate.bottleneck = estimate.fits ? slowest : Bottleneck::MemoryCapacity;
    estimate.powerPerGpu = expectedDraw(hardware, calibration.power, compute / total, memory / total);
    return estimate;
}

} // namespace rackwright
