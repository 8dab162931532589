#include "core/design/matrix/matrix_profiles.h"

#include "core/workload/workload_needs.h"

#include <algorithm>

namespace rackwright {
namespace {

/// Up to about here, one mid-range GPU holds a model with room for its cache.
constexpr double largestSmallModel = 15e9;

// Weights are in the order of Criterion, and sum to 100:
// cost, memory, bandwidth, compute, latency, interconnect, storage, software, power, lead time.
constexpr auto profiles = std::to_array<Profile>({
    {"small-inference",
     "Small-model inference",
     "Moderate: one GPU holds it",
     "Moderate, rising with traffic",
     "Low",
     "High when people wait",
     "One GPU or a MIG slice, rented or in a small server",
     {{40, 5, 5, 5, 15, 0, 0, 10, 10, 10}}},
    {"large-inference",
     "Large-model inference",
     "High: weights may span GPUs",
     "Moderate to high",
     "Moderate, for tensor parallelism",
     "High for chat, less for an API",
     "Multi-GPU servers, owned or hosted",
     {{30, 12, 10, 8, 10, 5, 2, 10, 8, 5}}},
    {"agentic",
     "Agentic inference",
     "High, for long contexts",
     "Moderate to high",
     "Low to moderate",
     "Moderate to high",
     "Multi-GPU servers with the most memory on each GPU",
     {{30, 18, 10, 7, 8, 3, 2, 10, 7, 5}}},
    {"batch",
     "Batch processing",
     "Low to moderate",
     "Moderate",
     "Low",
     "Low",
     "Interruptible rented GPUs, or owned ones in their idle hours",
     {{50, 4, 4, 8, 0, 0, 5, 10, 14, 5}}},
    {"fine-tuning",
     "Fine-tuning",
     "Moderate to high",
     "High",
     "Low to moderate",
     "Low",
     "One server for adapters; rent it if runs are rare",
     {{35, 10, 4, 15, 2, 5, 4, 13, 7, 5}}},
    {"training",
     "Full training",
     "Very high, for the optimizer",
     "Very high",
     "High across servers",
     "Low",
     "A cluster with its own fabric; the deadline sets its size",
     {{28, 12, 4, 16, 0, 12, 5, 12, 7, 4}}},
    {"vision-training",
     "Vision training",
     "High at large resolutions",
     "High",
     "High for large models",
     "Low",
     "A multi-GPU server close to fast storage",
     {{33, 8, 4, 14, 0, 7, 10, 12, 7, 5}}},
    {"diffusion",
     "Diffusion inference",
     "Moderate to high",
     "High",
     "Low",
     "Moderate",
     "Single GPUs with enough memory, added as traffic grows",
     {{38, 8, 4, 15, 8, 0, 0, 12, 10, 5}}},
    {"custom",
     "Custom",
     "As stated",
     "Depends on the code",
     "Depends on the code",
     "Depends on the code",
     "Try the code on rented GPUs before buying",
     {{40, 8, 8, 10, 0, 4, 2, 13, 10, 5}}},
});

std::string_view profileKey(const Workload& workload, const Catalog& catalog) {
    if (isStated(workload, Input::Profile)) {
        return textOf(workload, Input::Profile);
    }
    if (workload.kind == WorkloadKind::LlmInference) {
        const Result<Needs> needs = needsOf(workload, catalog);
        return needs && needs->parameters <= largestSmallModel ? "small-inference" : "large-inference";
    }
    return textOf(workload, Input::Method) == "full" ? "training" : keyOf(workload.kind);
}

} // namespace

std::span<const Profile> allProfiles() {
    return profiles;
}

const Profile& profileOf(const Workload& workload, const Catalog& catalog) {
    const auto* const found = std::ranges::find(profiles, profileKey(workload, catalog), &Profile::key);
    return found != profiles.end() ? *found : profiles.back();
}

PerCriterion weightsOf(const Workload& workload, const Catalog& catalog) {
    PerCriterion weights = profileOf(workload, catalog).weights;
    for (const Named<Criterion>& criterion : namesOf<Criterion>) {
        weights[criterion.value] = statedWeight(workload, criterion.value).value_or(weights[criterion.value]);
    }
    return weights;
}

} // namespace rackwright
