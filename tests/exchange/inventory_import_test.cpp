#include "core/assess/evaluation.h"
#include "core/import/brief/brief_file.h"
#include "core/import/inventory/model_matcher.h"
#include "core/records/model_review.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/inventories.h"
#include "tests/support/patterns.h"

namespace rackwright::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* hall =
    "Rack,U,Name,Model,Watts,Serial\nA1,1,db-1,X100,650,S1\nA1,3,db-2,X100,,S2\nA2,42,sw-1,SN2201,,S3\n";

std::vector<std::string> changesOf(const inventory::Import& import) {
    std::vector<std::string> lines;
    for (const inventory::Change& change : import.changes) {
        lines.push_back(std::string(keyOf(change.kind)) + " " + change.name + ": " + change.detail);
    }
    return lines;
}

std::vector<std::string> rulesOf(const Plan& plan) {
    std::vector<std::string> rules;
    const Evaluation evaluation = evaluate(plan);
    for (const FindingGroup& group : evaluation.findings) {
        rules.emplace_back(group.first().rule->id);
    }
    return rules;
}

std::string matchOf(const char* vendor, const char* model, const Catalog& catalog = builtInCatalog()) {
    const std::optional<inventory::ModelMatch> match = inventory::ModelMatcher(catalog).match(vendor, model);
    return match ? match->type->info.id + (match->sure ? "" : "?") : "none";
}

TEST(ModelMatching, IsTolerantButNeverWrong) {
    EXPECT_EQ(matchOf("", "nvidia dgx-h100"), "dgx-h100");
    EXPECT_EQ(matchOf("Dell EMC", "R660"), "r660");
    EXPECT_EQ(matchOf("Mellanox", "sn 2201"), "sn2201");
    EXPECT_EQ(matchOf("", "DGX H100 640GB"), "dgx-h100?");
    EXPECT_EQ(matchOf("Acme", "SN2201"), "sn2201?");
    EXPECT_EQ(matchOf("", "H100"), "dgx-h100?");
    EXPECT_THAT(matchOf("Dell", "PowerEdge XE9680"), hasPattern("^xe9680-.*\\?$"));
    for (const char* other : {"PowerEdge R760", "PowerEdge R6615", "DGX H10", "Shelf", "SN22010"}) {
        EXPECT_EQ(matchOf("", other), "none") << other;
    }
    Catalog catalog = builtInCatalog();
    Equipment radio = *newItem(ItemKind::Switch, "R660", catalog).equipment.begin()->second;
    radio.info.vendor = "Acme";
    catalog.equipment.emplace(radio.info.id, radio);
    EXPECT_THAT(matchOf("", "R660", catalog), testing::EndsWith("?"));
    EXPECT_EQ(matchOf("Dell", "R660", catalog), "r660");
}

TEST(InventoryImport, TheFilesFiguresWinAndUnknownStaysUnknown) {
    const Plan plan = must(imported("Rack,U,Height,Name,Model,Watts\nA1,1,6,a,DGX H100,9000\nA1,9,,b,DGX "
                                    "H100,TBD\nA1,20,,c,X1,\nA1,,1,d,X2,0\nA1,30,1,e,GB200 NVL72,\n"))
                          .plan;
    EXPECT_THAT(layoutOf(plan),
                ElementsAre("A1 U1–6 a 9000W", "A1 U9–16 b 10200W", "A1 U20 c ?", "A1 no position d ?", "A1 U30 e ?"));
    EXPECT_THAT(rulesOf(plan), testing::IsSupersetOf({"power.unknown-load", "space.height-unknown", "space.no-position",
                                                      "inventory.doubtful-model"}));
}

TEST(InventoryImport, WattsAreFilledInByModelAndOutliveANewerCopy) {
    Plan plan = must(imported(hall)).plan;
    const ModelReview model = reviewModels(plan).front();
    EXPECT_EQ(model.unknownDraws, 1);
    plan = must(setModelFigures(plan, model.type->info.id, {.draw = watts(400), .height = rackUnits(2)}));
    EXPECT_THAT(layoutOf(plan), ElementsAre("A1 U1–2 db-1 650W", "A1 U3–4 db-2 400W", "A2 U42 sw-1 140W"));
    const inventory::Import again = must(imported(hall, plan));
    EXPECT_THAT(again.changes, IsEmpty());
    EXPECT_EQ(again.plan, plan);
}

