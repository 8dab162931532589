#pragma once

#include <array>
#include <string_view>

// What a Hugging Face `model_type` implies but its configuration does not spell out.
namespace rackwright::families {

struct Family {
    std::string_view type;
    /// Three feed-forward matrices rather than two.
    bool gated = true;
    /// Every matrix and norm has a bias.
    bool biased = false;
    /// Whether embeddings are tied when the configuration does not say.
    bool tied = false;
    bool learnedPositions = false;
    bool queryKeyNorms = false;
    bool attentionGate = false;
    /// Every so many layers, one attends to the whole context and the others to a window.
    int fullAttentionEvery = 0;
};

inline constexpr auto known = std::to_array<Family>({
    {.type = "llama"},
    {.type = "llama4", .fullAttentionEvery = 4},
    {.type = "mistral"},
    {.type = "mistral3"},
    {.type = "mixtral"},
    {.type = "phi3"},
    {.type = "qwen2"},
    {.type = "qwen2_moe"},
    {.type = "qwen2_vl"},
    {.type = "qwen2_5_vl"},
    {.type = "qwen3", .queryKeyNorms = true},
    {.type = "qwen3_moe", .queryKeyNorms = true},
    {.type = "qwen3_vl", .queryKeyNorms = true},
    {.type = "qwen3_vl_moe", .queryKeyNorms = true},
    {.type = "qwen3_next", .queryKeyNorms = true, .attentionGate = true},
    {.type = "qwen3_5", .queryKeyNorms = true, .attentionGate = true},
    {.type = "qwen3_5_moe", .queryKeyNorms = true, .attentionGate = true},
    {.type = "deepseek_v2"},
    {.type = "deepseek_v3"},
    {.type = "kimi_k2"},
    {.type = "glm4_moe"},
    {.type = "gpt_oss", .fullAttentionEvery = 2},
    {.type = "gemma", .tied = true},
    {.type = "gemma2", .tied = true, .fullAttentionEvery = 2},
    {.type = "gemma3", .tied = true, .queryKeyNorms = true, .fullAttentionEvery = 6},
    {.type = "gemma4", .tied = true, .queryKeyNorms = true, .fullAttentionEvery = 6},
    {.type = "nemotron", .gated = false},
    {.type = "nemotron_h", .gated = false},
    {.type = "gpt2", .gated = false, .biased = true, .tied = true, .learnedPositions = true},
    {.type = "gpt_bigcode", .gated = false, .biased = true, .tied = true, .learnedPositions = true},
    {.type = "opt", .gated = false, .biased = true, .tied = true, .learnedPositions = true},
    {.type = "gpt_neox", .gated = false, .biased = true},
    {.type = "gptj", .gated = false},
    {.type = "phi", .gated = false, .biased = true},
    {.type = "bloom", .gated = false, .biased = true, .tied = true},
    {.type = "starcoder2", .gated = false, .biased = true, .tied = true},
    {.type = "falcon", .gated = false, .tied = true},
    {.type = "mpt", .gated = false, .tied = true},
});

/// These have a transformer's keys, or some of them, but would be sized wrongly as a text generator.
inline constexpr auto refused = std::to_array<std::string_view>({
    "albert",       "bart",  "bert",   "clip",       "deberta", "deberta-v2",  "distilbert", "electra",
    "falcon_mamba", "mamba", "mamba2", "modernbert", "mt5",     "resnet",      "roberta",    "rwkv",
    "siglip",       "t5",    "vit",    "wav2vec2",   "whisper", "xlm-roberta",
});

} // namespace rackwright::families
