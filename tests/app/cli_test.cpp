#include "tests/app/cli_fixture.h"
#include "tests/support/patterns.h"

#include <QFileInfo>

namespace rackwright::test {
namespace {

using testing::IsSupersetOf;

std::vector<std::string> keysOf(const json& object) {
    std::vector<std::string> keys;
    for (const auto& [key, value] : object.items()) {
        keys.push_back(key);
    }
    return keys;
}

TEST_F(Cli, CarriesAWorkloadToRacksWithinTheirLimitsAndAnAudit) {
    design(example);
    EXPECT_EQ(run({"check", plan}).status, 0);
    const json checked = answerTo({"check", plan});
    EXPECT_EQ(checked["verdict"], "conditional");
    EXPECT_TRUE(checked["unracked"].empty());
    double watts = 0;
    for (const json& rack : checked["racks"]) {
        EXPECT_LE(rack["kw"], rack["usable_kw"]);
        EXPECT_LE(rack["kw"], 30);
        for (const json& device : rack["devices"]) {
            watts += device["watts"].get<double>();
        }
    }
    EXPECT_GT(watts, 0);
    EXPECT_NEAR(checked["totals"]["it_kw"], watts / 1000, 1e-6);

    const QString pdf = scratch.path("audit.pdf");
    EXPECT_EQ(run({"report", "audit", plan, "-o", pdf, "--paper", "letter"}).status, 0);
    EXPECT_THAT(textOfPdf(pdf), HasSubstr("For Example Client Ltd"));
    EXPECT_THAT(runProgram("pdfinfo", {pdf}).out, HasSubstr("(letter)"));
}

TEST_F(Cli, KeepsTheKeysThatScriptsRelyOn) {
    design(example);
    const json checked = answerTo({"check", plan});
    EXPECT_THAT(keysOf(checked), IsSupersetOf({"verdict", "totals", "findings", "racks", "unracked", "fabric"}));
    EXPECT_THAT(keysOf(checked["totals"]),
                IsSupersetOf({"racks", "devices", "accelerators", "it_kw", "air_kw", "liquid_kw", "unknown_loads"}));
    EXPECT_THAT(keysOf(checked["findings"][0]), IsSupersetOf({"rule", "severity", "resource", "subject", "message",
                                                              "required", "available", "unit", "waived"}));
    EXPECT_THAT(keysOf(checked["racks"][0]), IsSupersetOf({"name", "units", "kw", "usable_kw", "devices"}));
    EXPECT_THAT(keysOf(checked["racks"][0]["devices"][0]),
                IsSupersetOf({"name", "type", "position", "height", "face", "full_depth", "watts", "kg"}));
    EXPECT_THAT(keysOf(answerTo({"match", plan})["workloads"][0]["candidates"][0]),
                IsSupersetOf({"system", "accelerator", "feasible", "reason", "servers", "gpus", "score"}));
    EXPECT_THAT(keysOf(answerTo({"catalog", "list"})["items"][0]), IsSupersetOf({"id", "kind", "name"}));
}

TEST_F(Cli, DesignsWithTheSystemThatMatchRanksFirst) {
    design(example);
    EXPECT_THAT(answerTo({"check", plan}).dump(),
                HasSubstr(answerTo({"match", example})["workloads"][0]["candidates"][0]["system"].dump()));
}

TEST_F(Cli, DesignsAnOverloadedRoomAndThenFailsItsCheck) {
    design(scratch.write("brief.yaml", "hardware: [{type: dgx-h100, count: 2}]\nsite: {it_power_kw: 20}"));
    EXPECT_EQ(run({"check", plan}).status, 1);
    EXPECT_EQ(answerTo({"check", plan})["racks"][0]["usable_kw"], nullptr);
    EXPECT_EQ(run({"check", plan, "--option", "baseline"}).status, 0);
    EXPECT_EQ(run({"--option", "option a", "check", plan}).status, 1);
}

TEST_F(Cli, GivesTheShapeOfLlama70B) {
    const json shape = answerTo({"model", "llama-3.1-70b"});
    EXPECT_EQ(shape["parameters"], 70'553'706'496);
    EXPECT_EQ(shape["kv_bytes_per_token"], 327'680);
    SKIP_WITHOUT_SHARED();
    const json real = answerTo({"model", sharedPath("samples/model-configs/meta-llama__Meta-Llama-3.1-70B.json")});
    EXPECT_EQ(real["parameters"], 70'553'706'496);
    EXPECT_EQ(real["kv_bytes_per_token"], 327'680);
}

TEST_F(Cli, RefusesToTrain175BOnOneH100ForMemory) {
    const std::string query = R"({"task": "training", "model": "gpt3-175b", "accelerator": "h100-sxm", "gpus": 1})";
    EXPECT_EQ(json::parse(run({"estimate", "-"}, query + "\n").out)["fits"], false);

    const QString brief =
        scratch.write("brief.yaml", "workloads: [{kind: training, model: gpt3-175b, tokens: 1B, days: 300, gpus: 1}]");
    const json candidates = answerTo({"match", brief})["workloads"][0]["candidates"];
    const auto dgx =
        std::ranges::find_if(candidates, [](const json& candidate) { return candidate["system"] == "dgx-h100"; });
    ASSERT_NE(dgx, candidates.end());
    EXPECT_EQ((*dgx)["feasible"], false);
    EXPECT_THAT((*dgx)["reason"].get<std::string>(), hasPattern("[Mm]emory"));
}

TEST_F(Cli, AnswersBadInputWithOneMessageAndStatus2AndOverwritesNothing) {
    design(example);
    const QString kept = scratch.write("kept", "precious");
    const QString bad = scratch.write("bad.yaml", "site:\n  it_power_kw: -1\n");
    const std::vector<std::pair<QStringList, std::string>> cases{
        {{"design", bad, "-o", kept}, "bad.yaml: line 2, site.it_power_kw"},
        {{"design", bad, "-o", bad}, "would replace the input"},
        {{"match", bad}, "bad.yaml: line 2"},
        {{"check", bad}, "bad.yaml: this is not a Rackwright plan"},
        {{"check", plan, "--option", "Z"}, "no option named 'Z'"},
        {{"report", "audit", bad, "-o", kept}, "not a Rackwright plan"},
        {{"report", "audit", plan, "-o", plan}, "would replace the input"},
        {{"report", "audit", plan, "-o", scratch.path("no/such.pdf")}, "such.pdf: cannot be written"},
        {{"model", scratch.write("config.json", "{\n\"hidden_size\": }")}, "config.json"},
        {{"model", "lama-3.1-70b"}, "llama-3.1-70b"},
        {{"desing", bad}, "'desing'"},
        {{"design", bad}, "--output"},
        {{}, "--help"},
    };
    for (const auto& [arguments, message] : cases) {
        const Finished refused = run(arguments);
        EXPECT_EQ(refused.status, 2) << message;
        EXPECT_THAT(refused.err, HasSubstr(message));
        EXPECT_EQ(std::ranges::count(refused.err, '\n'), 1) << refused.err;
        EXPECT_EQ(refused.out, "");
    }
    EXPECT_EQ(contentsOf(kept), "precious");
    EXPECT_EQ(run({"check", plan}).status, 0);
}

TEST_F(Cli, NoOptionMayHideTheBaseline) {
    const Finished refused =
        run({"design", scratch.write("empty.yaml", "name: Hall"), "--option", "Baseline", "-o", plan});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("names the site as it stands"));
}

TEST_F(Cli, TheManPageAndTheManualNameEveryCommand) {
    const std::string man = contentsOf(sourcePath("packaging/linux/rackwright-cli.1"));
    const std::string manual = contentsOf(sourcePath("docs/command-line.md"));
    const QString help = QString::fromStdString(run({"--help"}).out);
    const QStringList lines = help.section("Subcommands:\n", 1).section("\n\n", 0, 0).split('\n');
    EXPECT_GT(lines.size(), 10);
    for (const QString& line : lines) {
        const std::string command = line.simplified().section(' ', 0, 0).toStdString();
        EXPECT_THAT(man, HasSubstr(".BI " + command + " "));
        EXPECT_THAT(manual, HasSubstr("| `" + command + " "));
    }
}

} // namespace
} // namespace rackwright::test