TEST(InventoryImport, ADoubtfulMatchCountsOnlyOnceItIsConfirmed) {
    const std::string text = "Rack,U,Name,Model\nA1,1,a,DGX H100 640GB\n";
    const Plan plan = must(imported(text)).plan;
    const std::string id = deviceCalled(plan, "a").type->info.id;
    EXPECT_THAT(layoutOf(plan), ElementsAre("A1 U1 a ?"));
    EXPECT_THAT(rulesOf(must(rejectMatch(plan, id))), Not(Contains("inventory.doubtful-model")));

    const Scratch scratch;
    must(savePlan(must(confirmMatch(plan, id, "dgx-h100", builtInCatalog())), scratch.path("p.rackplan")));
    const Plan newer =
        must(imported(text + "A1,9,b,DGX H100 640GB\n", must(loadPlan(scratch.path("p.rackplan"))))).plan;
    EXPECT_THAT(layoutOf(newer), ElementsAre("A1 U1–8 a 10200W", "A1 U9–16 b 10200W"));
}

TEST(InventoryImport, ANewerCopyShowsWhatChangedAndKeepsWhatIsPlanned) {
    const Plan before = filled(must(imported(hall + std::string("A2,30,old-1,X100,5,S4\n"))).plan, 1, "dgx-h100");
    const inventory::Import newer = must(imported("Rack,U,Name,Model,Watts,Serial\nA1,1,db-1,X100,700,S1\nA1,9,db-two,"
                                                  "X100,,S2\nA2,42,sw-1,SN2201,,S3\nA2,4,new-1,X100,100,S5\n",
                                                  before, {}, "hall v2.csv"));
    EXPECT_THAT(changesOf(newer),
                ElementsAre("added new-1: X100, A2 U4", "removed old-1: X100, A2 U30", "moved db-two: A1 U3 → A1 U9",
                            "changed db-1: draw 650 W → 700 W", "changed db-two: name db-2 → db-two"));
    EXPECT_EQ(deviceCalled(newer.plan, "gpu-01"), deviceCalled(before, "gpu-01"));
    EXPECT_EQ(deviceCalled(newer.plan, "db-two").id, deviceCalled(before, "db-2").id);
    EXPECT_THAT(notesOf(newer), Contains(HasSubstr("overlaps gpu-01")));
}

TEST(InventoryImport, AnotherFileAddsAndRemovesNothingOfTheFirst) {
    const Plan plan =
        must(imported("Rack,U,Name\nA1,1,db-1\nB1,1,web-1\n", must(imported(hall)).plan, {}, "row B.csv")).plan;
    EXPECT_THAT(layoutOf(plan), ElementsAre("A1 U1 db-1 650W", "A1 U3 db-2 ?", "A2 U42 sw-1 140W", "B1 U1 web-1 ?"));
}

TEST(InventoryImport, PlannedEquipmentThatIsNowListedIsInstalledInEveryOption) {
    Plan plan = must(addRacks(must(imported(hall)).plan, 1));
    plan = filled(plan, 2, "dgx-h100");
    plan = must(addOption(plan, plan.activeOption));
    const std::string rack = allRacks(siteOf(plan)).back()->name;
    const inventory::Import newer = must(imported(hall + rack + ",1,gpu-01,DGX H100,,S9\n", plan));
    EXPECT_THAT(changesOf(newer), ElementsAre(HasSubstr("installed gpu-01")));
    for (const Option& option : newer.plan.options) {
        EXPECT_EQ(applyOption(newer.plan.baseline, option), newer.plan.baseline);
    }
}

