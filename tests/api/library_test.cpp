#include "tests/support/programs.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>
#include <rackwright/rackwright.h>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class Library : public testing::Test {
protected:
    v1::Plan designed(std::string_view brief) const {
        return v1::Plan::design(scratch.write("brief.yaml", brief).toStdU16String());
    }

    static std::string printedBy(const QStringList& arguments) { return runCli(arguments + QStringList{"--json"}).out; }

    Scratch scratch;
};

TEST_F(Library, ChecksFitsAndPricesARoom) {
    const v1::Plan plan = designed("name: Room\nhardware: [{type: dgx-h100, count: 2}]\n"
                                   "site: {it_power_kw: 15, racks: {count: 4}}\ncosts: {prices: {dgx-h100: 300000}}");
    const v1::Check check = plan.check();
    EXPECT_EQ(check.verdict, v1::Verdict::NotReady);
    EXPECT_EQ(check.accelerators, 16);
    EXPECT_DOUBLE_EQ(check.itKw, 20.4);
    const v1::Finding& worst = check.findings.at(0);
    EXPECT_EQ(worst.severity, v1::Severity::Error);
    EXPECT_EQ(worst.required, 20.4);
    EXPECT_EQ(worst.available, 15);
    EXPECT_GE(plan.cost().capex, 600'000);

    const v1::Plan empty = plan.withOption("baseline");
    EXPECT_EQ(empty.check().devices, 0);
    EXPECT_EQ(empty.fit("dgx-h100").count, 1);
    EXPECT_EQ(empty.fit("dgx-h100").limit, "power");
    EXPECT_EQ(empty.cost().perGpuHour, std::nullopt);
    EXPECT_EQ(plan.check().devices, 2);
}

TEST_F(Library, GivesWhatTheCommandLineGives) {
    const QString path = scratch.path("机房.rackplan");
    designed("workloads: [{name: Chat, kind: llm-inference, model: llama-3.1-8b, concurrency: 64}]")
        .save(path.toStdU16String());
    const v1::Plan plan = v1::Plan::open(path.toStdU16String());
    EXPECT_EQ(plan.options(), std::vector<std::string>{"Option A"});
    EXPECT_EQ(plan.check().json, printedBy({"check", path}));
    EXPECT_EQ(plan.fit("r660").json, printedBy({"fit", path, "--type", "r660"}));
    const v1::Match match = plan.match();
    EXPECT_EQ(match.json, printedBy({"match", path}));
    const std::vector<v1::Candidate>& candidates = match.workloads.at(0).candidates;
    EXPECT_TRUE(candidates.front().feasible && candidates.front().gpus >= 1);
    EXPECT_TRUE(!candidates.back().feasible && !candidates.back().score && !candidates.back().reason.empty());
}

TEST_F(Library, RefusesBadInputWithItsPlace) {
    EXPECT_THAT([&] { designed("site: {it_power_kw: lots}"); },
                testing::ThrowsMessage<v1::Error>(HasSubstr("line 1, site.it_power_kw")));
    EXPECT_THROW(v1::Plan::open("absent.rackplan"), v1::Error);
    EXPECT_THROW(designed("name: Empty").fit("dgx-h1000"), v1::Error);
    EXPECT_THAT(v1::estimate("{}"), HasSubstr(R"({"error":)"));
    EXPECT_THAT(
        v1::estimate(R"({"task": "inference", "model": "llama-3.1-405b", "accelerator": "h100-sxm", "gpus": 1})"),
        HasSubstr(R"("fits":false)"));
}

} // namespace
} // namespace rackwright::test
