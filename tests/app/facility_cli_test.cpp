#include "tests/app/cli_fixture.h"

namespace rackwright::test {
namespace {

class FacilityCli : public Cli {
protected:
    void SetUp() override { design(sourcePath("resources/examples/power-chain.yaml")); }

    static json rowOf(const json& list, const char* key, const char* name) {
        const auto found = std::ranges::find(list, json(name), [&](const json& row) { return row[key]; });
        return found != list.end() ? *found : json();
    }
};

TEST_F(FacilityCli, FitCountsUntilAUpsIsFullAndSaysWhatAnUpgradeUnlocks) {
    // Two more make 183.6 kW, and a third 193.8 kW, which distribution losses take past the UPS's 200 kW.
    const json fit = answerTo({"fit", plan, "--type", "DGX H100"});
    EXPECT_EQ(fit["count"], 2);
    EXPECT_EQ(fit["limit"], "power");
    EXPECT_EQ(fit["full_speed"], 0);
    EXPECT_GT(fit["upgrades"][0]["count"], 2);
    EXPECT_THAT(run({"fit", plan, "--type", "dgx-h100"}).out, HasSubstr("2 more DGX H100 fit, and power binds"));
}

TEST_F(FacilityCli, PowerTriesEachFailureOnWhatIsLeft) {
    const json whole = answerTo({"power", plan});
    EXPECT_EQ(rowOf(whole["failures"], "lost", "Utility")["result"], "full");
    EXPECT_EQ(rowOf(whole["failures"], "lost", "UPS B")["devices"]["degraded"], 16);

    const json left = answerTo({"power", plan, "--out", "ups a"});
    EXPECT_EQ(left["out"], json({"UPS A"}));
    EXPECT_EQ(rowOf(left["units"], "name", "Busway A")["live"], false);
    EXPECT_NEAR(rowOf(left["units"], "name", "Busway B")["kw"], 16 * 10.2, 1e-6);
    EXPECT_EQ(rowOf(left["failures"], "lost", "UPS B")["devices"]["down"], 16);
}

TEST_F(FacilityCli, CoolingGivesAPueThatIsTheSumOfItsParts) {
    const json cooling = answerTo({"cooling", plan});
    EXPECT_EQ(cooling["pools"][0]["heat"]["available"], 3 * 70);
    double total = 0;
    for (const json& part : cooling["energy"]["parts"]) {
        total += part["kw"].get<double>();
    }
    EXPECT_NEAR(cooling["energy"]["pue"], total / cooling["energy"]["parts"][0]["kw"].get<double>(), 1e-4);
    EXPECT_THAT(run({"cooling", plan}).out, HasSubstr("CRAH 4"));
}

TEST_F(FacilityCli, AnUnknownTypeOrUnitIsRefusedByName) {
    for (const QStringList& arguments :
         {QStringList{"fit", plan, "--type", "nonesuch"}, {"power", plan, "--out", "nonesuch"}}) {
        const Finished refused = run(arguments);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("nonesuch"));
        EXPECT_EQ(refused.out, "");
    }
}

} // namespace
} // namespace rackwright::test
