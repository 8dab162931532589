#include "core/store/models/config_layers.h"

#include <algorithm>
#include <map>

namespace rackwright::config {
namespace {

using Json = nlohmann::json;

std::string wordIn(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

/// Calls `read` with each layer and its entry in a list, until it returns false. The list may go on, for the layers
/// that draft tokens.
template <class Read>
void readEach(const ConfigKeys& keys, const char* name, Layers& layers, Read read) {
    const Json* list = keys.anyList({name});
    bool sound = list == nullptr || list->size() >= layers.size();
    for (std::size_t index = 0; list != nullptr && sound && index < layers.size(); ++index) {
        sound = read(layers[index], (*list)[index]);
    }
    if (!sound) {
        keys.expected(name, "a known kind for each of " + std::to_string(layers.size()) + " layers");
    }
}

/// Calls `mark` with each layer that a list numbers, the first layer being `first`.
template <class Mark>
void markListed(const Json* list, Count first, Layers& layers, Mark mark) {
    for (const Json& entry : list != nullptr ? *list : Json::array()) {
        if (entry.is_number_integer() && entry >= first && entry < first + std::ssize(layers)) {
            mark(layers[static_cast<std::size_t>(entry.get<Count>() - first)]);
        }
    }
}

/// Nemotron-H's layers are each a single block.
bool setSingleBlock(Layer& layer, const std::string& word) {
    static const std::map<std::string, std::pair<Mixer, FeedForward>> kinds = [] {
        std::map<std::string, std::pair<Mixer, FeedForward>> all;
        all["*"] = all["attention"] = all["full_attention"] = {Mixer::Full, FeedForward::None};
        all["M"] = all["mamba"] = all["linear_attention"] = {Mixer::Recurrent, FeedForward::None};
        all["-"] = all["mlp"] = {Mixer::None, FeedForward::Dense};
        all["E"] = all["moe"] = {Mixer::None, FeedForward::Experts};
        return all;
    }();
    const auto kind = kinds.find(word);
    if (kind != kinds.end()) {
        std::tie(layer.mixer, layer.feedForward) = kind->second;
    }
    return kind != kinds.end();
}

/// The layers of a model that was searched for, and so follow no pattern.
void readSearchedBlocks(const ConfigKeys& keys, Layers& layers, Count hidden) {
    const Count heads = keys.required({"num_attention_heads"}, mostHeads);
    readEach(keys, "block_configs", layers, [&](Layer& layer, const Json& entry) {
        std::optional<Error> fault;
        const ConfigKeys block(entry, "", fault);
        const auto attention = block.section("attention");
        const auto ffn = block.section("ffn");
        if (!attention || !ffn) {
            return false;
        }
        const auto isAbsent = [&](const ConfigKeys& part) {
            const bool linear = part.flag("replace_with_linear").value_or(false);
            layer.linearBlocks += linear ? 1 : 0;
            return linear || part.flag("no_op").value_or(false);
        };
        layer.mixer = isAbsent(*attention) ? Mixer::None : Mixer::Full;
        layer.kvHeads = heads / attention->whole({"n_heads_in_group"}, heads).value_or(1);
        layer.feedForward = isAbsent(*ffn) ? FeedForward::None : FeedForward::Dense;
        layer.width = ffn->whole({"intermediate_size"}, mostWidth);
        if (const Json* factor = ffn->find("ffn_mult");
            factor != nullptr && factor->is_number() && *factor > 0 && *factor < 12) {
            constexpr Count multiple = 256;
            const auto width = static_cast<Count>(2 * factor->get<double>() * static_cast<double>(hidden) / 3);
            layer.width = (width + multiple - 1) / multiple * multiple;
        }
        return !fault;
    });
}

bool setMixer(Layer& layer, const std::string& word) {
    static const std::map<std::string, std::pair<Mixer, Count>> kinds{
        {"full_attention", {Mixer::Full, 0}},
        {"attention", {Mixer::Full, 0}},
        {"deepseek_sparse_attention", {Mixer::Full, 0}},
        {"sliding_attention", {Mixer::Windowed, 0}},
        {"chunked_attention", {Mixer::Windowed, 0}},
        {"compressed_sparse_attention", {Mixer::Windowed, 4}},
        {"heavily_compressed_attention", {Mixer::Windowed, 128}},
        {"linear_attention", {Mixer::Recurrent, 0}},
        {"mamba", {Mixer::Recurrent, 0}}};
    const auto kind = kinds.find(word);
    if (kind != kinds.end()) {
        std::tie(layer.mixer, layer.compression) = kind->second;
    }
    return kind != kinds.end();
}

/// Every so many layers, one attends to the whole context, and the others are of another kind.
void alternate(Layers& layers, Mixer other, Count period, Count offset) {
    for (Count index = 0; index < std::ssize(layers); ++index) {
        layers[static_cast<std::size_t>(index)].mixer = period > 0 && index % period == offset ? Mixer::Full : other;
    }
}

void readMixers(const ConfigKeys& keys, Layers& layers) {
    const Json* pattern = keys.find("sliding_window_pattern");
    const Count period = pattern == nullptr     ? 0
                         : pattern->is_number() ? keys.required({"sliding_window_pattern"}, mostLayers)
                                                : std::ssize(wordIn(*pattern));
    alternate(layers, Mixer::Windowed, period, period - 1);
    if (const auto interval = keys.whole({"full_attention_interval"}, mostLayers)) {
        alternate(layers, Mixer::Recurrent, *interval, *interval - 1);
    }
    if (const auto interval = keys.whole({"attn_layer_period"}, mostLayers)) {
        alternate(layers, Mixer::Recurrent, *interval, keys.orZero({"attn_layer_offset"}, mostLayers));
    }
    if (const Json* full = keys.anyList({"attn_layer_indices"})) {
        alternate(layers, Mixer::Recurrent, 0, 0);
        markListed(full, 0, layers, [](Layer& layer) { layer.mixer = Mixer::Full; });
    }
    if (const auto linear = keys.section("linear_attn_config")) {
        markListed(linear->list("kda_layers"), 1, layers, [](Layer& layer) { layer.mixer = Mixer::Recurrent; });
    }
    readEach(keys, "hybrid_layer_pattern", layers, [](Layer& layer, const Json& windowed) {
        layer.mixer = windowed == 1 ? Mixer::Windowed : Mixer::Full;
        return windowed == 0 || windowed == 1;
    });
    readEach(keys, "layer_types", layers, [](Layer& layer, const Json& type) { return setMixer(layer, wordIn(type)); });
    readEach(keys, "compress_ratios", layers, [](Layer& layer, const Json& ratio) {
        const bool sound = ratio.is_number_unsigned() && ratio <= mostHeadSize;
        layer.compression = sound ? ratio.get<Count>() : 0;
        return sound;
    });
    const Count sharing = keys.orZero({"num_kv_shared_layers"}, std::ssize(layers));
    std::for_each(layers.end() - sharing, layers.end(), [](Layer& layer) { layer.sharesCache = true; });
    for (Layer& layer : layers) {
        layer.mixer = layer.mixer == Mixer::Windowed && windowOf(keys) == 0 ? Mixer::Full : layer.mixer;
    }
}

void readSparsity(const ConfigKeys& keys, Layers& layers) {
    // A past that is kept at one entry in 128 is short enough to attend to whole.
    constexpr Count mostCompressionIndexed = 4;
    for (Layer& layer : layers) {
        const bool lengthy =
            layer.mixer == Mixer::Full || (layer.compression > 0 && layer.compression <= mostCompressionIndexed);
        layer.sparse = layer.indexed = lengthy && keys.find("index_topk") != nullptr;
    }
    readEach(keys, "indexer_types", layers, [](Layer& layer, const Json& type) {
        layer.indexed = layer.sparse && type != "shared";
        return true;
    });
    if (const auto sparse = keys.section("sparse_attention_config");
        sparse && sparse->flag("use_sparse_attention").value_or(true)) {
        readEach(*sparse, "sparse_attention_freq", layers, [](Layer& layer, const Json& used) {
            layer.sparse = layer.indexed = used == 1;
            return true;
        });
    }
}

void readFeedForwards(const ConfigKeys& keys, Layers& layers) {
    const bool listed = keys.anyList({"moe_layer_freq"}) != nullptr;
    const Count first =
        keys.orZero({"first_k_dense_replace", "moe_layer_start_index", "num_dense_layers"}, std::ssize(layers));
    const Count step = listed ? 1
                              : keys.whole({"decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq",
                                            "moe_layer_interval", "expert_layer_period"},
                                           mostLayers)
                                    .value_or(1);
    const Count offset = keys.whole({"expert_layer_offset"}, mostLayers, 0).value_or(step - 1);
    const Count last = keys.whole({"moe_layer_end_index"}, mostLayers, -1).value_or(-1);
    for (Count index = first; index < std::ssize(layers) && (last < 0 || index <= last); ++index) {
        layers[static_cast<std::size_t>(index)].feedForward =
            index % step == offset ? FeedForward::Experts : FeedForward::Dense;
    }
    markListed(keys.list("mlp_only_layers"), 0, layers, [](Layer& layer) { layer.feedForward = FeedForward::Dense; });
    readEach(keys, "moe_layer_freq", layers, [](Layer& layer, const Json& routed) {
        layer.feedForward = routed == 1 ? FeedForward::Experts : FeedForward::Dense;
        return routed == 0 || routed == 1;
    });
    readEach(keys, "mlp_layer_types", layers, [](Layer& layer, const Json& type) {
        layer.feedForward = type == "dense" ? FeedForward::Dense : FeedForward::Experts;
        return type.is_string();
    });
}

} // namespace

Count windowOf(const ConfigKeys& keys) {
    const Count window = keys.orZero({"sliding_window", "attention_chunk_size"}, mostTokens);
    return keys.flag("use_sliding_window").value_or(true) ? window : 0;
}

Count expertsOf(const ConfigKeys& keys) {
    return keys.orZero({"num_local_experts", "num_experts", "n_routed_experts", "moe_num_experts"}, mostExperts);
}

Layers layersOf(const ConfigKeys& keys, Count hidden) {
    const Json* blocks = keys.find("hybrid_override_pattern") == nullptr && keys.find("layer_types") == nullptr
                             ? keys.anyList({"layers_block_type"})
                             : nullptr;
    const bool unnumbered = blocks != nullptr && keys.find("num_hidden_layers") == nullptr &&
                            std::ssize(*blocks) <= mostLayers && !blocks->empty();
    Layers layers(unnumbered ? blocks->size()
                             : static_cast<std::size_t>(keys.required(
                                   {"num_hidden_layers", "n_layer", "n_layers", "num_layers"}, mostLayers)));
    if (const std::optional<std::string> pattern = keys.text("hybrid_override_pattern")) {
        bool sound = pattern->size() == layers.size();
        for (std::size_t index = 0; sound && index < layers.size(); ++index) {
            sound = setSingleBlock(layers[index], pattern->substr(index, 1));
        }
        if (!sound) {
            keys.expected("hybrid_override_pattern", "one of M, *, - and E for each layer");
        }
    } else if (blocks != nullptr) {
        readEach(keys, "layers_block_type", layers,
                 [](Layer& layer, const Json& type) { return setSingleBlock(layer, wordIn(type)); });
    } else if (keys.anyList({"block_configs"}) != nullptr) {
        readSearchedBlocks(keys, layers, hidden);
    } else {
        readMixers(keys, layers);
        readSparsity(keys, layers);
        if (expertsOf(keys) > 1) {
            readFeedForwards(keys, layers);
        }
    }
    return layers;
}

} // namespace rackwright::config
