#include "core/workload/workload_inputs.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr unsigned bit(WorkloadKind kind) {
    return 1U << static_cast<unsigned>(kind);
}

constexpr unsigned chat = bit(WorkloadKind::LlmInference);
constexpr unsigned agentic = bit(WorkloadKind::Agentic);
constexpr unsigned batch = bit(WorkloadKind::Batch);
constexpr unsigned tuning = bit(WorkloadKind::FineTuning);
constexpr unsigned pretraining = bit(WorkloadKind::Training);
constexpr unsigned vision = bit(WorkloadKind::VisionTraining);
constexpr unsigned diffusion = bit(WorkloadKind::Diffusion);
constexpr unsigned custom = bit(WorkloadKind::Custom);

constexpr unsigned interactive = chat | agentic;
constexpr unsigned serving = interactive | batch;
constexpr unsigned languageTraining = tuning | pretraining;
constexpr unsigned language = serving | languageTraining;
constexpr unsigned imaging = vision | diffusion;
constexpr unsigned everyKind = language | imaging | custom;

constexpr NumberRule whole(double least, double most, std::string_view unit = {}) {
    return {.least = least, .most = most, .whole = true, .unit = unit};
}

constexpr NumberRule decimal(double least, double most, std::string_view unit = {}) {
    return {.least = least, .most = most, .unit = unit};
}

/// Builds the table one group at a time.
struct Table {
    std::vector<InputSpec> specs;
    InputGroup group = InputGroup::Model;

    void number(Input input, std::string_view key, std::string_view label, unsigned kinds, NumberRule rule,
                std::string_view assumed, std::string_view help) {
        specs.push_back({input, key, label, group, kinds, InputType::Number, rule, {}, assumed, help});
    }
    void choice(Input input, std::string_view key, std::string_view label, unsigned kinds, std::vector<Choice> choices,
                std::string_view assumed, std::string_view help) {
        specs.push_back({input, key, label, group, kinds, InputType::Choice, {}, std::move(choices), assumed, help});
    }
    void flag(Input input, std::string_view key, std::string_view label, unsigned kinds, std::string_view help) {
        specs.push_back(
            {input, key, label, group, kinds, InputType::Flag, {}, {{"no", "No"}, {"yes", "Yes"}}, "no", help});
    }
    void words(Input input, std::string_view key, std::string_view label, std::string_view help) {
        specs.push_back({input, key, label, group, everyKind, InputType::Words, {}, {}, {}, help});
    }
};

void addModel(Table& table) {
    table.group = InputGroup::Model;
    table.number(Input::Parameters, "parameters", "Or its parameters", language, whole(1e7, 2e13), "",
                 "Stands for a typical dense model of this size.");
    table.choice(Input::ImageModel, "model", "Model", vision,
                 {{"resnet-50", "ResNet-50"}, {"vit-b-16", "ViT-B/16"}, {"vit-l-16", "ViT-L/16"}}, "vit-b-16",
                 "The reference model nearest to yours.");
    table.choice(Input::ImageModel, "model", "Model", diffusion,
                 {{"sdxl", "Stable Diffusion XL"},
                  {"sd-3.5-medium", "Stable Diffusion 3.5 Medium"},
                  {"sd-3.5-large", "Stable Diffusion 3.5 Large"},
                  {"flux.1-dev", "FLUX.1 dev"}},
                 "sdxl", "The reference model nearest to yours.");
    table.choice(Input::Method, "method", "Method", tuning, {{"lora", "LoRA"}, {"qlora", "QLoRA"}, {"full", "Full"}},
                 "lora", "LoRA trains small adapters; QLoRA also holds the frozen weights in 4 bits.");
    table.choice(Input::Precision, "precision", "Precision", serving,
                 {{"auto", "As published, or FP8"},
                  {"bf16", "BF16"},
                  {"fp16", "FP16"},
                  {"fp8", "FP8"},
                  {"int8", "INT8"},
                  {"fp4", "FP4"},
                  {"nvfp4", "NVFP4"},
                  {"mxfp4", "MXFP4"},
                  {"int4", "INT4"}},
                 "auto", "The format of the weights. Check the quality of a quantised model on your own prompts.");
    table.choice(Input::Precision, "precision", "Precision", languageTraining,
                 {{"bf16", "BF16"}, {"fp16", "FP16"}, {"fp8", "FP8"}}, "bf16", "The format of the matrix products.");
    table.choice(Input::Precision, "precision", "Precision", imaging,
                 {{"bf16", "BF16"}, {"fp16", "FP16"}, {"fp8", "FP8"}}, "bf16", "The format of the matrix products.");
    table.choice(Input::KvPrecision, "kv_precision", "KV cache precision", serving,
                 {{"auto", "Follows the weights"}, {"bf16", "BF16"}, {"fp16", "FP16"}, {"fp8", "FP8"}}, "auto",
                 "FP8 with quantised weights on a chip that has it, and otherwise 16 bits.");
    table.number(Input::LoraAdapters, "lora_adapters", "LoRA adapters", serving, whole(0, 10000), "0",
                 "Adapters held in GPU memory beside the base model.");
    table.flag(Input::Offload, "offload", "May offload weights to the host", serving,
               "Lets weights that do not fit stream from host memory, which is slow.");
}

