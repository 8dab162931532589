#pragma once

#include "core/base/parse.h"
#include "core/workload/workload.h"

#include <optional>

// One table says what each kind of workload asks. The brief, the plan file and the form all follow it.
namespace rackwright {

enum class Input {
    Parameters,
    ImageModel,
    Method,
    Precision,
    KvPrecision,
    LoraAdapters,
    Offload,
    Tuning,
    Engine,
    Speculation,
    SeparatePrefill,
    MemoryShare,
    Concurrency,
    RequestsPerSecond,
    Users,
    DutyCycle,
    InputTokens,
    OutputTokens,
    Turns,
    SharedPrefixTokens,
    Tokens,
    Epochs,
    SequenceTokens,
    BatchTokens,
    ImagesPerSecond,
    Images,
    Resolution,
    Steps,
    Gpus,
    MemoryGib,
    Fp64,
    TpotMs,
    TtftMs,
    Percentile,
    Confidence,
    ImageSeconds,
    RoundTripMs,
    Days,
    MostGpus,
    Pattern,
    Spares,
    Growth,
    GrowthYears,
    Budget,
    LeadTimeWeeks,
    Vendors,
    Stacks,
    Profile,
};

enum class InputGroup { Model, Serving, Demand, Targets, Operation, Limits, Weights };

template <>
inline constexpr auto namesOf<InputGroup> = std::to_array<Named<InputGroup>>({
    {InputGroup::Model, "model", "Model"},
    {InputGroup::Serving, "serving", "How it is served"},
    {InputGroup::Demand, "demand", "Demand"},
    {InputGroup::Targets, "targets", "Targets"},
    {InputGroup::Operation, "operation", "Operation"},
    {InputGroup::Limits, "limits", "Hard limits"},
    {InputGroup::Weights, "weights", "What matters"},
});

enum class InputType { Number, Choice, Flag, Words };

struct Choice {
    std::string_view key;
    std::string_view label;
};

/// One question.
struct InputSpec {
    Input input;
    std::string_view key;
    std::string_view label;
    InputGroup group;
    /// One bit for each WorkloadKind that asks it.
    unsigned kinds = 0;
    InputType type = InputType::Number;
    NumberRule rule;
    std::vector<Choice> choices;
    /// The text that is assumed when none is stated; empty where nothing is.
    std::string_view assumed;
    std::string_view help;
};

/// The questions of one kind, in the order of the form.
std::vector<const InputSpec*> inputsOf(WorkloadKind kind);

/// Null when the kind does not ask it.
const InputSpec* specOf(WorkloadKind kind, Input input);

bool isStated(const Workload& workload, Input input);

/// What was stated, or else assumed. Empty, or none, when there is neither or the kind does not ask.
std::string_view textOf(const Workload& workload, Input input);
std::optional<double> numberOf(const Workload& workload, Input input);
bool flagOf(const Workload& workload, Input input);
std::vector<std::string> wordsOf(const Workload& workload, Input input);

/// The number stated under a key that is outside the table, such as a weight.
std::optional<double> statedNumber(const Workload& workload, std::string_view key);

/// An input's text as people read it: "2,048", "2B", "25%", "Business hours". withInput reads numbers back exactly.
std::string shownText(const InputSpec& spec, std::string_view text);

/// The same with its unit, unless the label gives that: "50 ms", "1 day".
std::string shownWithUnit(const InputSpec& spec, std::string_view text);

/// Goes back to the default for that key, or for every key under it: "weights", "benchmarks.2".
Workload withoutInput(Workload workload, std::string_view key);

/// withInput for a form: empty text clears the input, and one way of stating the demand replaces the others.
Result<Workload> withAnswer(const Workload& before, std::string_view key, std::string_view text);

/// Names a catalog model, in place of any bare parameter count.
Workload withModel(const Workload& before, std::string modelId);

bool usesLanguageModel(WorkloadKind kind);
/// Whether people wait for its tokens, so that it has latency targets.
bool isInteractive(WorkloadKind kind);
bool trains(WorkloadKind kind);

/// What the decision matrix scores.
enum class Criterion { Cost, Memory, Bandwidth, Compute, Latency, Interconnect, Storage, Software, Energy, LeadTime };

template <>
inline constexpr auto namesOf<Criterion> = std::to_array<Named<Criterion>>({
    {Criterion::Cost, "cost", "Cost"},
    {Criterion::Memory, "memory", "Memory"},
    {Criterion::Bandwidth, "bandwidth", "Memory bandwidth"},
    {Criterion::Compute, "compute", "Compute"},
    {Criterion::Latency, "latency", "Latency"},
    {Criterion::Interconnect, "interconnect", "Interconnect"},
    {Criterion::Storage, "storage", "Storage throughput"},
    {Criterion::Software, "software", "Software"},
    {Criterion::Energy, "power", "Power"},
    {Criterion::LeadTime, "lead_time", "Lead time"},
});

/// "weights.cost"
std::string weightKey(Criterion criterion);
std::optional<double> statedWeight(const Workload& workload, Criterion criterion);

/// A ready-made workload to start from.
struct Preset {
    std::string_view key;
    std::string_view description;
    Workload workload;
};

const std::vector<Preset>& workloadPresets();

} // namespace rackwright
