#include "tests/support/workloads.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

TEST(WorkloadInputs, StatedInputsReadBackTheSame) {
    const Workload workload = presetOf("agentic", {{"users", "12,000"},
                                                   {"duty_cycle", "7.5%"},
                                                   {"ttft_ms", "2 s"},
                                                   {"precision", "BF16"},
                                                   {"offload", "true"},
                                                   {"limits.vendors", " NVIDIA,AMD "},
                                                   {"weights.lead_time", "40"},
                                                   {"benchmarks.1.system", "DGX H100"}});
    Workload read{workload.id, workload.name, workload.kind, workload.model};
    for (const auto& [key, text] : statedInputs(workload)) {
        read = must(withInput(read, key, text));
    }
    EXPECT_EQ(read, workload);
    EXPECT_EQ(numberOf(read, Input::TtftMs), 2000);
    EXPECT_THAT(wordsOf(read, Input::Vendors), testing::ElementsAre("NVIDIA", "AMD"));
    EXPECT_EQ(statedWeight(read, Criterion::LeadTime), 40);
}

TEST(WorkloadInputs, BadInputIsRefusedWithItsCause) {
    const Workload chat = presetOf("large-inference");
    EXPECT_THAT(refusal(withInput(chat, "concurency", "5")), HasSubstr("did you mean 'concurrency'"));
    EXPECT_THAT(refusal(withInput(chat, "sequence_tokens", "5")), HasSubstr("'llm-inference' has no such key"));
    EXPECT_THAT(refusal(withInput(chat, "concurrency", "-5")), HasSubstr("negative"));
    EXPECT_THAT(refusal(withInput(chat, "tpot_ms", "fast")), HasSubstr("not a number"));
    EXPECT_THAT(refusal(withInput(chat, "tpot_ms", "")), HasSubstr("not a number"));
    EXPECT_THAT(refusal(withInput(chat, "precision", "fp7")), HasSubstr("the choices are"));
    EXPECT_THAT(refusal(withInput(chat, "weights.cost", "101")), HasSubstr("too large"));
    EXPECT_THAT(refusal(withInput(chat, "benchmarks.system", "dgx-h100")), HasSubstr("a list"));
    EXPECT_THAT(refusal(withInput(chat, "benchmarks.1.gpu", "8")), HasSubstr("did you mean 'gpus'"));
}

TEST(WorkloadInputs, AnIncompleteWorkloadNamesTheKey) {
    using enum WorkloadKind;
    EXPECT_THAT(refusal(checkComplete(workloadOf(LlmInference, "", {{"users", "5"}}))), HasSubstr("'model'"));
    EXPECT_THAT(refusal(checkComplete(workloadOf(LlmInference, "m", {}))), HasSubstr("'concurrency'"));
    EXPECT_THAT(refusal(checkComplete(workloadOf(Training, "m", {{"tokens", "1B"}}))), HasSubstr("'days'"));
    EXPECT_THAT(refusal(checkComplete(workloadOf(Custom, "", {}))), HasSubstr("'gpus'"));
    EXPECT_THAT(refusal(checkComplete(must(withInput(presetOf("agentic"), "users", "5")))), HasSubstr("keep one"));
    EXPECT_THAT(refusal(checkComplete(presetOf("agentic", {{"input_tokens", "100"}}))),
                HasSubstr("'shared_prefix_tokens'"));
    EXPECT_THAT(refusal(checkComplete(presetOf("batch", {{"benchmarks.1.system", "cs-3"}}))),
                HasSubstr("lacks 'gpus'"));
}

TEST(WorkloadInputs, OneAnswerReplacesItsRivals) {
    const Workload workload =
        presetOf("large-inference", {{"requests_per_s", "3"}, {"parameters", "30B"}, {"ttft_ms", ""}});
    EXPECT_FALSE(isStated(workload, Input::Concurrency));
    EXPECT_FALSE(isStated(workload, Input::TtftMs));
    EXPECT_EQ(summaryOf(workload, builtInCatalog()),
              "A 30B model · 3 requests a second · 2,048 in, 512 out · 50 ms per token");
    EXPECT_FALSE(isStated(withModel(workload, "qwen3-32b"), Input::Parameters));
}

TEST(WorkloadInputs, EveryKindHasACompletePresetAndValidDefaults) {
    for (const Named<WorkloadKind>& kind : namesOf<WorkloadKind>) {
        const auto preset =
            std::ranges::find(workloadPresets(), kind.value, [](const Preset& each) { return each.workload.kind; });
        ASSERT_NE(preset, workloadPresets().end()) << kind.key;
        EXPECT_EQ(refusal(checkComplete(preset->workload)), "accepted");
        for (const WorkloadField& field : inputsOf(kind.value)) {
            if (const std::string_view text = textOf(preset->workload, field.input); !text.empty()) {
                const std::string typed = field.isNumeric() && field.rule.whole ? field.shown(text) : std::string(text);
                const Workload read = must(withInput(preset->workload, field.key, typed));
                EXPECT_EQ(textOf(read, field.input), text) << field.key;
            }
        }
    }
}

TEST(WorkloadInputs, ABenchmarkReplacesTheOneForItsSystem) {
    Workload workload = must(withBenchmark(presetOf("batch"), "dgx-h100", {{"gpus", "8"}, {"tokens_per_s", "100"}}));
    workload = must(withBenchmark(workload, "cs-3", {{"gpus", "1"}, {"tokens_per_s", "50"}}));
    workload = must(withBenchmark(workload, "dgx-h100", {{"gpus", "2"}, {"tokens_per_s", "70"}}));
    ASSERT_EQ(benchmarksOf(workload).size(), 2U);
    EXPECT_EQ(benchmarksOf(workload).front().rate, 70);
    EXPECT_EQ(withoutBenchmark(withoutBenchmark(workload, "cs-3"), "dgx-h100"), presetOf("batch"));
}

} // namespace
} // namespace rackwright::test
