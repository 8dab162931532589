#include "tests/support/programs.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace rackwright::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

Finished run(const QStringList& arguments) {
    return runCli(arguments);
}

TEST(AirflowCommand, BareGeometryGivesInletsOrAReason) {
    const Scratch scratch;
    const auto roomWith = [&](const std::string& flow) {
        return scratch.write("room.json", R"({"size_m": [6, 4, 3],
            "racks": [{"name": "A", "x_m": [3, 4], "y_m": [1.7, 2.3], "height_m": 2, "intake": "-x", "kw": 10}],
            "coolers": [{"x_m": [0, 0.6], "y_m": [1.4, 2.6], "height_m": 2, "outlet": "+x", "supply_c": 18, "kg_per_s": )" +
                                              flow + "}]}");
    };
    const json solved = json::parse(run({"airflow", roomWith("1"), "--json"}).out);
    EXPECT_EQ(solved["solved"], true);
    EXPECT_TRUE(solved["reason"].is_null());
    EXPECT_GT(solved["cells"], 2000);
    EXPECT_LT(solved["energy_balance_error"], 0.01);
    EXPECT_EQ(solved["racks"][0]["name"], "A");
    EXPECT_GT(solved["racks"][0]["inlet_c"], 18);
    EXPECT_NEAR(solved["rooms"][0]["coolers"][0]["return_c"], 27.95, 0.02);

    const Finished stopped = run({"airflow", roomWith("0"), "--json"});
    EXPECT_EQ(stopped.status, 0);
    EXPECT_EQ(json::parse(stopped.out)["solved"], false);
    EXPECT_TRUE(json::parse(stopped.out)["racks"][0]["inlet_c"].is_null());

    const Finished refused = run({"airflow", roomWith("-1")});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("kg_per_s"));
}

TEST(AirflowCommand, APlanNeedsNoSetUp) {
    const Scratch scratch;
    const QString plan = scratch.path("plan.rackplan");
    ASSERT_EQ(run({"design", sourcePath("resources/examples/air-cooled-room.yaml"), "-o", plan}).status, 0);
    const json answer = json::parse(run({"airflow", plan, "--json"}).out);
    EXPECT_EQ(answer["solved"], true);
    EXPECT_EQ(answer["racks"].size(), json::parse(run({"check", plan, "--json"}).out)["totals"]["racks"]);
    EXPECT_THAT(run({"airflow", plan}).out, HasSubstr("Screening estimate"));
    EXPECT_THAT(run({"airflow", plan, "--out", "nothing"}).err, HasSubstr("no cooler called 'nothing'"));
}

} // namespace
} // namespace rackwright::test
