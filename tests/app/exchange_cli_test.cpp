#include "tests/support/programs.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rackwright::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class ExchangeCli : public testing::Test {
protected:
    /// With a catalog of its own.
    Finished run(const QStringList& arguments) const { return runCli(arguments, {}, scratch.path("data")); }

    json answerTo(const QStringList& arguments) const {
        return json::parse(run(arguments + QStringList{"--json"}).out);
    }

    Scratch scratch;
    QString plan = scratch.path("plan.rackplan");
    QString hall = scratch.write(
        "hall.csv", "Rack,U,Name,Model,Watts,Weight\nA1,1,db-1,S9,,10\nA1,3,db-2,X1,650,10\nTotal,,,,650,20\n");
};

TEST_F(ExchangeCli, AnImportAccountsForEveryRowAndNamesWhatItAssumed) {
    const Finished imported = run({"import", hall, "-o", plan});
    EXPECT_EQ(imported.status, 0);
    EXPECT_THAT(imported.out, HasSubstr("row 4: A total"));
    EXPECT_THAT(imported.err, HasSubstr("--assume weight-unit=lb"));
    EXPECT_EQ(answerTo({"check", plan})["totals"]["unknown_loads"], 1);

    const std::string saved = contentsOf(plan);
    const Finished refused = run({"import", scratch.write("x.csv", "a,A1,4\n"), "-o", plan});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--map name=A"));
    EXPECT_EQ(contentsOf(plan), saved);
    EXPECT_EQ(answerTo({"import", scratch.path("x.csv"), "--map", "name=A", "--map", "rack=2", "--map", "position=C",
                        "-o", plan})["placed"],
              1);
}

TEST_F(ExchangeCli, AnExportReadsBackAndPicturesNeedNoDisplay) {
    run({"import", hall, "-o", plan});
    const QString again = scratch.path("again.rackplan");
    ASSERT_EQ(run({"export", plan, "--format", "inventory", "-o", scratch.path("out.csv")}).status, 0);
    ASSERT_EQ(run({"import", scratch.path("out.csv"), "-o", again}).status, 0);
    EXPECT_EQ(answerTo({"check", again})["racks"], answerTo({"check", plan})["racks"]);
    ASSERT_EQ(run({"export", plan, "--format", "svg", "-o", scratch.path("out.svg")}).status, 0);
    EXPECT_THAT(contentsOf(scratch.path("out.svg")), HasSubstr(">db-2<"));
}

TEST_F(ExchangeCli, ANetboxTypeGivesItsFiguresToLaterImports) {
    const QString type = scratch.write("s9.yaml", "manufacturer: Acme\nmodel: S9000\nslug: acme-s9000\nu_height: 2\n"
                                                  "power-ports:\n- {name: a, maximum_draw: 500}\n");
    EXPECT_EQ(answerTo({"catalog", "import", type})["imported"], 1);
    const QString list = scratch.write("list.csv", "Rack,U,Name,Manufacturer,Model\nA1,1,db-1,Acme,s9000\n");
    EXPECT_EQ(answerTo({"import", list, "-o", plan})["it_kw"], 0.5);
}

TEST_F(ExchangeCli, AMeasuredPeakStandsInWhenAsked) {
    run({"import", hall, "-o", plan});
    const QString log = scratch.write("pdu.csv", "Time,Rack,kW\n2026-01-03 10:00,A1,0.9\n2026-01-03 11:00,A1,0.7\n");
    EXPECT_EQ(answerTo({"readings", plan, log, "--use-peaks", "-o", plan})["series"][0]["in_use"], true);
    const json totals = answerTo({"check", plan})["totals"];
    EXPECT_EQ(totals["it_kw"], 0.9);
    EXPECT_EQ(totals["unknown_loads"], 0);
}

} // namespace
} // namespace rackwright::test
