#include "core/io/models/config_families.h"
#include "core/io/models/config_keys.h"
#include "core/io/models/config_reader.h"

#include <algorithm>

namespace rackwright {
namespace {

using Count = std::int64_t;
using families::Family;

// Far above any real model, and low enough that no parameter count overflows.
constexpr Count mostLayers = 2048;
constexpr Count mostHidden = 131'072;
constexpr Count mostWidth = 1'048'576;
constexpr Count mostHeads = 2048;
constexpr Count mostHeadSize = 8192;
constexpr Count mostExperts = 4096;
constexpr Count mostTokens = 1'000'000'000;

/// How many blocks of each kind the layers hold.
struct Census {
    Count full = 0;
    Count windowed = 0;
    Count recurrent = 0;
    Count dense = 0;
    Count experts = 0;
};

Count windowOf(const ConfigKeys& keys) {
    const bool used = keys.flag("use_sliding_window").value_or(true);
    return used ? keys.orZero({"sliding_window", "attention_chunk_size"}, mostTokens) : 0;
}

Count expertsOf(const ConfigKeys& keys) {
    return keys.orZero({"num_local_experts", "num_experts", "n_routed_experts"}, mostExperts);
}

/// Nemotron-H spells out its layers, each a single block.
Census censusOfPattern(const ConfigKeys& keys, const std::string& pattern, Count layers) {
    const Census census{.full = std::ranges::count(pattern, '*'),
                        .recurrent = std::ranges::count(pattern, 'M'),
                        .dense = std::ranges::count(pattern, '-'),
                        .experts = std::ranges::count(pattern, 'E')};
    if (std::ssize(pattern) != layers || census.full + census.recurrent + census.dense + census.experts != layers) {
        keys.expected("hybrid_override_pattern", "one of M, *, - and E for each layer");
        return {};
    }
    return census;
}

Census censusOfMixers(const ConfigKeys& keys, const Family& family, Count layers) {
    Census census;
    if (const nlohmann::json* types = keys.list("layer_types")) {
        const auto count = [&](const char* type) { return std::count(types->begin(), types->end(), type); };
        census.full = count("full_attention") + count("attention");
        census.windowed = count("sliding_attention") + count("chunked_attention");
        census.recurrent = count("linear_attention") + count("mamba");
        if (std::ssize(*types) != layers || census.full + census.windowed + census.recurrent != layers) {
            keys.expected("layer_types", "a known kind of attention for each of " + std::to_string(layers) + " layers");
            return {};
        }
    } else if (const auto interval = keys.whole({"full_attention_interval"}, mostLayers)) {
        census.full = layers / *interval;
        census.recurrent = layers - census.full;
    } else {
        const Count every =
            keys.find("sliding_window_pattern") != nullptr && keys.find("sliding_window_pattern")->is_number()
                ? keys.required({"sliding_window_pattern"}, mostLayers)
                : family.fullAttentionEvery;
        census.full = every > 0 ? layers / every : 0;
        census.windowed = layers - census.full;
    }
    if (windowOf(keys) == 0) {
        census.full += std::exchange(census.windowed, 0);
    }
    return census;
}

Census censusOf(const ConfigKeys& keys, const Family& family, Count layers) {
    if (const auto pattern = keys.text("hybrid_override_pattern")) {
        return censusOfPattern(keys, *pattern, layers);
    }
    Census census = censusOfMixers(keys, family, layers);
    if (expertsOf(keys) > 1) {
        const nlohmann::json* denseOnly = keys.list("mlp_only_layers");
        const Count step =
            keys.whole({"decoder_sparse_step", "interleave_moe_layer_step", "moe_layer_freq"}, mostLayers).value_or(1);
        const Count sparse = (layers - keys.orZero({"first_k_dense_replace"}, layers)) / step;
        census.experts = std::max<Count>(0, sparse - (denseOnly != nullptr ? std::ssize(*denseOnly) : 0));
    }
    census.dense = layers - census.experts;
    return census;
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
    return {.heads = heads,
            .kvHeads = 1,
            .keySize = plain + rotary,
            .valueSize = value,
            .cachedValues = rank + rotary,
            .latent = true,
            .parameters = query + keyValue + heads * value * hidden};
}

AttentionBlocks attentionOf(const ConfigKeys& keys, const Family& family, Count hidden, bool windowed) {
    const Count heads = keys.required({"num_attention_heads", "n_head", "n_heads"}, mostHeads);
    if (keys.find("kv_lora_rank") != nullptr) {
        return latentAttention(keys, hidden, heads);
    }
    const bool multiQuery =
        keys.flag("multi_query").value_or(false) && !keys.flag("new_decoder_architecture").value_or(false);
    Count kvHeads = multiQuery ? 1 : keys.whole({"num_key_value_heads", "num_kv_heads"}, heads).value_or(heads);
    const std::optional<Count> statedSize = keys.whole({"head_dim", "attention_head_dim"}, mostHeadSize);
    if (!statedSize && hidden % heads != 0) {
        keys.refuse("num_attention_heads", "does not divide the hidden size, and no head_dim is given");
    }
    Count size = statedSize.value_or(hidden / heads);
    Count keyValueMatrices = 2;
    if (!windowed) {
        // Gemma 4 gives its full-attention layers heads of their own, with one matrix for keys and values.
        size = keys.whole({"global_head_dim"}, mostHeadSize).value_or(size);
        kvHeads = keys.whole({"num_global_key_value_heads"}, heads).value_or(kvHeads);
        keyValueMatrices = keys.flag("attention_k_eq_v").value_or(false) ? 1 : 2;
    }
    const Count queryMatrices = keys.flag("attn_output_gate").value_or(family.attentionGate) ? 2 : 1;
    const Count projected = (queryMatrices * heads + keyValueMatrices * kvHeads) * size;
    const Count biases = keys.flag("attention_bias").value_or(family.biased) ? projected + hidden : 0;
    return {.heads = heads,
            .kvHeads = kvHeads,
            .keySize = size,
            .valueSize = size,
            .cachedValues = 2 * kvHeads * size,
            .parameters = hidden * (projected + heads * size) + biases + (family.queryKeyNorms ? 2 * size : 0)};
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

RecurrentBlocks mamba2(const ConfigKeys& keys, Count hidden) {
    const Count heads = keys.required({"mamba_num_heads", "mamba_n_heads"}, mostHeads);
    const Count inner = heads * keys.required({"mamba_head_dim", "mamba_d_head"}, mostHeadSize);
    const Count state = keys.required({"ssm_state_size", "mamba_d_state"}, mostHeadSize);
    const Count convolved = inner + 2 * state * keys.whole({"n_groups", "mamba_n_groups"}, mostHeads).value_or(1);
    const Count kernel = keys.whole({"conv_kernel", "mamba_d_conv"}, 64).value_or(4);
    return {.stateValues = inner * state + convolved * kernel,
            .parameters = hidden * (2 * inner + convolved + heads) + convolved * (kernel + 1) + inner + 3 * heads};
}

Count feedForwardParameters(const Family& family, Count hidden, Count width) {
    return (family.gated ? 3 : 2) * hidden * width + (family.biased ? width + hidden : 0);
}

Count denseWidthOf(const ConfigKeys& keys, const Family& family, Count hidden) {
    const auto width =
        keys.whole({"intermediate_size_mlp", "intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size"}, mostWidth);
    if (!width && family.gated) {
        keys.refuse("intermediate_size", "missing");
    }
    return width.value_or(hidden * keys.whole({"expansion_ratio"}, 16).value_or(4));
}

ExpertBlocks mixtureOf(const ConfigKeys& keys, const Family& family, Count hidden) {
    ExpertBlocks mixture{.experts = expertsOf(keys)};
    if (mixture.experts == 0) {
        keys.refuse("n_routed_experts", "missing");
    }
    mixture.activeExperts =
        keys.required({"num_experts_per_tok", "experts_per_token", "top_k_experts", "moe_topk"}, mixture.experts);
    mixture.width = keys.required({"moe_intermediate_size", "intermediate_size"}, mostWidth);
    const Count sharedExperts = family.type == "llama4" ? 1 : keys.orZero({"n_shared_experts"}, 64);
    mixture.sharedWidth =
        keys.whole({"moe_shared_expert_intermediate_size", "shared_expert_intermediate_size"}, mostWidth, 0)
            .value_or(sharedExperts * mixture.width);
    if (keys.flag("enable_moe_block").value_or(false)) {
        // Gemma 4 keeps its dense block beside the experts.
        mixture.sharedWidth = denseWidthOf(keys, family, hidden);
    }
    mixture.parametersPerExpert = feedForwardParameters(family, hidden, mixture.width);
    mixture.sharedParameters = hidden * mixture.experts + feedForwardParameters(family, hidden, mixture.sharedWidth);
    return mixture;
}

void readBlocks(const ConfigKeys& keys, const Family& family, ModelShape& shape) {
    const Census census = censusOf(keys, family, shape.layers);
    const Count hidden = shape.hiddenSize;
    if (census.full > 0) {
        shape.attention = attentionOf(keys, family, hidden, false);
        shape.attention.count = census.full;
    }
    if (census.windowed > 0) {
        shape.windowedAttention = attentionOf(keys, family, hidden, true);
        shape.windowedAttention.count = census.windowed;
        shape.windowedAttention.window = windowOf(keys);
    }
    if (census.recurrent > 0) {
        shape.recurrent =
            keys.find("linear_key_head_dim") != nullptr ? gatedDeltaNet(keys, hidden) : mamba2(keys, hidden);
        shape.recurrent.count = census.recurrent;
    }
    if (census.dense > 0) {
        const Count width = denseWidthOf(keys, family, hidden);
        shape.dense = {census.dense, width, feedForwardParameters(family, hidden, width)};
    }
    if (census.experts > 0) {
        shape.mixture = mixtureOf(keys, family, hidden);
        shape.mixture.count = census.experts;
    }
    const Count positions = family.learnedPositions ? shape.maxContext.value_or(0) : 0;
    shape.otherParameters = hidden * ((shape.blocks() + 1) * (family.biased ? 2 : 1) + positions);
}

/// Encoders differ in their details but are a few percent of a model, so a plain vision transformer stands in.
Count encoderParametersOf(const ConfigKeys& keys) {
    const Count hidden = keys.orZero({"embed_dim", "hidden_size"}, mostHidden);
    const Count width = keys.whole({"intermediate_size"}, mostWidth).value_or(4 * hidden);
    return keys.orZero({"num_hidden_layers", "depth"}, mostLayers) * hidden * (4 * hidden + 2 * width);
}

std::optional<Precision> quantisedPrecision(const ConfigKeys& keys) {
    const std::string method = lowered(keys.text("quant_algo").value_or(keys.text("quant_method").value_or("")));
    if (const std::optional<Precision> named = fromKey<Precision>(method)) {
        return named;
    }
    if (method == "fbgemm_fp8") {
        return Precision::Fp8;
    }
    Count bits = keys.flag("load_in_4bit").value_or(false)   ? 4
                 : keys.flag("load_in_8bit").value_or(false) ? 8
                                                             : keys.orZero({"bits", "w_bit"}, 64);
    bool floating = false;
    const auto groups = keys.section("config_groups");
    const auto group = groups ? groups->section("group_0") : std::nullopt;
    if (const auto weights = group ? group->section("weights") : std::nullopt) {
        bits = weights->orZero({"num_bits"}, 64);
        floating = weights->text("type") == "float";
    }
    switch (bits) {
    case 4: return floating ? Precision::Nvfp4 : Precision::Int4;
    case 8: return floating ? Precision::Fp8 : Precision::Int8;
    default: return std::nullopt;
    }
}

void readPrecision(const ConfigKeys& root, const ConfigKeys& text, ModelShape& shape) {
    if (text.text("torch_dtype") == "float16" || text.text("dtype") == "float16") {
        shape.publishedPrecision = Precision::Fp16;
    }
    const ConfigKeys& owner = root.find("quantization_config") != nullptr ? root : text;
    if (const auto quantisation = owner.section("quantization_config")) {
        const std::optional<Precision> precision = quantisedPrecision(*quantisation);
        shape.publishedPrecision = precision.value_or(shape.publishedPrecision);
        if (!precision) {
            shape.warnings.emplace_back("Its quantization_config is not a known kind, so 16-bit weights are assumed.");
        }
    }
}

const Family* familyOf(std::string_view type) {
    if (type.ends_with("_text")) {
        type.remove_suffix(5);
    }
    const auto* const found = std::ranges::find(families::known, type, &Family::type);
    return found == families::known.end() ? nullptr : &*found;
}

/// The nearest thing to a family that the keys of an unknown architecture reveal.
Family guessedFamily(const ConfigKeys& keys) {
    const std::string activation = keys.text("hidden_act").value_or(keys.text("activation_function").value_or("silu"));
    const bool gatingActivation = activation == "silu" || activation.ends_with("glu");
    return {.gated = gatingActivation && keys.find("intermediate_size") != nullptr};
}

} // namespace

Result<ModelShape> shapeOfConfig(const nlohmann::json& config) {
    if (!config.is_object()) {
        return fail("expected a JSON object, as in a Hugging Face config.json");
    }
    std::optional<Error> error;
    const ConfigKeys root(config, "", error);
    const ConfigKeys keys = root.section("text_config").value_or(root.section("llm_config").value_or(root));

    ModelShape shape;
    shape.architecture = root.text("model_type").value_or(root.text("_class_name").value_or("unnamed"));
    const std::string named = "The architecture " + inQuotes(shape.architecture);
    if (std::ranges::count(families::refused, shape.architecture) > 0 || root.find("_class_name") != nullptr ||
        root.flag("is_encoder_decoder").value_or(false)) {
        return fail("model_type: " + inQuotes(shape.architecture) +
                    " cannot be sized; only decoder-only language models with attention can");
    }
    const Family* known = familyOf(keys.text("model_type").value_or(shape.architecture));
    const Family family = known != nullptr ? *known : guessedFamily(keys);
    if (known == nullptr) {
        shape.approximate = true;
        shape.warnings.push_back(named + " is not known, so it is approximated as a standard transformer. Check the "
                                         "parameter count against the model's card.");
    }

    shape.layers = keys.required({"num_hidden_layers", "n_layer", "n_layers", "num_layers"}, mostLayers);
    shape.hiddenSize = keys.required({"hidden_size", "n_embd", "d_model", "n_embed"}, mostHidden);
    shape.vocabulary = (keys.find("vocab_size") != nullptr || root.find("vocab_size") == nullptr ? keys : root)
                           .required({"vocab_size", "padded_vocab_size"}, 16 * mostWidth);
    shape.maxContext = keys.whole({"max_position_embeddings", "n_positions", "max_seq_len", "seq_length"}, mostTokens);
    shape.tiedEmbeddings =
        keys.flag("tie_word_embeddings").value_or(root.flag("tie_word_embeddings").value_or(family.tied));
    shape.gated = family.gated;
    readBlocks(keys, family, shape);
    readPrecision(root, keys, shape);
    if (const auto encoder = root.section("vision_config")) {
        shape.encoderParameters = encoderParametersOf(*encoder);
        shape.warnings.emplace_back("Its image encoder is counted approximately, and in memory only: speeds are for "
                                    "text, so count an image as the tokens that it becomes.");
    }
    if (error && known == nullptr && root.find("model_type") != nullptr) {
        error->message += " (the architecture " + inQuotes(shape.architecture) + " is not known)";
    }
    if (error) {
        return fail(*error);
    }
    return shape;
}

} // namespace rackwright
