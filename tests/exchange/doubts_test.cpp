#include "core/cost/price_book.h"
#include "core/import/brief/brief_file.h"
#include "core/import/prices/price_list.h"
#include "core/import/readings/log_file.h"
#include "core/plan/anonymity.h"
#include "core/records/readings_review.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/costs.h"
#include "tests/support/inventories.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* lowDgx = "Rack,Position,Name,Model,Watts,Tenant\nA01,1,g1,DGX H100,700,Quince\n";

std::vector<std::string> openKeysOf(const Plan& plan) {
    std::vector<std::string> keys;
    std::ranges::transform(plan.doubts, std::back_inserter(keys), &OpenQuestion::key);
    return keys;
}

Plan withLogs(const Plan& plan, const std::map<std::string, std::string>& files) {
    std::vector<Workbook> books;
    std::ranges::transform(files, std::back_inserter(books),
                           [](const auto& file) { return must(parseDelimited(file.second, file.first)); });
    return usePeaks(withLog(plan, must(readLogs(books, plan))), {0}, true);
}

PriceList listOf(const std::string& text, const Answers& answers = {}, const CostBasis& costs = {}) {
    return must(readPriceLists({must(parseDelimited(text, "quote.csv"))}, costs, builtInCatalog(), answers));
}

TEST(Doubts, ALowDrawIsHeldUntilItIsAnswered) {
    const Plan held = must(imported(lowDgx)).plan;
    EXPECT_THAT(layoutOf(held), ElementsAre("A01 U1–8 g1 10200W"));
    EXPECT_THAT(openKeysOf(held), ElementsAre("low-draw-dgx-h100"));
    const Plan answered = must(imported(lowDgx, held, {.answers = {{"low-draw-dgx-h100", "file"}}})).plan;
    EXPECT_THAT(layoutOf(answered), ElementsAre("A01 U1–8 g1 700W"));
    EXPECT_THAT(answered.doubts, IsEmpty());
}

TEST(Doubts, ANameDownSeveralUnitsIsCutByItsHeightOrAskedAbout) {
    const auto elevation = [](const std::string& name, int units) {
        std::string text = "U,Device\n";
        for (int unit = 24; unit > 0; --unit) {
            text += std::to_string(unit) + "," + (unit <= units ? name : "") + "\n";
        }
        return must(imported(text));
    };
    for (const auto& [name, units, devices, asked] : {std::tuple("DGX H100", 16, 2, false),
                                                      {"DGX B200", 10, 1, false},
                                                      {"db-01", 4, 1, false},
                                                      {"XE8712 COMPUTE", 6, 6, true}}) {
        const inventory::Import import = elevation(name, units);
        EXPECT_EQ(import.devices, devices) << name;
        EXPECT_EQ(std::ranges::count(import.questions, "repeated-name", &Question::key), asked ? 1 : 0) << name;
    }
}

TEST(Doubts, ABriefThatNumbersRacksFromTheTopTurnsItsInventoryOver) {
    const Scratch scratch;
    scratch.write("hall.csv", "Rack,Position,Height,Name,Watts\nA01,1,2,db-01,500\n");
    const QString brief =
        scratch.write("job.yaml", "inventory: hall.csv\nsite: {racks: {units: 48, numbering: top-down}}");
    EXPECT_EQ(deviceCalled(must(readBrief(brief, builtInCatalog())).plan, "db-01").slot->bottom, rackUnits(46));
}

TEST(Doubts, AClientSeesNoCellOfAnotherTenant) {
    Plan plan = must(imported(lowDgx)).plan;
    plan.project.client = "Medlar";
    EXPECT_THAT(asSeenByClient(plan, true).doubts.at(0).message(), testing::Not(testing::HasSubstr("DGX")));
}

