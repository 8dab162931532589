// Which kinds of serving have been measured.
#include "core/sizing/calibration.h"
#include "core/sizing/inference.h"

#include <algorithm>

namespace rackwright {
namespace {

enum class ModelKind { Dense, Mixture, LatentMixture, Hybrid };
enum class LayoutKind { Tensor, Expert, DataAttention, Pipeline, WideTensor };
constexpr std::array modelKinds{"dense", "mixture", "latent-mixture", "hybrid"};
constexpr std::array layoutKinds{"tensor", "expert", "data-attention", "pipeline", "wide-tensor"};

ModelKind modelKindOf(const ModelShape& shape) {
    if (shape.recurrent.count > 0) {
        return ModelKind::Hybrid;
    }
    if (!shape.hasExperts()) {
        return ModelKind::Dense;
    }
    return std::ranges::any_of(shape.attention, &AttentionBlocks::latent) ? ModelKind::LatentMixture
                                                                          : ModelKind::Mixture;
}

LayoutKind layoutKindOf(const InferenceQuery& query) {
    constexpr int usualServer = 8;
    if (query.pp > 1) {
        return LayoutKind::Pipeline;
    }
    if (query.tp > usualServer) {
        return LayoutKind::WideTensor;
    }
    if (query.ep > query.tp) {
        return LayoutKind::DataAttention;
    }
    return query.ep > 1 ? LayoutKind::Expert : LayoutKind::Tensor;
}

std::string kindText(std::string_view family, std::size_t model, std::size_t layout, Tuning tuning) {
    return std::string(family) + " " + modelKinds.at(model) + " " + layoutKinds.at(layout) + " " +
           std::string(keyOf(tuning));
}

/// By chip, kind of model and kind of layout: a bit for each tuning that was measured.
using Measured =
    std::array<std::array<std::array<unsigned, layoutKinds.size()>, modelKinds.size()>, namesOf<ChipFamily>.size()>;

const Measured& measuredKinds() {
    static const Measured table = [] {
        Measured all{};
        for (const Named<ChipFamily>& family : namesOf<ChipFamily>) {
            for (std::size_t kind = 0; kind < modelKinds.size() * layoutKinds.size(); ++kind) {
                const std::size_t model = kind / layoutKinds.size();
                const std::size_t layout = kind % layoutKinds.size();
                for (const Tuning tuning : {Tuning::Typical, Tuning::Tuned}) {
                    const bool listed =
                        std::ranges::count(measuredServing(), kindText(family.key, model, layout, tuning)) > 0;
                    all.at(static_cast<std::size_t>(family.value)).at(model).at(layout) |=
                        listed ? 1U << static_cast<unsigned>(tuning) : 0;
                }
            }
        }
        return all;
    }();
    return table;
}

} // namespace

std::string servingKindOf(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query) {
    return kindText(keyOf(hardware.family), static_cast<std::size_t>(modelKindOf(shape)),
                    static_cast<std::size_t>(layoutKindOf(query)), query.tuning);
}

Evidence evidenceFor(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query) {
    if (hardware.family == ChipFamily::Unmeasured) {
        return Evidence::None;
    }
    const unsigned tunings = measuredKinds()
                                 .at(static_cast<std::size_t>(hardware.family))
                                 .at(static_cast<std::size_t>(modelKindOf(shape)))
                                 .at(static_cast<std::size_t>(layoutKindOf(query)));
    const bool otherMethod = query.offloadedWeights > 0 || query.offloadedKv > 0 || query.adapters > 0 ||
                             query.weights == Precision::Int8 || query.speculativeTokens > 0 || query.prefill.gpus > 0;
    const bool otherModel =
        shape.approximate || std::ranges::any_of(shape.attention, [](const AttentionBlocks& blocks) {
            return blocks.selected > 0 || blocks.stride > 1;
        });
    return tunings != 0 && !otherMethod && !otherModel && isProvenLayout(query) ? Evidence::Measured
                                                                                : Evidence::Related;
}

bool isProvenLayout(const InferenceQuery& query) {
    // One run does not make a practice: it must have been measured with two kinds of chip or model.
    static const auto proven = [] {
        std::array<std::array<int, 2>, layoutKinds.size()> counts{};
        for (const auto& family : measuredKinds()) {
            for (const auto& model : family) {
                for (std::size_t layout = 0; layout < model.size(); ++layout) {
                    counts.at(layout)[0] += static_cast<int>(model.at(layout) & 1U);
                    counts.at(layout)[1] += model.at(layout) != 0 ? 1 : 0;
                }
            }
        }
        return counts;
    }();
    return proven.at(static_cast<std::size_t>(layoutKindOf(query))).at(static_cast<std::size_t>(query.tuning)) >= 2;
}

} // namespace rackwright
