#include "core/base/currency.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "tests/support/programs.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rackwright::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SellingCli : public testing::Test {
protected:
    /// As a user with a data folder of their own.
    Finished run(const QStringList& arguments, const QString& user = "data") const {
        return runCli(arguments, {}, scratch.path(user));
    }

    json answerTo(const QStringList& arguments, const QString& user = "data") const {
        const Finished finished = run(arguments + QStringList{"--json"}, user);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return json::parse(finished.out);
    }

    QString report(const QString& kind, const QString& name) const {
        const Finished finished = run({"report", kind, plan, "-o", scratch.path(name)});
        EXPECT_EQ(finished.status, 0) << finished.err;
        return scratch.path(name);
    }

    /// Gives the path of what LibreOffice makes of a file.
    QString converted(const QString& path, const QString& suffix) const {
        runProgram("soffice", {"-env:UserInstallation=file://" + scratch.path("office"), "--headless", "--convert-to",
                               suffix, "--outdir", scratch.path("out"), path});
        return scratch.path("out/" + QFileInfo(path).completeBaseName() + "." + suffix.section(':', 0, 0));
    }

    Scratch scratch;
    QString plan = scratch.path("plan.rackplan");
    QString list = scratch.write(
        "list.csv", "Part number;Description;List price (EUR);Discount (%);Our cost;Lead time (weeks);Price date\n"
                    "AC-900;Dell PowerEdge R760xa (H100 PCIe);140.000,00;10;98.765,00;6;2026-11-02\n"
                    "SV-DAY;Consulting day;1.450,00;;876,00;;2026-11-02\n");
    QString brief = scratch.write(
        "deal.yaml", "hardware: [{type: r760xa, count: 2}]\ncosts: {lines: [{part_number: sv-day, quantity: 10}]}");
};