void addServingChoices(Table& table) {
    table.group = InputGroup::Serving;
    table.choice(Input::Tuning, "tuning", "Deployment", serving, {{"typical", "Typical"}, {"tuned", "Tuned"}},
                 "typical",
                 "Typical is a stock engine, set up by a competent engineer. Tuned is what benchmark teams reach.");
    table.choice(Input::Engine, "engine", "Engine", serving,
                 {{"vllm", "vLLM"}, {"sglang", "SGLang"}, {"tensorrt-llm", "TensorRT-LLM"}}, "vllm",
                 "The program that serves the model.");
    table.choice(Input::Speculation, "speculation", "Speculative decoding", serving,
                 {{"none", "None"}, {"mtp", "Multi-token prediction"}, {"draft", "An EAGLE draft model"}}, "none",
                 "For a tuned deployment. Three tokens are drafted ahead, and checked in one step.");
    table.flag(Input::SeparatePrefill, "separate_prefill", "May run prefill on separate GPUs", serving,
               "For a tuned deployment. It is used where it takes fewer servers.");
    table.number(Input::MemoryShare, "memory_share", "Memory for the engine", serving, decimal(0.1, 1, "fraction"), "",
                 "Of each GPU's. Left out: vLLM's default of 90%, or 95% when tuned.");
}

void addDemand(Table& table) {
    constexpr NumberRule tokens = whole(1, 1e7, "tokens");
    table.group = InputGroup::Demand;
    table.number(Input::Concurrency, "concurrency", "Requests in flight", interactive, whole(1, 1e8), "",
                 "At the peak. State this, or requests a second, or users.");
    table.number(Input::RequestsPerSecond, "requests_per_s", "Or requests/s", interactive, decimal(1e-4, 1e7), "",
                 "At the peak.");
    table.number(Input::Users, "users", "Or users", interactive, whole(1, 1e9), "", "Signed in at the peak.");
    table.number(Input::DutyCycle, "duty_cycle", "Their duty cycle", chat, decimal(1e-4, 1, "fraction"), "0.1",
                 "The share of the time for which a user has a request in flight.");
    table.number(Input::DutyCycle, "duty_cycle", "Their duty cycle", agentic, decimal(1e-4, 1, "fraction"), "0.5",
                 "The share of the time for which a user's agent is waiting on the model.");
    table.number(Input::Tokens, "tokens", "Tokens to process", batch, whole(1, 1e15, "tokens"), "",
                 "Input and output together.");
    table.number(Input::InputTokens, "input_tokens", "Input tokens", chat | batch, tokens, "1024",
                 "In a typical request.");
    table.number(Input::InputTokens, "input_tokens", "Context tokens", agentic, tokens, "32768",
                 "What the model sees in a turn, with the shared prefix and the history.");
    table.number(Input::OutputTokens, "output_tokens", "Output tokens", chat | batch, tokens, "256",
                 "In a typical request.");
    table.number(Input::OutputTokens, "output_tokens", "Output tokens a turn", agentic, tokens, "1024",
                 "In a typical turn.");
    table.number(Input::Turns, "turns", "Turns a session", agentic, whole(1, 10000), "1",
                 "Later turns reuse the cached history, so each reads only its share of the context.");
    table.number(Input::SharedPrefixTokens, "shared_prefix_tokens", "Shared prefix tokens", serving,
                 whole(0, 1e7, "tokens"), "0", "The start of the input that every request has in common, cached once.");
    table.number(Input::Tokens, "tokens", "Training tokens", languageTraining, whole(1, 1e15, "tokens"), "",
                 "In one pass over the data.");
    table.number(Input::ImagesPerSecond, "images_per_s", "Images a second", imaging, decimal(1e-4, 1e9), "",
                 "Sustained, or at the peak for a service.");
    table.number(Input::Images, "images", "Or images by a deadline", imaging, whole(1, 1e13), "",
                 "For training, in one pass over the data.");
    table.number(Input::Epochs, "epochs", "Epochs", languageTraining | vision, decimal(0.01, 10000), "1",
                 "Passes over the data.");
    table.number(Input::SequenceTokens, "sequence_tokens", "Sequence tokens", languageTraining,
                 whole(16, 1e7, "tokens"), "4096", "The length of one training example.");
    table.number(Input::BatchTokens, "batch_tokens", "Most tokens a step", tuning, whole(16, 1e10, "tokens"), "4194304",
                 "The most tokens in one optimizer step. It limits how many GPUs can share the job.");
    table.number(Input::BatchTokens, "batch_tokens", "Most tokens a step", pretraining, whole(16, 1e10, "tokens"),
                 "16777216", "The most tokens in one optimizer step. It limits how many GPUs can share the job.");
    table.number(Input::Resolution, "resolution", "Resolution", vision, whole(32, 4096, "px"), "224",
                 "The side of a square image.");
    table.number(Input::Resolution, "resolution", "Resolution", diffusion, whole(64, 4096, "px"), "1024",
                 "The side of a square image.");
    table.number(Input::Steps, "steps", "Denoising steps", diffusion, whole(1, 1000), "",
                 "For one image. Left out: the number usual for the model.");
    table.number(Input::Gpus, "gpus", "GPUs", custom, whole(1, 1e6), "", "How many the job needs.");
    table.number(Input::MemoryGib, "memory_gib", "Memory of each", custom, decimal(0.1, 1e4, "GiB"), "",
                 "The least usable memory of one GPU.");
    table.flag(Input::Fp64, "fp64", "Needs FP64", custom, "Rules out chips with little or no double precision.");
}

