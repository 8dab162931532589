// The loop of a proof of concept: commands out, results back.
#include "tests/app/cli_fixture.h"

#include <QRegularExpression>

namespace rackwright::test {
namespace {

class Proof : public Cli {
protected:
    void SetUp() override {
        design(scratch.write("job.yaml", R"(workloads:
  - {name: Chat, kind: llm-inference, model: llama-3.1-70b, concurrency: 3000, input_tokens: 2000, output_tokens: 400,
     tpot_ms: 50, limits: {vendors: [nvidia]}}
)"));
    }

    json candidate(const std::string& system) const {
        const json candidates = answerTo({"match", plan})["workloads"][0]["candidates"];
        return *std::find_if(candidates.begin(), candidates.end(),
                             [&](const json& each) { return each["system"] == system; });
    }

    /// What vLLM would save of a server that takes 15 ms a token, and half a millisecond more for each request.
    static json resultAt(double requests) {
        const double perToken = 15 + requests / 2;
        return {{"backend", "openai"},
                {"model_id", "org/model"},
                {"num_prompts", 800},
                {"request_rate", "inf"},
                {"max_concurrency", requests},
                {"completed", 800},
                {"failed", 0},
                {"total_input_tokens", 800 * 2000},
                {"total_output_tokens", 800 * 400},
                {"request_throughput", requests / (0.5 + 0.399 * perToken)},
                {"output_throughput", 400 * requests / (0.5 + 0.399 * perToken)},
                {"mean_ttft_ms", 500},
                {"mean_tpot_ms", perToken}};
    }
};

TEST_F(Proof, TheCommandsResultsCalibrateTheCountAndLowerItsMargin) {
    const Finished script = run({"benchmark", "commands", plan, "--type", "dgx-h200"});
    ASSERT_EQ(script.status, 0) << script.err;
    EXPECT_THAT(script.out, testing::Not(HasSubstr("\r")));
    EXPECT_TRUE(!hasProgram("sh") || runProgram("sh", {"-n", scratch.write("benchmark.sh", script.out)}).status == 0);
    const json before = candidate("dgx-h200");
    QStringList command{"benchmark", "import", plan, "-o", plan};
    for (const int requests : {16, 60, 120}) {
        json result = resultAt(requests);
        result["tag"] =
            QRegularExpression("tag=(\\S+)").match(QString::fromStdString(script.out)).captured(1).toStdString();
        command.append(scratch.write(QString("vllm-%1.json").arg(requests), result.dump()));
    }
    const Finished imported = run(command);
    ASSERT_EQ(imported.status, 0) << imported.err;
    const json after = candidate("dgx-h200");
    EXPECT_EQ(after["basis"], "calibrated");
    EXPECT_EQ(after["layout"], before["layout"]);
    EXPECT_LT(after["margin"].get<double>(), before["margin"].get<double>());
    // 70 requests take 50 ms in the benchmark. Random arrivals and the margin leave somewhat fewer.
    EXPECT_GT(after["requests_per_copy"].get<double>(), 45);
    EXPECT_LT(after["requests_per_copy"].get<double>(), 70);
    EXPECT_EQ(candidate("dgx-h100")["basis"], "estimate");
}

TEST_F(Proof, SglangsLinesSayTheirOwnLayout) {
    std::string lines;
    for (const int requests : {16, 60}) {
        json result = resultAt(requests);
        result["server_info"] = {{"tp_size", 4}, {"dp_size", 1}};
        lines += QString::fromStdString(result.dump()).replace("\"inf\"", "Infinity").toStdString() + "\n";
    }
    const Finished imported =
        run({"benchmark", "import", plan, scratch.write("sglang.jsonl", lines), "--type", "dgx-h100", "-o", plan});
    EXPECT_THAT(imported.out, HasSubstr("2 runs"));
    EXPECT_THAT(candidate("dgx-h100")["layout"].get<std::string>(), HasSubstr("TP 4"));
}

TEST_F(Proof, ARunThatCannotBeTrustedIsRefusedWithItsCause) {
    for (const auto& [patch, cause] : {std::pair(R"({"completed": 500, "failed": 300})", "300 of 800 requests failed"),
                                       {R"({"mean_ttft_ms": null})", "mean_ttft_ms: missing"},
                                       {R"({"tag": "rackwright/qwen3-8b/dgx-h100/1/1/1/1/0/1/1"})", "not the model"},
                                       {R"({"request_rate": 50, "max_concurrency": null})", "queue grew"},
                                       {"{}", "how many GPUs"}}) {
        json result = resultAt(16);
        result.merge_patch(json::parse(patch));
        const Finished refused = run({"benchmark", "import", plan, scratch.write("run.json", result.dump())});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

} // namespace
} // namespace rackwright::test
