#include "core/base/currency.h"
#include "core/base/format.h"
#include "tests/app/cli_fixture.h"
#include "tests/support/patterns.h"

namespace rackwright::test {
namespace {

using testing::Not;

class ReportCli : public Cli {
protected:
    std::string printed(const QString& report, const QStringList& flags = {}) const {
        const Finished finished = run(QStringList{"report", report, plan, "-o", pdf} + flags);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return textOfPdf(pdf);
    }

    QString pdf = scratch.path("report.pdf");
};

TEST_F(ReportCli, EveryDocumentAgreesWithCheckAndCostAndNamesEveryRack) {
    design(scratch.write("full.yaml", contentsOf(example) + "\ndocuments: {print: [appendix]}\n"));
    const json checked = answerTo({"check", plan});
    const json costed = answerTo({"cost", plan});
    const std::string power = formatKilowatts(kilowatts(checked["totals"]["it_kw"].get<double>()));
    for (const char* report : {"audit", "proposal", "install"}) {
        const std::string text = printed(report);
        EXPECT_THAT(text, HasSubstr(power)) << report;
        for (const json& rack : checked["racks"]) {
            EXPECT_THAT(text, HasSubstr(rack["name"].get<std::string>())) << report;
        }
    }
    const std::string proposal = printed("proposal");
    EXPECT_THAT(proposal, HasSubstr("$" + formatNumber(std::floor(costed["capex"].get<double>()))));
    EXPECT_THAT(proposal, HasSubstr(Currency().scaled(moneyOf(costed["total"].get<double>()))));
    const std::string pack = printed("install");
    for (const json& rack : checked["racks"]) {
        for (const json& device : rack["devices"]) {
            EXPECT_THAT(pack, HasSubstr(device["name"].get<std::string>()));
        }
    }
}

TEST_F(ReportCli, AProposalIsTheSameWhateverTheSellersMargin) {
    const std::string brief = "{name: Sale, hardware: [{type: dgx-h100, count: 2}], costs: {margin: ";
    design(scratch.write("thin.yaml", brief + "7%}}"));
    const std::string thin = printed("proposal");
    design(scratch.write("fat.yaml", brief + "43%}}"));
    EXPECT_EQ(printed("proposal"), thin);
    EXPECT_THAT(thin, Not(hasPattern("[Mm]argin")));
}

TEST_F(ReportCli, AHostsQuoteLeavesOutWhatTheHardwareCostsTheHost) {
    design(scratch.write("host.yaml", "{hardware: [{type: dgx-h100}], costs: {prices: {dgx-h100: 271828}}, documents: "
                                      "{print: quote, expires: 2031-05-04}}"));
    const std::string text = printed("proposal");
    EXPECT_THAT(text, testing::AllOf(HasSubstr("Monthly quote"), HasSubstr("Valid until 4 May 2031")));
    EXPECT_THAT(
        text, testing::AllOf(Not(HasSubstr("271,828")), Not(HasSubstr("Bill of materials")), Not(HasSubstr("To buy"))));
}

TEST_F(ReportCli, TheRetrofitLeadsWithHowManyFitToday) {
    if (!hasShared()) {
        GTEST_SKIP();
    }
    design(sharedPath("briefs/retrofit.yaml"));
    EXPECT_THAT(printed("audit"),
                testing::AllOf(HasSubstr("Not ready: 14 of 16 DGX H100 fit today. Air cooling is the limit."),
                               HasSubstr("None keeps full speed with a feed lost."), HasSubstr("Front, before")));
}

TEST_F(ReportCli, AnImperialInstallPackGivesCablesInFeetAndAsTheyAreSold) {
    design(scratch.write("fabric.yaml", "{hardware: [{type: dgx-h100, count: 2}], fabric: {switch: qm9700}}"));
    const std::string text = printed("install", {"--units", "imperial"});
    EXPECT_THAT(text, hasPattern("the longest [0-9.]+ ft"));
    EXPECT_THAT(text, hasPattern("[0-9.]+ ft \\([0-9.]+ m\\)"));
    EXPECT_THAT(text, HasSubstr("C00001"));
}

TEST_F(ReportCli, ImperialUnitsAndBadFlags) {
    design(scratch.write("one.yaml", "{hardware: [{type: dgx-h100}], site: {racks: {max_kg: 2000 lb}}}"));
    EXPECT_THAT(printed("audit", {"--units", "imperial"}), HasSubstr("288 lb 2,000 lb"));
    EXPECT_THAT(run({"report", "audit", plan, "-o", pdf, "--units", "furlongs"}).err, HasSubstr("--units"));
    EXPECT_THAT(run({"design", scratch.write("logo.yaml", "documents: {logo: one.yaml}"), "-o", plan}).err,
                HasSubstr("documents.logo"));
}

} // namespace
} // namespace rackwright::test