void addTargets(Table& table) {
    table.group = InputGroup::Targets;
    table.number(Input::TpotMs, "tpot_ms", "Time per token", interactive, decimal(0.01, 1e5, "ms"), "50",
                 "At the peak. 50 ms is 20 tokens a second for each user.");
    table.number(Input::TtftMs, "ttft_ms", "Time to first token", interactive, decimal(0.1, 1e7, "ms"), "",
                 "At the peak, as the user sees it.");
    table.choice(Input::Percentile, "percentile", "Those times are for", interactive,
                 {{"mean", "Mean"}, {"p50", "p50"}, {"p90", "p90"}, {"p95", "p95"}, {"p99", "p99"}}, "mean",
                 "A service level agreement usually states p95 or p99.");
    table.number(Input::ImageSeconds, "image_s", "Time for one image", diffusion, decimal(0.01, 1e5, "s"), "",
                 "As the user sees it.");
    table.number(Input::RoundTripMs, "round_trip_ms", "Network round trip", interactive | diffusion,
                 decimal(0, 1e4, "ms"), "0", "From the users to this site. It counts against the wait for an answer.");
    table.number(Input::Days, "days", "Deadline", batch | languageTraining | imaging, decimal(0.001, 3650, "days"), "",
                 "From the start of the job to its end.");
    table.number(Input::Confidence, "confidence", "Confidence", language | imaging, decimal(0.5, 0.99, "fraction"),
                 "0.75", "The share of real deployments in which the count should be enough. At 50% it has no margin.");
    table.number(Input::MostGpus, "gpus", "Most GPUs", language | imaging, whole(1, 1e6), "",
                 "An optional ceiling on the GPUs at work, without spares.");
}

void addOperation(Table& table) {
    const std::vector<Choice> patterns{{"steady", "Steady"},
                                       {"daily", "Follows the day"},
                                       {"business-hours", "Business hours"},
                                       {"occasional", "Occasional"}};
    constexpr std::string_view help = "Sets the average use, and so the unit cost. The peak sets the size.";
    table.group = InputGroup::Operation;
    table.choice(Input::Pattern, "pattern", "Pattern of use", everyKind, patterns, "", help);
    table.number(Input::Spares, "spares", "Spare servers", everyKind, whole(0, 1000), "0",
                 "Bought and racked on top of those at work.");
    table.number(Input::Growth, "growth", "Growth a year", everyKind, decimal(0, 10, "fraction"), "0",
                 "Compounds over the years below.");
    table.number(Input::GrowthYears, "growth_years", "Size for", everyKind, decimal(0, 5, "years"), "1",
                 "How far ahead the deployment must meet the demand.");
}

