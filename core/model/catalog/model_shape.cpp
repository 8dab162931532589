#include "core/model/catalog/model_shape.h"

#include "core/model/base/format.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

std::string number(std::int64_t value) {
    return formatNumber(static_cast<double>(value));
}

std::string describeAttention(const AttentionBlocks& blocks) {
    std::string text = number(blocks.count) + " blocks of " + number(blocks.heads) + " heads, ";
    text += blocks.latent ? "sharing a latent cache of " + number(blocks.cachedValues) + " values"
                          : number(blocks.kvHeads) + " KV heads of size " + number(blocks.keySize);
    return blocks.window > 0 ? text + ", over the last " + number(blocks.window) + " tokens" : text;
}

std::int64_t nearestMultiple(double value, std::int64_t step) {
    return std::max<std::int64_t>(1, std::llround(value / static_cast<double>(step))) * step;
}

} // namespace

std::int64_t expertParameterCount(const ModelShape& shape) {
    return shape.mixture.count * shape.mixture.experts * shape.mixture.parametersPerExpert;
}

std::int64_t trunkParameterCount(const ModelShape& shape) {
    return shape.attention.count * shape.attention.parameters +
           shape.windowedAttention.count * shape.windowedAttention.parameters +
           shape.recurrent.count * shape.recurrent.parameters + shape.dense.count * shape.dense.parameters +
           shape.mixture.count * shape.mixture.sharedParameters;
}

std::int64_t parameterCount(const ModelShape& shape) {
    const std::int64_t embeddings = shape.vocabulary * shape.hiddenSize * (shape.tiedEmbeddings ? 1 : 2);
    return embeddings + trunkParameterCount(shape) + expertParameterCount(shape) + shape.otherParameters +
           shape.encoderParameters;
}

std::int64_t activeParameterCount(const ModelShape& shape) {
    const ExpertBlocks& mixture = shape.mixture;
    const std::int64_t idle = mixture.count * (mixture.experts - mixture.activeExperts) * mixture.parametersPerExpert;
    return parameterCount(shape) - idle - shape.encoderParameters;
}

std::int64_t kvBytesPerToken(const ModelShape& shape) {
    return 2 * (shape.attention.count * shape.attention.cachedValues +
                shape.windowedAttention.count * shape.windowedAttention.cachedValues);
}

ModelShape shapeFromParameterCount(double parameters) {
    const double wanted = std::isnan(parameters) ? 1e6 : std::clamp(parameters, 1e6, 1e14);
    // The proportions of the Llama 3 family: about 13 h² parameters a layer, and a layer to every 115 of h.
    const double idealHidden = std::cbrt(wanted * 115 / 13);
    const std::int64_t headSize = 128;
    const std::int64_t hidden = nearestMultiple(idealHidden, idealHidden > 2500 ? 8 * headSize : headSize);
    const std::int64_t heads = hidden / headSize;
    const std::int64_t kvHeads = heads % 8 == 0 ? 8 : heads;
    const auto h = static_cast<double>(hidden);

    ModelShape shape;
    shape.architecture = "dense";
    shape.hiddenSize = hidden;
    shape.vocabulary = std::min<std::int64_t>(128'000, std::llround(wanted / 8 / h));
    const double inLayers = wanted - 2 * h * static_cast<double>(shape.vocabulary);
    shape.layers = nearestMultiple(inLayers / (13 * h * h), 1);
    shape.attention = {.count = shape.layers,
                       .heads = heads,
                       .kvHeads = kvHeads,
                       .keySize = headSize,
                       .valueSize = headSize,
                       .cachedValues = 2 * kvHeads * headSize,
                       .parameters = 2 * hidden * (heads + kvHeads) * headSize};
    const double feedForward =
        inLayers / static_cast<double>(shape.layers) - static_cast<double>(shape.attention.parameters);
    const std::int64_t width = nearestMultiple(feedForward / (3 * h), 1);
    shape.dense = {.count = shape.layers, .width = width, .parameters = 3 * hidden * width};
    shape.approximate = true;
    shape.warnings = {"Only a parameter count was given, so a typical dense shape is assumed. The KV cache of a real "
                      "model of this size can be several times larger or smaller."};
    return shape;
}

Working describe(const ModelShape& shape) {
    Working lines{{"Architecture", shape.architecture + (shape.approximate ? " (approximate)" : "")},
                  {"Parameters", number(parameterCount(shape))},
                  {"Active for one token", number(activeParameterCount(shape))},
                  {"Layers", number(shape.layers)},
                  {"Hidden size", number(shape.hiddenSize)},
                  {"Vocabulary", number(shape.vocabulary) + (shape.tiedEmbeddings ? ", tied embeddings" : "")}};
    if (shape.attention.count > 0) {
        lines.push_back({"Attention", describeAttention(shape.attention)});
    }
    if (shape.windowedAttention.count > 0) {
        lines.push_back({"Windowed attention", describeAttention(shape.windowedAttention)});
    }
    if (shape.recurrent.count > 0) {
        lines.push_back({"Recurrent", number(shape.recurrent.count) + " blocks with a state of " +
                                          number(shape.recurrent.stateValues) + " values"});
    }
    if (shape.dense.count > 0) {
        lines.push_back({"Feed-forward", number(shape.dense.count) + " blocks of width " + number(shape.dense.width)});
    }
    if (shape.hasExperts()) {
        const ExpertBlocks& mixture = shape.mixture;
        lines.push_back({"Experts", number(mixture.count) + " blocks that use " + number(mixture.activeExperts) +
                                        " of " + number(mixture.experts) + ", of width " + number(mixture.width)});
    }
    if (shape.encoderParameters > 0) {
        lines.push_back({"Image encoder", "about " + formatScaled(static_cast<double>(shape.encoderParameters))});
    }
    lines.push_back({"KV cache a token, at 16 bits", number(kvBytesPerToken(shape)) + " bytes"});
    lines.push_back({"Longest context", shape.maxContext ? number(*shape.maxContext) + " tokens" : "not stated"});
    lines.push_back({"Published as", std::string(labelOf(shape.publishedPrecision))});
    return lines;
}

} // namespace rackwright
