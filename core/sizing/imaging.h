#pragma once

#include "core/base/working.h"
#include "core/sizing/estimate.h"
#include "core/sizing/hardware.h"

#include <span>
#include <string_view>

namespace rackwright {

struct Calibration;

enum class ImagingTask { VisionTraining, Diffusion };

/// A reference model. Its work is that of one forward pass over one image at `resolution`.
struct ImageModel {
    std::string_view id;
    std::string_view name;
    ImagingTask task = ImagingTask::VisionTraining;
    double resolution = 0;
    /// All that stay in memory, text encoders included.
    double parameters = 0;
    double matrixFlops = 0;
    double attentionFlops = 0;
    /// Values that its matrix products and convolutions write.
    double activations = 0;
    /// Two where guidance takes a second pass without the prompt.
    double passesPerStep = 1;
    /// Turning the last latent into pixels.
    double decoderFlops = 0;
    int usualSteps = 1;
    std::string_view basis;
};

/// The models of catalog/calibration/image_models.json.
std::span<const ImageModel> imageModels();

/// The task's model of that id, or its first if `id` is empty. A refusal lists the choices.
Result<ImageModel> findImageModel(ImagingTask task, std::string_view id);

/// Every GPU holds a whole copy of the model.
struct ImagingQuery {
    int gpus = 1;
    Precision precision = Precision::Bf16;
    /// The side of a square image. Left out: the model's own.
    std::optional<double> resolution;
    /// Denoising steps. Left out: the model's usual number.
    std::optional<int> steps;
    /// Images at a time on each GPU. Left out: 1 for diffusion, and as many as fit, up to 256, for training.
    std::optional<int> batch;
    /// Diffusion through a compiler such as TensorRT, rather than plain PyTorch.
    bool compiled = false;
};

struct ImagingEstimate {
    /// Speeds are given regardless.
    bool fits = false;
    MemoryUse memory;
    int batch = 1;
    /// Over all the GPUs.
    Ranged<double> imagesPerSecond;
    /// For one batch: the wait for a generated image, or one training step.
    Ranged<Duration> latency;
    Bottleneck bottleneck = Bottleneck::MemoryCapacity;
    std::optional<Power> powerPerGpu;
    Evidence evidence = Evidence::None;
};

/// A roofline estimate. The query's numbers must be positive.
ImagingEstimate estimateImaging(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query);
ImagingEstimate estimateImaging(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query,
                                const Calibration& calibration);

/// The assumptions and figures behind an estimate, for people.
Working explain(const ImageModel& model, const Hardware& hardware, const ImagingQuery& query,
                const ImagingEstimate& estimate);

} // namespace rackwright