void addMatrix(Table& table) {
    table.group = InputGroup::Limits;
    table.number(Input::Budget, "limits.budget_usd", "Budget", everyKind, whole(1, 1e12, "USD"), "",
                 "For its part of the whole bill, with tax.");
    table.number(Input::LeadTimeWeeks, "limits.lead_time_weeks", "Lead time", everyKind, decimal(0.1, 520, "weeks"), "",
                 "The longest lead time that you can accept.");
    table.words(Input::Vendors, "limits.vendors", "Vendors", "Makers of the server or of its accelerator.");
    table.words(Input::Stacks, "limits.stacks", "Software", "Software stacks, such as CUDA or ROCm.");
    table.group = InputGroup::Weights;
    table.choice(Input::Profile, "weights.profile", "Start from", everyKind,
                 {{"small-inference", "Small-model inference"},
                  {"large-inference", "Large-model inference"},
                  {"agentic", "Agentic inference"},
                  {"batch", "Batch processing"},
                  {"fine-tuning", "Fine-tuning"},
                  {"training", "Full training"},
                  {"vision-training", "Vision training"},
                  {"diffusion", "Diffusion inference"},
                  {"custom", "Custom"}},
                 "", "The default weights. Left out, they follow the workload.");
}

const std::vector<InputSpec>& allSpecs() {
    static const std::vector<InputSpec> specs = [] {
        Table table;
        addModel(table);
        addServingChoices(table);
        addDemand(table);
        addTargets(table);
        addOperation(table);
        addMatrix(table);
        return table.specs;
    }();
    return specs;
}

} // namespace

std::vector<const InputSpec*> inputsOf(WorkloadKind kind) {
    std::vector<const InputSpec*> specs;
    for (const InputSpec& spec : allSpecs()) {
        if ((spec.kinds & bit(kind)) != 0) {
            specs.push_back(&spec);
        }
    }
    return specs;
}

const InputSpec* specOf(WorkloadKind kind, Input input) {
    for (const InputSpec& spec : allSpecs()) {
        if (spec.input == input && (spec.kinds & bit(kind)) != 0) {
            return &spec;
        }
    }
    return nullptr;
}

bool usesLanguageModel(WorkloadKind kind) {
    return (bit(kind) & language) != 0;
}

bool isInteractive(WorkloadKind kind) {
    return (bit(kind) & interactive) != 0;
}

bool trains(WorkloadKind kind) {
    return (bit(kind) & (languageTraining | vision)) != 0;
}

const std::vector<Preset>& workloadPresets() {
    using Inputs = decltype(Workload::inputs);
    const auto preset = [](std::string_view key, std::string name, std::string_view description, WorkloadKind kind,
                           std::string model, Inputs inputs) {
        return Preset{key, description, {{}, std::move(name), kind, std::move(model), std::move(inputs)}};
    };
    using enum WorkloadKind;
    static const std::vector<Preset> presets{
        preset("small-inference", "Small-model inference", "An assistant or classifier of up to about 13B parameters",
               LlmInference, "llama-3.1-8b", {{"concurrency", "50"}, {"ttft_ms", "1000"}}),
        preset("large-inference", "Large-model inference", "A chat service on a model of 70B parameters or more",
               LlmInference, "llama-3.1-70b",
               {{"concurrency", "1000"}, {"input_tokens", "2048"}, {"output_tokens", "512"}, {"ttft_ms", "2000"}}),
        preset("agentic", "Agents", "Long contexts, many turns and a shared prompt", Agentic, "qwen3-235b-a22b",
               {{"concurrency", "200"}, {"turns", "12"}, {"shared_prefix_tokens", "4096"}, {"ttft_ms", "5000"}}),
        preset("batch", "Batch processing", "A volume of documents by a deadline", Batch, "llama-3.1-8b",
               {{"tokens", "5000000000"}, {"days", "1"}}),
        preset("fine-tuning", "Fine-tuning", "LoRA, QLoRA or a full update of an open model", FineTuning,
               "llama-3.1-70b", {{"tokens", "1000000000"}, {"days", "7"}}),
        preset("training", "Full training", "A model from scratch, by a deadline", Training, "llama-3.1-8b",
               {{"tokens", "1000000000000"}, {"days", "30"}, {"sequence_tokens", "8192"}}),
        preset("vision-training", "Vision training", "An image model, at so many images a second", VisionTraining, "",
               {{"images_per_s", "20000"}}),
        preset("diffusion", "Image generation", "A diffusion model, at so many images a second", Diffusion, "",
               {{"images_per_s", "2"}}),
        preset("custom", "Custom", "So many GPUs of so much memory, for simulation, rendering or analytics", Custom, "",
               {{"gpus", "8"}, {"memory_gib", "40"}}),
    };
    return presets;
}

} // namespace rackwright
