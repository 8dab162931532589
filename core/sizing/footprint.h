#pragma once

#include "core/catalog/model_shape.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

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

/// What the attention heads of every block can be divided by; 1 for a model with none.
inline std::int64_t headsOf(const ModelShape& shape) {
    std::int64_t heads = 0;
    for (const AttentionBlocks& blocks : shape.attention) {
        heads = std::gcd(heads, blocks.heads);
    }
    return std::max<std::int64_t>(heads, 1);
}

/// The entries that these blocks keep of `context` tokens besides their window.
inline double farEntries(const AttentionBlocks& blocks, double context) {
    return blocks.stride > 0 ? context / real(blocks.stride) : 0;
}

/// The values that one of these blocks keeps for a context of so many tokens.
inline double cachedValues(const AttentionBlocks& blocks, double context) {
    const double far = farEntries(blocks, context);
    return blocks.sharesCache ? 0
                              : real(blocks.cachedValues) * (std::min(context, real(blocks.window)) + far) +
                                    real(blocks.indexSize) * far;
}

/// The entries that a token attends to, as a mean over the positions from `first` to `last`.
inline double attendedEntries(const AttentionBlocks& blocks, double first, double last) {
    const auto meanUpTo = [&](double most) {
        const double knee = std::clamp(most, first, std::max(first, last));
        return last > first ? ((knee - first) * (first + knee) / 2 + (last - knee) * most) / (last - first)
                            : std::min(last, most);
    };
    return meanUpTo(real(blocks.window)) +
           farEntries(blocks, meanUpTo(blocks.selected > 0 ? real(blocks.selected * blocks.stride) : last));
}

/// The operations of attention itself for one token, as a mean over the positions from `first` to `last`.
/// Latent attention decodes against the compressed cache itself, at its greater width.
inline double attentionFlops(const ModelShape& shape, double first, double last, bool decoding = false) {
    double flops = 6 * real(shape.recurrent.count) * real(shape.recurrent.stateValues);
    for (const AttentionBlocks& blocks : shape.attention) {
        const bool compressed = blocks.latent && (decoding || blocks.selected > 0);
        const double width = real(compressed ? 2 * blocks.cachedValues : blocks.keySize + blocks.valueSize);
        flops += 2 * real(blocks.count) *
                 (real(blocks.heads) * width * attendedEntries(blocks, first, last) +
                  real(blocks.indexHeads * blocks.indexSize) * farEntries(blocks, (first + last) / 2));
    }
    return flops;
}

/// The sum of something over all blocks of some kinds.
template <class Blocks, class Each>
double totalOf(const std::vector<Blocks>& kinds, Each each) {
    double total = 0;
    for (const Blocks& blocks : kinds) {
        total += real(blocks.count) * static_cast<double>(std::invoke(each, blocks));
    }
    return total;
}

/// The fullest pipeline stage's share of the layers.
inline double stageShare(const ModelShape& shape, int stages) {
    return std::ceil(real(shape.layers) / stages) / real(shape.layers);
}

} // namespace rackwright
