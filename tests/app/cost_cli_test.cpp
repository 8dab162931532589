#include "tests/app/cli_fixture.h"

#include <QFileInfo>

namespace rackwright::test {
namespace {

void expectConsistent(const json& cost, double accelerators) {
    double lines = 0;
    for (const json& line : cost["lines"]) {
        EXPECT_TRUE(line["type"].is_string());
        EXPECT_NEAR(line["amount"].get<double>(), line["unit_price"].get<double>() * line["quantity"].get<double>(),
                    0.005);
        lines += line["amount"].get<double>();
    }
    EXPECT_EQ(cost["incomplete"], false);
    EXPECT_NEAR(cost["capex"].get<double>(), lines, 0.005);
    EXPECT_GT(cost["energy"].get<double>(), 0);
    EXPECT_GT(cost["total"].get<double>(), lines + cost["energy"].get<double>());
    const double hours = accelerators * 8760 * cost["years"].get<double>() * cost["utilisation"].get<double>();
    EXPECT_NEAR(cost["per_gpu_hour"].get<double>(), cost["total"].get<double>() / hours, 1e-5);
}

TEST_F(Cli, CostsEveryReferenceBrief) {
    SKIP_WITHOUT_SHARED();
    for (const char* name : {"colocation", "liquid-hall", "proposal", "retrofit", "superpod"}) {
        SCOPED_TRACE(name);
        design(sharedPath(QString("briefs/%1.yaml").arg(name)));
        expectConsistent(answerTo({"cost", plan}), answerTo({"check", plan})["totals"]["accelerators"]);
    }
}

TEST_F(Cli, CostFollowsTheBriefsPricesAndTheCommandLine) {
    design(scratch.write("brief.yaml", "hardware: [{type: dgx-h100, count: 2}]\n"
                                       "costs: {years: 2, energy_per_kwh: 0.2, prices: {dgx-h100: 300000}}"));
    const json cost = answerTo({"cost", plan});
    expectConsistent(cost, 16);
    EXPECT_EQ(cost["currency"], "USD");
    EXPECT_EQ(cost["lines"][0]["amount"], 600'000);
    EXPECT_FALSE(cost.contains("offers"));

    const QString list = scratch.write("list.csv", "item,price\nDGX H100,250000\n");
    const QString workbook = scratch.path("bill.xlsx");
    const json changed = answerTo({"cost", plan, "--set", "years=4", "--prices", list, "--internal", "-o", workbook});
    EXPECT_NEAR(changed["energy"].get<double>(), 2 * cost["energy"].get<double>(), 1);
    EXPECT_EQ(changed["lines"][0]["amount"], 500'000);
    EXPECT_FALSE(changed["offers"].empty());
    EXPECT_TRUE(QFileInfo::exists(workbook));

    const Finished refused = run({"cost", plan, "--set", "utilisation=2"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--set utilisation: 2 is too large"));
    EXPECT_EQ(run({"cost", plan, "-o", plan}).status, 2);
}

TEST_F(Cli, ProposedOptionsAreSavedAndCostTheSameOneByOne) {
    const json options = answerTo({"options", example, "--propose", "-o", plan})["options"];
    ASSERT_GE(options.size(), 3U);
    EXPECT_EQ(options.back()["name"], "Room to grow");
    EXPECT_EQ(answerTo({"cost", plan, "--option", "room to grow"})["total"], options.back()["total"]);
}

} // namespace
} // namespace rackwright::test