TEST_F(SellingCli, NewPlansTakeThePriceBookAndOldOnesKeepTheirPricesUntilUpdated) {
    EXPECT_EQ(answerTo({"prices", "import", list})["products"], 2);
    answerTo({"prices", "set", "exchange_rate=0.9", "tax=19%"});
    answerTo({"design", brief, "-o", plan});
    const json cost = answerTo({"cost", plan});
    EXPECT_EQ(cost["currency"], "EUR");
    EXPECT_EQ(cost["lines"][0]["part_number"], "AC-900");
    EXPECT_EQ(cost["lines"][0]["amount"], 252'000);
    EXPECT_NEAR(cost["net"].get<double>() * 1.19, cost["capex"].get<double>(), 0.006);
    EXPECT_NEAR(cost["net"].get<double>() + cost["tax"].get<double>(), cost["phases"][0]["capex"].get<double>(), 1e-6);

    answerTo({"prices", "import", scratch.write("new.csv", "SKU,Price\nAC-900,150000\nSV-DAY,1500\n")});
    EXPECT_EQ(answerTo({"cost", plan})["capex"], cost["capex"]);
    EXPECT_EQ(answerTo({"prices", "update", plan, "-o", plan})["items"], json({"line-1", "r760xa"}));
    EXPECT_EQ(answerTo({"cost", plan, "--internal"})["lines"][0]["cost"], 2 * 98'765);
    EXPECT_EQ(answerTo({"cost", plan})["lines"][0]["amount"], 300'000);
    EXPECT_EQ(answerTo({"prices", "list", "consulting"})["products"].size(), 1);
}

TEST_F(SellingCli, APriceBookIsSharedWholeAndNeverMixesCurrencies) {
    answerTo({"prices", "import", list});
    answerTo({"prices", "set", "quote.payment=30 days net"});
    answerTo({"prices", "export", "-o", scratch.path("ours.rackprices")});
    answerTo({"prices", "import", scratch.path("ours.rackprices")}, "colleague");
    const json book = answerTo({"prices", "list", "--internal"});
    EXPECT_EQ(answerTo({"prices", "list", "--internal"}, "colleague"), book);
    EXPECT_EQ(book["products"][1]["date"], "2026-11-02");

    EXPECT_THAT(run({"prices", "import", scratch.write("usd.csv", "SKU,Price (USD)\nAC-900,1\n")}).err,
                HasSubstr("this is in USD"));
    EXPECT_THAT(run({"prices", "import", scratch.write("bad.csv", "SKU,Price\nA,5\nB,-3\n")}).err,
                HasSubstr("cell B3"));
    EXPECT_EQ(answerTo({"prices", "list", "--internal"}), book);
    EXPECT_THAT(run({"design", scratch.write("us.yaml", "region: us"), "-o", plan}).err,
                HasSubstr("prices are not used"));
}

TEST_F(SellingCli, EveryClientFileHasTheSameTotalAndNoCost) {
    answerTo({"prices", "import", list});
    answerTo({"prices", "set", "exchange_rate=0.9", "tax=19%", "margin=23%"});
    answerTo({"design", brief, "-o", plan});
    const double capex = answerTo({"cost", plan})["capex"];
    const QString deck = report("proposal", "deck.pptx");
    const auto secretless =
        AllOf(Not(HasSubstr("98,765")), Not(HasSubstr("98765")), Not(HasSubstr("197,530")), Not(HasSubstr("23%")));
    for (const std::string& text :
         {textOfPdf(report("quote", "quote.pdf")), unzipped(report("quote", "quote.docx"), ".xml"),
          textOfPdf(report("proposal", "proposal.pdf")),
          hasProgram("soffice") ? textOfPdf(converted(deck, "pdf")) : unzipped(deck, ".xml")}) {
        EXPECT_THAT(text, AllOf(HasSubstr(Currency{"EUR"}.exact(moneyOf(capex))), secretless));
    }
    EXPECT_THAT(unzipped(report("quote", "quote.xlsx"), ".xml"),
                AllOf(HasSubstr("<v>" + formatExact(capex) + "</v>"), HasSubstr("AC-900"), secretless));
    EXPECT_THAT(contentsOf(plan), Not(HasSubstr("margin")));
    EXPECT_EQ(run({"report", "audit", plan, "-o", scratch.path("audit.pptx")}).status, 2);
}

TEST_F(SellingCli, LibreOfficeRecalculatesTheInvestorsCaseToTheSameReturns) {
    SKIP_WITHOUT_PROGRAM("soffice");
    answerTo({"design", scratch.write("cloud.yaml", R"(
hardware: [{type: dgx-b300, count: 9}]
placement: {pilot_racks: 2}
site: {racks: {air_cooling_kw: 32}}
costs: {finance: {borrowed: 60%, interest: 11%, residual: 10%}, offers: {on_demand: {price: 11}, reserved: {price: 8, term_months: 24}}}
)"),
              "-o", plan});
    const json investment = answerTo({"cost", plan, "--internal"})["investment"];
    // With the stored values taken out, every figure is LibreOffice's own.
    runProgram("unzip", {"-q", report("investment", "case.xlsx"), "-d", scratch.path("parts")});
    runProgram("sh",
               {"-c", R"(cd "$0" && sed -i 's#</f><v>[^<]*</v>#</f>#g' xl/worksheets/*.xml && zip -qr ../bare.xlsx .)",
                scratch.path("parts")});
    const std::vector<std::string> rows =
        split(contentsOf(converted(scratch.path("bare.xlsx"),
                                   "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,false,true,false")),
              '\n');
    ASSERT_GT(rows.size(), 4);
    for (const auto& [column, returns] : {std::pair(1U, investment), {2U, investment["equity"]}}) {
        const auto figure = [&rows, index = column](std::size_t row) {
            return std::stod(split(rows[row], ';').at(index));
        };
        EXPECT_NEAR(figure(1), returns["npv"].get<double>(), 0.01);
        EXPECT_NEAR(figure(2), returns["irr"].get<double>() * 100, 1e-4);
        EXPECT_EQ(figure(3), returns["payback_month"].get<double>());
        EXPECT_NEAR(figure(4), returns["peak_funding"].get<double>(), 0.01);
    }
}

} // namespace
} // namespace rackwright::test
