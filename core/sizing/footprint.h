#pragma once

#include "core/model/catalog/model_shape.h"

#include <algorithm>
#include <cmath>

// A model's counts as the real numbers that the estimators multiply.
namespace rackwright {

constexpr double real(std::int64_t count) {
    return static_cast<double>(count);
}

struct Footprint {
    explicit Footprint(const ModelShape& shape)
        : hidden(real(shape.hiddenSize)), layers(real(shape.layers)), blocks(real(shape.blocks())),
          expertBlocks(real(shape.mixture.count)), experts(real(shape.mixture.experts)),
          expertsPerToken(real(shape.mixture.activeExperts)), trunk(real(trunkParameterCount(shape))),
          routed(real(expertParameterCount(shape))), activeRouted(experts > 0 ? routed * expertsPerToken / experts : 0),
          head(real(shape.vocabulary) * hidden), unquantised(real(parameterCount(shape)) - trunk - routed) {}

    double hidden;
    double layers;
    double blocks;
    double expertBlocks;
    double experts;
    double expertsPerToken;
    // The rest are numbers of parameters.
    double trunk;
    double routed;
    double activeRouted;
    /// The matrix that turns a hidden state into a score for each word.
    double head;
    /// Embeddings, norms and an image encoder stay at 16 bits whatever the other weights are.
    double unquantised;

    /// An adapter pairs each matrix with two thin ones; a block's matrices have about 10 h rows and columns in all.
    double adapterParameters(int rank) const { return rank * 10 * hidden * blocks; }
};

/// The attention heads that tensor parallelism divides; 1 for a model with none.
inline std::int64_t headsOf(const ModelShape& shape) {
    return std::max({shape.attention.heads, shape.windowedAttention.heads, std::int64_t{1}});
}

/// How many of `context` tokens these blocks look at.
inline double visibleTokens(const AttentionBlocks& blocks, double context) {
    return blocks.window > 0 ? std::min(context, real(blocks.window)) : context;
}

/// The mean of visibleTokens over the positions from `first` to `last`.
inline double meanVisibleTokens(const AttentionBlocks& blocks, double first, double last) {
    const double knee = std::max(first, visibleTokens(blocks, last));
    if (last <= first) {
        return visibleTokens(blocks, last);
    }
    return ((knee - first) * (first + knee) / 2 + (last - knee) * visibleTokens(blocks, last)) / (last - first);
}

/// The operations of attention itself for one token, as a mean over the positions from `first` to `last`.
inline double attentionFlops(const ModelShape& shape, double first, double last) {
    const auto flopsOf = [&](const AttentionBlocks& blocks) {
        return 2 * real(blocks.count * blocks.heads * (blocks.keySize + blocks.valueSize)) *
               meanVisibleTokens(blocks, first, last);
    };
    return flopsOf(shape.attention) + flopsOf(shape.windowedAttention) +
           6 * real(shape.recurrent.count) * real(shape.recurrent.stateValues);
}

/// The fullest pipeline stage's share of the layers.
inline double stageShare(const ModelShape& shape, int stages) {
    return std::ceil(real(shape.layers) / stages) / real(shape.layers);
}

} // namespace rackwright
