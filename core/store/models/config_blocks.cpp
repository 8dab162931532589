// The size of each kind of block.
#include "core/store/models/config_layers.h"

namespace rackwright::config {
namespace {

bool says(const ConfigKeys& keys, const char* name) {
    return keys.flag(name).value_or(false);
}

AttentionBlocks latentAttention(const ConfigKeys& keys, Count hidden, Count heads) {
    const Count rank = keys.required({"kv_lora_rank"}, mostHeadSize);
    const Count queryRank = keys.orZero({"q_lora_rank"}, mostHeadSize);
    const Count rotary = keys.required({"qk_rope_head_dim"}, mostHeadSize);
    const Count plain = keys.required({"qk_nope_head_dim"}, mostHeadSize);
    const Count value = keys.required({"v_head_dim"}, mostHeadSize);
    const Count queryWidth = heads * (plain + rotary);
    const Count query = queryRank > 0 ? queryRank * (hidden + 1 + queryWidth) : hidden * queryWidth;
    const Count keyValue = hidden * (rank + rotary) + rank * (1 + heads * (plain + value));
    const Count outputs = says(keys, "mla_use_output_gate") ? 2 : 1;
    return {.heads = heads,
            .kvHeads = 1,
            .keySize = plain + rotary,
            .valueSize = value,
            .cachedValues = rank + rotary,
            .latent = true,
            .parameters = query + keyValue + outputs * heads * value * hidden};
}

/// DeepSeek V4: one vector is every head's key and value, and thin matrices lead in and out.
AttentionBlocks sharedVectorAttention(const ConfigKeys& keys, const Layer& layer, Count hidden, Count heads) {
    const Count size = keys.required({"head_dim"}, mostHeadSize);
    const Count query = keys.required({"q_lora_rank"}, mostHeadSize) * (hidden + heads * size);
    const Count output = keys.required({"o_lora_rank"}, mostHeadSize) *
                         (heads * size + keys.whole({"o_groups"}, mostHeads).value_or(1) * hidden);
    // A compressor has a projection and a gate, twice as wide where its spans overlap.
    const Count compressor = layer.compression > 0 ? (layer.indexed ? 4 : 2) * hidden * size : 0;
    return {.heads = heads,
            .kvHeads = 1,
            .keySize = size,
            .valueSize = size,
            .cachedValues = size,
            .parameters = query + hidden * size + output + compressor};
}

AttentionBlocks groupedAttention(const ConfigKeys& keys, const Layer& layer, Count hidden, Count heads) {
    const bool multiQuery = says(keys, "multi_query") && !says(keys, "new_decoder_architecture");
    Count kvHeads = layer.kvHeads.value_or(
        multiQuery ? 1 : keys.whole({"num_key_value_heads", "num_kv_heads"}, heads).value_or(heads));
    const std::optional<Count> statedSize = keys.whole({"head_dim", "attention_head_dim"}, mostHeadSize);
    if (!statedSize && hidden % heads != 0) {
        keys.refuse("num_attention_heads", "does not divide the hidden size, and no head_dim is given");
    }
    Count size = statedSize.value_or(hidden / heads);
    std::optional<Count> value = keys.whole({"v_head_dim"}, mostHeadSize);
    const bool valuesAreKeys = says(keys, "attention_k_eq_v") && layer.mixer == Mixer::Full;
    if (layer.mixer == Mixer::Full) {
        size = keys.whole({"global_head_dim"}, mostHeadSize).value_or(size);
        kvHeads = keys.whole({"num_global_key_value_heads"}, heads).value_or(kvHeads);
    } else {
        heads = keys.whole({"swa_num_attention_heads"}, mostHeads).value_or(heads);
        kvHeads = keys.whole({"swa_num_key_value_heads"}, heads).value_or(kvHeads);
        size = keys.whole({"swa_head_dim"}, mostHeadSize).value_or(size);
        value = keys.whole({"swa_v_head_dim", "v_head_dim"}, mostHeadSize);
    }
    const Count valueSize = value.value_or(size);
    const Count queries =
        (says(keys, "attn_output_gate") || says(keys, "attention_output_gate") ? 2 : 1) * heads * size;
    const Count projected = queries + (layer.sharesCache ? 0 : kvHeads * (size + (valuesAreKeys ? 0 : valueSize)));
    const Count biases = keys.flag("attention_bias").value_or(says(keys, "biased")) ? projected + hidden : 0;
    return {.heads = heads,
            .kvHeads = kvHeads,
            .keySize = size,
            .valueSize = valueSize,
            .cachedValues = kvHeads * (size + valueSize),
            .parameters =
                hidden * (projected + heads * valueSize) + biases + (says(keys, "use_qk_norm") ? 2 * size : 0)};
}

void addIndex(AttentionBlocks& blocks, const ConfigKeys& keys, const Layer& layer, Count hidden) {
    Count heads = 0;
    Count size = 0;
    if (const auto sparse = keys.section("sparse_attention_config")) {
        blocks.selected =
            sparse->orZero({"sparse_topk_blocks"}, mostHeadSize) * sparse->orZero({"sparse_block_size"}, mostHeadSize);
        heads = sparse->orZero({"sparse_num_index_heads"}, mostHeads);
        size = sparse->orZero({"sparse_index_dim"}, mostHeadSize);
    } else {
        blocks.selected = keys.orZero({"index_topk"}, mostTokens);
        heads = keys.orZero({"index_n_heads"}, mostHeads);
        size = keys.orZero({"index_head_dim"}, mostHeadSize);
    }
    if (layer.indexed) {
        const Count queryFrom = keys.whole({"q_lora_rank"}, mostHeadSize).value_or(hidden);
        blocks.indexHeads = heads;
        blocks.indexSize = size;
        blocks.parameters += queryFrom * heads * size + hidden * ((layer.compression > 0 ? 4 : 1) * size + heads);
    }
}

AttentionBlocks attentionOf(const ConfigKeys& keys, const Layer& layer, Count hidden) {
    const Count heads = keys.required({"num_attention_heads", "n_head", "n_heads"}, mostHeads);
    AttentionBlocks blocks = keys.find("kv_lora_rank") != nullptr  ? latentAttention(keys, hidden, heads)
                             : keys.find("o_lora_rank") != nullptr ? sharedVectorAttention(keys, layer, hidden, heads)
                                                                   : groupedAttention(keys, layer, hidden, heads);
    if (layer.mixer == Mixer::Windowed) {
        blocks.window = windowOf(keys);
        blocks.stride = layer.compression;
    }
    if (layer.sparse) {
        addIndex(blocks, keys, layer, hidden);
    }
    blocks.sharesCache = layer.sharesCache;
    return blocks;
}

RecurrentBlocks gatedDeltaNet(const ConfigKeys& keys, Count hidden) {
    const Count keySize = keys.required({"linear_key_head_dim"}, mostHeadSize);
    const Count keyWidth = keySize * keys.required({"linear_num_key_heads"}, mostHeads);
    const Count valueHeads = keys.required({"linear_num_value_heads"}, mostHeads);
    const Count valueWidth = valueHeads * keys.required({"linear_value_head_dim"}, mostHeadSize);
    const Count convolution = (2 * keyWidth + valueWidth) * keys.whole({"linear_conv_kernel_dim"}, 64).value_or(4);
    return {.stateValues = valueWidth * keySize + convolution,
            .parameters = hidden * (2 * keyWidth + 3 * valueWidth + 2 * valueHeads) + convolution};
}

RecurrentBlocks kimiDeltaAttention(const ConfigKeys& keys, Count hidden) {
    const Count heads = keys.required({"num_heads"}, mostHeads);
    const Count size = keys.required({"head_dim"}, mostHeadSize);
    const Count width = heads * size;
    const Count convolution = 3 * width * keys.whole({"short_conv_kernel_size"}, 64).value_or(4);
    const Count thinGate = size * (hidden + width);
    return {.stateValues = width * size + convolution,
            .parameters = hidden * (4 * width + heads) + convolution + thinGate +
                          (says(keys, "use_full_rank_gate") ? hidden * width : thinGate)};
}

RecurrentBlocks mamba(const ConfigKeys& keys, Count hidden) {
    const Count state = keys.required({"ssm_state_size", "mamba_d_state"}, mostHeadSize);
    const Count kernel = keys.whole({"conv_kernel", "mamba_d_conv"}, 64).value_or(4);
    if (const std::optional<Count> rank = keys.whole({"mamba_dt_rank"}, mostHeadSize)) {
        // The first Mamba has no heads.
        const Count inner = hidden * keys.whole({"mamba_expand"}, 16).value_or(2);
        return {.stateValues = inner * (state + kernel),
                .parameters = inner * (3 * hidden + 2 * *rank + 3 * state + kernel + 3)};
    }
    const Count heads = keys.required({"mamba_num_heads", "mamba_n_heads"}, mostHeads);
    const Count inner = heads * keys.required({"mamba_head_dim", "mamba_d_head"}, mostHeadSize);
    const Count convolved = inner + 2 * state * keys.whole({"n_groups", "mamba_n_groups"}, mostHeads).value_or(1);
    return {.stateValues = inner * state + convolved * kernel,
            .parameters = hidden * (2 * inner + convolved + heads) + convolved * (kernel + 1) + inner + 3 * heads};
}

RecurrentBlocks recurrentOf(const ConfigKeys& keys, Count hidden) {
    if (const auto kimi = keys.section("linear_attn_config")) {
        return kimiDeltaAttention(*kimi, hidden);
    }
    return keys.find("linear_key_head_dim") != nullptr ? gatedDeltaNet(keys, hidden) : mamba(keys, hidden);
}

Count feedForwardParameters(const ConfigKeys& keys, const ModelShape& shape, Count across, Count width) {
    return (shape.gated ? 3 : 2) * across * width + (says(keys, "biased") ? width + across : 0);
}

Count denseWidthOf(const ConfigKeys& keys, const ModelShape& shape) {
    const auto width = keys.whole({"intermediate_size_mlp", "dense_intermediate_size", "intermediate_size", "n_inner",
                                   "ffn_dim", "ffn_hidden_size"},
                                  mostWidth);
    if (!width && shape.gated) {
        keys.refuse("intermediate_size", "missing");
    }
    return width.value_or(shape.hiddenSize * keys.whole({"expansion_ratio"}, 16).value_or(4));
}

ExpertBlocks mixtureOf(const ConfigKeys& keys, const ModelShape& shape) {
    const Count hidden = shape.hiddenSize;
    ExpertBlocks mixture{.experts = expertsOf(keys)};
    if (mixture.experts == 0) {
        keys.refuse("n_routed_experts", "missing");
    }
    mixture.activeExperts = keys.required(
        {"num_experts_per_tok", "num_experts_per_token", "experts_per_token", "top_k_experts", "moe_topk", "moe_k"},
        mixture.experts);
    mixture.width =
        keys.required({"moe_intermediate_size", "expert_intermediate_size", "intermediate_size"}, mostWidth);
    const Count sharedExperts = keys.orZero({"n_shared_experts", "num_shared_experts", "moe_num_shared_experts"}, 64);
    mixture.sharedWidth = keys.whole({"moe_shared_expert_intermediate_size", "shared_expert_intermediate_size",
                                      "shared_intermediate_size", "share_expert_dim"},
                                     mostWidth, 0)
                              .value_or(sharedExperts * mixture.width);
    if (says(keys, "enable_moe_block")) {
        // Gemma 4 keeps its dense block beside the experts.
        mixture.sharedWidth = denseWidthOf(keys, shape);
    }
    // The experts may work in a narrower space, with one matrix into it and one out of it.
    const Count latent = keys.orZero({"moe_latent_size", "routed_expert_hidden_size"}, mostHidden);
    mixture.parametersPerExpert = feedForwardParameters(keys, shape, latent > 0 ? latent : hidden, mixture.width);
    mixture.sharedParameters =
        hidden * (mixture.experts + 2 * latent) + feedForwardParameters(keys, shape, hidden, mixture.sharedWidth);
    return mixture;
}

template <class Blocks>
void countIn(std::vector<Blocks>& kinds, Blocks one) {
    for (Blocks& kind : kinds) {
        if (one.count = kind.count; one == kind) {
            ++kind.count;
            return;
        }
    }
    one.count = 1;
    kinds.push_back(one);
}

/// Tables that belong to no block: Gemma's embeddings for each layer, and DeepSeek's mixing of several residuals.
Count extraParametersOf(const ConfigKeys& keys, const ModelShape& shape) {
    const Count perLayer = keys.orZero({"hidden_size_per_layer_input"}, mostHeadSize);
    const Count vocabulary = keys.whole({"vocab_size_per_layer_input"}, 16 * mostWidth, 0).value_or(shape.vocabulary);
    const Count streams = keys.orZero({"hc_mult"}, 64);
    const Count positions = says(keys, "learned_positions") ? shape.maxContext.value_or(0) : 0;
    const Count norms = (shape.blocks() + 1) * (says(keys, "biased") ? 2 : 1);
    return shape.layers * perLayer * (vocabulary + 3 * shape.hiddenSize) +
           shape.hiddenSize * (norms + positions + shape.blocks() * streams * streams * (2 + streams));
}

} // namespace

void readBlocks(const ConfigKeys& keys, Layers& layers, ModelShape& shape) {
    const Count hidden = shape.hiddenSize;
    const Count doubled = says(keys, "use_double_wide_mlp") ? 2 : 1;
    for (Layer& layer : layers) {
        if (layer.mixer == Mixer::Recurrent) {
            shape.recurrent = shape.recurrent.count == 0 ? recurrentOf(keys, hidden) : shape.recurrent;
            ++shape.recurrent.count;
            layer.mixerParameters = shape.recurrent.parameters;
        } else if (layer.mixer != Mixer::None) {
            const AttentionBlocks blocks = attentionOf(keys, layer, hidden);
            countIn(shape.attention, blocks);
            layer.mixerParameters = blocks.parameters;
        }
        if (layer.feedForward == FeedForward::Experts) {
            shape.mixture = shape.hasExperts() ? shape.mixture : mixtureOf(keys, shape);
            ++shape.mixture.count;
        } else if (layer.feedForward == FeedForward::Dense) {
            const Count width =
                layer.width ? *layer.width : denseWidthOf(keys, shape) * (layer.sharesCache ? doubled : 1);
            layer.denseParameters = feedForwardParameters(keys, shape, hidden, width);
            countIn(shape.dense, DenseBlocks{1, width, layer.denseParameters});
        }
        for (Count block = 0; block < layer.linearBlocks; ++block) {
            countIn(shape.dense, DenseBlocks{1, hidden, hidden * hidden});
        }
    }
    shape.otherParameters = extraParametersOf(keys, shape);
}

} // namespace rackwright::config