TEST(Doubts, OneFeedLowersNothingUntilItsTwinComesOrSomeoneConfirms) {
    const Plan plan = must(imported("Rack,Position,Name,Model\nA01,1,g1,DGX H100\n")).plan;
    const std::string feed = "Time,Rack,kW\n2026-01-03 10:00,A01,4\n2026-01-03 11:00,A01,4.5\n";
    const Plan half = withLogs(plan, {{"pdu-a.csv", feed}});
    EXPECT_THAT(layoutOf(half), ElementsAre("A01 U1–8 g1 10200W"));
    EXPECT_THAT(openKeysOf(half), ElementsAre("one-feed"));

    const Plan confirmed = usePeaks(confirmPeak(half, 0), {0}, true);
    EXPECT_THAT(layoutOf(confirmed), ElementsAre("A01 U1–8 g1 4500W"));
    EXPECT_THAT(confirmed.doubts, IsEmpty());

    const Plan whole = withLogs(half, {{"pdu-a.csv", feed}, {"pdu-b.csv", feed}});
    EXPECT_THAT(layoutOf(whole), ElementsAre("A01 U1–8 g1 9000W"));
    EXPECT_THAT(whole.doubts, IsEmpty());
}

TEST(Doubts, LogsThatFollowOneAnotherAreNotAdded) {
    const Plan plan = must(imported("Rack,Position,Name,Model\nA01,1,g1,DGX H100\n")).plan;
    const Plan both = withLogs(plan, {{"jan.csv", "Time,Rack,kW\n2026-01-03 10:00,A01,8\n2026-01-03 11:00,A01,7\n"},
                                      {"feb.csv", "Time,Rack,kW\n2026-02-03 10:00,A01,9\n2026-02-03 11:00,A01,7\n"}});
    EXPECT_THAT(layoutOf(both), ElementsAre("A01 U1–8 g1 9000W"));
}

TEST(Doubts, AColumnToEachFeedIsAddedAndAnAverageIsNoPeak) {
    const Plan plan = must(imported("Rack,Position,Name,Watts\nA01,1,g1,6000\n")).plan;
    const auto logged = [&](const std::string& headings, const std::string& values) {
        return withLogs(plan, {{"log.csv", "Time,Rack," + headings + "\n2026-01-03 10:00,A01," + values +
                                               "\n2026-01-03 11:00,A01," + values + "\n"}});
    };
    EXPECT_THAT(layoutOf(logged("PDU A (kW),PDU B (kW)", "2.2,2.1")), ElementsAre("A01 U1 g1 4300W"));
    EXPECT_THAT(layoutOf(logged("Avg power (kW)", "2.2")), ElementsAre("A01 U1 g1 6000W"));
    EXPECT_THAT(openKeysOf(logged("Min power (kW)", "2.2")), ElementsAre("averaged"));
}

