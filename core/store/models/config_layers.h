// Private to this folder: what each layer of a model holds, however its configuration spells that.
#pragma once

#include "core/catalog/model_shape.h"
#include "core/store/models/config_keys.h"

namespace rackwright::config {

using Count = std::int64_t;

// Far above any real model, and low enough that no parameter count overflows.
inline constexpr Count mostLayers = 2048;
inline constexpr Count mostHidden = 131'072;
inline constexpr Count mostWidth = 1'048'576;
inline constexpr Count mostHeads = 2048;
inline constexpr Count mostHeadSize = 8192;
inline constexpr Count mostExperts = 4096;
inline constexpr Count mostTokens = 1'000'000'000;

enum class Mixer { None, Full, Windowed, Recurrent };
enum class FeedForward { None, Dense, Experts };

struct Layer {
    Mixer mixer = Mixer::Full;
    FeedForward feedForward = FeedForward::Dense;
    /// A windowed layer that also keeps the past, at one entry for so many tokens.
    Count compression = 0;
    /// It attends to a chosen few, and whether it has an index of its own to choose them.
    bool sparse = false;
    bool indexed = false;
    bool sharesCache = false;
    /// Where they differ from layer to layer.
    std::optional<Count> kvHeads;
    std::optional<Count> width;
    /// Plain square matrices that stand in for its blocks.
    Count linearBlocks = 0;

    /// Set once its blocks are read.
    Count mixerParameters = 0;
    Count denseParameters = 0;
};
using Layers = std::vector<Layer>;

Count windowOf(const ConfigKeys& keys);
Count expertsOf(const ConfigKeys& keys);
Layers layersOf(const ConfigKeys& keys, Count hidden);

/// Fills in the shape's blocks, and each layer's parameters.
void readBlocks(const ConfigKeys& keys, Layers& layers, ModelShape& shape);

/// Fills in how the shape's weights are stored. `root` may hold `text`, or be it.
void readStorage(const ConfigKeys& root, const ConfigKeys& text, const Layers& layers, ModelShape& shape);

/// Under this key, a stored configuration keeps the size that the checkpoint's index gave.
inline constexpr const char* checkpointBytesKey = "checkpoint_bytes";

} // namespace rackwright::config