TEST(InventoryImport, NetboxRacksAndFeedsSetTheLimits) {
    const Scratch scratch;
    const auto file = [&](const char* name, const char* text) { return scratch.write(name, text).toStdString(); };
    const Plan plan =
        must(inventory::importFiles(
                 {file("devices.csv", "name,role,manufacturer,device_type,site,status,rack,position,face\na,Server,"
                                      "Acme,X1,Oslo,active,A1,45,rear\nb,Server,Acme,X1,Oslo,planned,A1,1,front\n"),
                  file("racks.csv", "Name,Site,Location,Status,Facility "
                                    "ID,Role,Type,Height,Devices,Space\nA1,Oslo,Hall,Active,,,,48U,2,4%\nA2,Oslo,Hall,"
                                    "Active,,,,42U,0,0%\n"),
                  file("feeds.csv", "Name,Power "
                                    "Panel,Rack,Status,Type,Supply,Voltage,Amperage,Phase\n1,P1,A1,Active,Primary,AC,"
                                    "400,32,Three-phase\n"
                                    "2,P2,A1,Active,Redundant,AC,400,16,Three-phase\n3,P1,A2,Active,Primary,AC,230,16,"
                                    "Single phase\n4,P2,A2,Offline,Redundant,AC,230,16,Single phase\n")},
                 {}, newPlan(""), builtInCatalog()))
            .plan;
    const std::vector<Shared<Rack>> racks = allRacks(plan.baseline);
    ASSERT_EQ(racks.size(), 2U);
    EXPECT_EQ(plan.baseline.rooms.at(0).name, "Oslo / Hall");
    EXPECT_EQ(racks[0]->ownLimits, (RackLimits{.units = 48, .feeds = feedsOf(2, 400, 16)}));
    EXPECT_EQ(racks[1]->ownLimits.feeds, feedsOf(1, 230, 16, 1));
    EXPECT_EQ(deviceCalled(plan, "a").slot->face, Face::Rear);
    EXPECT_TRUE(deviceCalled(plan, "b").planned());
}

TEST(BriefInventory, ItsLimitsHoldForEveryRackAndItsBudgetsForEveryRoom) {
    const Scratch scratch;
    scratch.write("hall.csv",
                  "Room,Rack,Rack height,U,Name,Watts\nEast,A1,48,45,a,3000\nWest,A1,47,1,b,3000\nTotal,,,,,6000\n");
    std::vector<std::string> warnings;
    const QString brief =
        scratch.write("brief.yaml", "inventory: hall.csv\nsite: {it_power_kw: 5, racks: {count: 3, units: 42}}");
    const Plan plan =
        must(designFromFile(brief, builtInCatalog(), [&](const std::string& text) { warnings.push_back(text); }));
    EXPECT_THAT(layoutOf(plan), ElementsAre("East A1 U45 a 3000W", "West A1 U1 b 3000W"));
    EXPECT_EQ(allRacks(plan.baseline).size(), 3U);
    EXPECT_THAT(rulesOf(plan), testing::IsSupersetOf({"space.conflict", "power.room"}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("2 rooms"), HasSubstr("row 4, left out: A total")));
    EXPECT_THAT(refusal(designed("name: x\ninventory: gone.csv")), HasSubstr("line 2, inventory: "));
}

TEST(BriefInventory, TheRetrofitIsShortOfAirCooling) {
    SKIP_WITHOUT_SHARED();
    const Evaluation evaluation = evaluate(must(designFromFile(sharedPath("briefs/retrofit.yaml"), builtInCatalog())));
    EXPECT_EQ(evaluation.verdict, Verdict::NotReady);
    EXPECT_EQ(evaluation.racks.size(), 20U);
    const Finding& worst = evaluation.findings.front().first();
    EXPECT_EQ(worst.resource, Resource::AirCooling);
    EXPECT_NEAR(*worst.required, 253.2, 1e-6);
    EXPECT_EQ(worst.available, 240);
}

TEST(BriefLimits, NestingAndAliasesAreBounded) {
    EXPECT_THAT(refusal(designed("name: " + std::string(40, '[') + std::string(40, ']'))), HasSubstr("32 levels"));
    EXPECT_THAT(refusal(designed("name: &a [*a]")), HasSubstr("32 levels"));
    std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        const std::string below = "*a" + std::to_string(level - 1) + ", ";
        laughs += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [" + below + below + below + below +
                  below + "x]\n";
    }
    EXPECT_THAT(refusal(designed(laughs)), HasSubstr("200,000 values"));
}

TEST(ImportedFigures, KeepTheirUnits) {
    const Plan measured = must(imported("Rack,U,Name,Measured peak (kW)\nA1,1,db-1,3.2\n")).plan;
    EXPECT_THAT(layoutOf(measured), ElementsAre("A1 U1 db-1 3200W"));
    const Plan amps = must(imported("Rack,U,Name,Power,Power unit\nA1,1,db-1,2,A\nA1,2,db-2,2,kW\n")).plan;
    EXPECT_THAT(layoutOf(amps), ElementsAre("A1 U1 db-1 ?", "A1 U2 db-2 2000W"));
}

} // namespace
} // namespace rackwright::test