TEST(Doubts, ADrawInAnotherUnitOrCutInTwoLowersNothing) {
    EXPECT_EQ(must(imported("Rack,Name,Power,Unit\nA1,a,800,W\nA1,b,10.2,kW\n")).draw, watts(11'000));
    EXPECT_EQ(must(imported("Rack,Name,Primary power (W),Redundant power (W)\nA1,a,500,500\n")).draw, watts(1000));
    EXPECT_EQ(must(imported("Rack,Name,# of servers,Watts\nA1,a,10,500\n")).draw, watts(5000));
    EXPECT_EQ(must(imported("Rack,Name,PSU1 (W),PSU2 (W)\nA1,a,700,690\n")).draw, watts(1390));
    EXPECT_EQ(must(imported("Rack,Name,Watts\nA1,a,800\nA1,b,1,200\n")).unknownDraws, 1);
}

TEST(PriceLists, SumsOffLineTotalsAndRentsAreNotTakenForUnitPrices) {
    EXPECT_NEAR(*listOf("Item,List price,Discount\nDGX H100,500000,\"$25,000\"\n").costs.book.at("dgx-h100").discount,
                0.05, 1e-9);
    EXPECT_EQ(listOf("Item,Qty,Price\nDGX H100,2,960000\nTotal,,960000\n").costs.book.at("dgx-h100").price,
              money(480'000));
    EXPECT_THAT(listOf("Item,Price,Discount\nDGX H100,#REF!,10%\n").costs.book, IsEmpty());
    EXPECT_THAT(listOf("Item,Price,Billing\nDGX H100,160000,per year\n").costs.book, IsEmpty());
}

TEST(Doubts, APriceFarBelowTheCatalogsIsHeld) {
    const std::string list = "Item,Price\nDGX H100,35000\n";
    EXPECT_THAT(listOf(list).costs.book, IsEmpty());
    EXPECT_THAT(openKeysOf(withPriceList(newPlan("Test"), listOf(list))), ElementsAre("low-price-dgx-h100"));
    EXPECT_EQ(listOf(list, {{"low-price-dgx-h100", "yes"}}).costs.book.at("dgx-h100").price, money(35'000));
}

TEST(PriceLists, TheBillTakesTheTierOfItsQuantity) {
    for (const char* list : {"Item,Price,Min qty\nDGX H100,400000,1\nDGX H100,380000,10\nDGX H100,360000,32\n",
                             "Item,1-9,10-31,32+\nDGX H100,400000,380000,360000\n"}) {
        Plan plan = smallCluster();
        plan.costs = listOf(list).costs;
        EXPECT_EQ(costed(plan).bill.find("dgx-h100")->unitPrice, money(380'000)) << list;
    }
}

TEST(PriceLists, AQuoteGivesPartNumbersAndItsOtherRowsMayBecomeLines) {
    const PriceList quote =
        listOf("Orchard Systems SA\nDevis 2231\n\nRéférence;Désignation;Qté;Prix public;Prix net\n"
               "OR-8;NVIDIA DGX H100;2;400 000,00;340 000,00\nOR-SVC;Installation sur site;3;2 000,00;1 500,00\n",
               {{"row-6", "add"}});
    EXPECT_NEAR(*quote.costs.book.at("dgx-h100").discount, 0.15, 1e-9);
    EXPECT_THAT(quote.costs.lines, ElementsAre(FreeLine{"line-1", "Installation sur site", 3}));
    EXPECT_EQ(listOf("SKU,Price\nOR-8,390000\n", {}, quote.costs).costs.book.at("dgx-h100").price, money(390'000));
}

TEST(KnownSources, AreNamedAndReadByTheirOwnConventions) {
    const inventory::Import ralph =
        must(imported("rack,rack_str,parent_str,model,model_str,hostname,position,orientation\n"
                      "7,R31 (Oslo/Hall 1),,3,Q200,db,4,2\n"));
    EXPECT_EQ(ralph.tables.at(0).source, "Ralph data center assets");
    EXPECT_EQ(ralph.plan.baseline.rooms.at(0).name, "Oslo / Hall 1");
    EXPECT_EQ(deviceCalled(ralph.plan, "db").slot->face, Face::Rear);
    EXPECT_THAT(
        layoutOf(
            must(imported(
                     "RACK;Oslo;Hall;R1;AA-1;46\nOBJECT;SERVER;db;db;1\nRACKASSIGNMENT;db;AA-1;32,33,34;fi,fi,fi\n"))
                .plan),
        ElementsAre("AA-1 U32–34 db ?"));
}

TEST(KnownSources, GpuMonitorsThatAlignTheirColumnsWithSpaces) {
    for (const char* text :
         {"#Date       Time        gpu   pwr gtemp mtemp    sm\n#YYYYMMDD   HH:MM:SS    Idx     W     C     C     %\n"
          " 20260102   19:12:31      0   650    60     -    97\n",
          " TIMESTAMP  GPU  POWER   GPU_T   GFX_CLK   GFX%\n1753969973    0  650 W   69 °C  1278 MHz   97 %\n"}) {
        const Log log = must(readLogs({must(parseDelimited(text, "host.log"))}, newPlan("Test")));
        ASSERT_EQ(log.series.size(), 2U) << text;
        EXPECT_EQ(log.series[0].peak, 650);
        EXPECT_DOUBLE_EQ(log.series[1].peak, 0.97);
    }
}

} // namespace
} // namespace rackwright::test
