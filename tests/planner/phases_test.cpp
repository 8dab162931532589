#include "core/assess/evaluation.h"
#include "core/design/cluster/cluster_design.h"
#include "core/design/lifecycle/comparing.h"
#include "core/design/lifecycle/installing.h"
#include "core/design/lifecycle/phase_sizing.h"
#include "core/design/lifecycle/replacing.h"
#include "core/document/reports/report.h"
#include "core/export/output/block_text.h"
#include "core/network/cable_rows.h"
#include "core/network/cabling.h"
#include "core/plan/edits/cable_edits.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/validity.h"
#include "tests/support/costs.h"
#include "tests/support/editing.h"
#include "tests/support/lived_in_hall.h"
#include "tests/support/random_sites.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

std::map<std::string, std::set<std::string>> labelsOf(const Plan& plan) {
    std::map<std::string, std::set<std::string>> labels;
    forEachLink(routeCables(siteOf(plan), plan.catalog), [&](const CableRow& link) {
        labels[link.label].insert(link.from.device + " " + link.from.port + " to " + link.to.device + " " +
                                  link.to.port);
    });
    return labels;
}

/// Those of delivering and ordering end once the equipment stands.
std::multiset<std::string> lastingFindingsOf(const Plan& plan) {
    std::multiset<std::string> findings;
    for (const Finding& finding : flattened(evaluatePhase(plan, allPhases).findings)) {
        if (finding.severity != Severity::NotAssessed && !finding.rule->id.starts_with("route.") &&
            finding.rule->topic != Topic::Checklist) {
            findings.insert(std::string(finding.rule->id) + " " + finding.subject.name);
        }
    }
    return findings;
}

Plan withLargerBusway(const Plan& plan) {
    Plant busway = unitNamed(plan.baseline, "Busway A");
    busway.rating = amperes(600);
    return plannedAsWork(plan, setPlant(plan, busway));
}

TEST(PlannedWork, LeavesTheSiteAsItStandsAndIsPricedAndPrinted) {
    const Plan plan = withLargerBusway(must(addPhase(livedInHall())));
    EXPECT_EQ(unitNamed(plan.baseline, "Busway A").rating, amperes(400));
    EXPECT_EQ(unitNamed(applyOption(plan.baseline, plan.options[0], 1), "Busway A").rating, amperes(400));
    EXPECT_EQ(unitNamed(siteOf(plan), "Busway A").rating, amperes(600));
    const cost::Bill bill = costed(plan).bill;
    // √3 × 400 V × 600 A
    EXPECT_EQ(quantityOf(bill, "panel-kw"), 416);
    EXPECT_EQ(cost::phasesOf(bill).back().phase, 2);
    EXPECT_EQ(cost::phasesOf(bill).back().net, money(416 * 150));
    EXPECT_THAT(blocksToText(reportOf(Report::Install, plan, builtInCatalog(), today()).blocks),
                HasSubstr("from 400 A to 600 A"));
}

TEST(PlannedWork, ThatNoAllowanceCoversIsNeverFree) {
    Plan plan = livedInHall();
    Plant ups = unitNamed(plan.baseline, "UPS A");
    ups.standby.reset();
    plan = plannedAsWork(plan, setPlant(plan, ups));
    EXPECT_EQ(costed(plan).bill.unpriced(), 1);
}

TEST(BuildPhases, TheScheduleFollowsTheirDatesAndSaysWhenItCannot) {
    const Plan plan = must(designed("hardware: [{type: dgx-h100, count: 2}]\nphases: [{name: Pilot, date: 2027-03-15}, "
                                    "{name: Growth, date: 2029-01-10, gpus: 20}]"));
    EXPECT_EQ(gpusByPhase(plan), (std::map<int, int>{{1, 16}, {2, 24}}));
    const cost::Schedule schedule = costed(plan).schedule;
    EXPECT_GT(schedule.phases.at(0).daysLate(), 0);
    EXPECT_EQ(isoDate(schedule.goLive()), "2029-01-10");
    EXPECT_GT(schedule.phases.at(1).begins, schedule.phases.at(0).live);
    EXPECT_THAT(refusal(setPhase(plan, 2, {"Growth", "2027-01-01"})), HasSubstr("builds on the one before"));
}

TEST(BuildPhases, SizingOneSplitsADesignAndKeepsItsTotal) {
    const Plan plan = must(sizePhase(must(addPhase(smallCluster())), 1, 32, builtInCatalog()));
    EXPECT_EQ(gpusByPhase(plan), (std::map<int, int>{{1, 32}, {2, 96}}));
}

TEST(Installing, EveryPhaseGivesWhatTheOptionHadAndLeavesNothingToBuy) {
    std::mt19937 random(22);
    for (int round = 0; round < 25; ++round) {
        Plan plan = round % 5 == 0
                        ? must(sizePhase(must(addPhase(smallCluster())), 1, 8 * (1 + round / 2), builtInCatalog()))
                        : randomSite(random);
        for (int edit = 0; edit < 8 && round % 5 != 0; ++edit) {
            plan = anyEdit(plan, random)
                       .and_then([](const Plan& next) { return validate(next).map([&] { return next; }); })
                       .value_or(plan);
        }
        if (phasesOf(plan).empty()) {
            continue;
        }
        Plan built = plan;
        for (const int phase : phasesOf(plan)) {
            const Result<Installed> installed = installPhases(built, phase);
            built = installed ? installed->plan : built;
        }
        SCOPED_TRACE(round);
        must(validate(built));
        EXPECT_THAT(phasesOf(built), IsEmpty());
        EXPECT_NEAR(inWatts(evaluate(built).load.power), inWatts(evaluate(plan).load.power), 1e-6);
        // A server that is in no rack is then in a store, where it serves nothing.
        if (siteOf(plan).unracked.empty()) {
            EXPECT_EQ(lastingFindingsOf(built), lastingFindingsOf(plan));
        }
        EXPECT_EQ(labelsOf(built), labelsOf(plan));
        for (const cost::BillLine& line : costed(built, {{"works", "none"}}).bill.lines) {
            EXPECT_TRUE(line.need.note.starts_with("Needed, and not yet") || line.need.id == "support")
                << line.need.name;
        }
    }
}

TEST(Installing, RebasesTheOtherOptionsAndListsWhatClashes) {
    Plan plan = filled(livedInHall(), 4, "r760xa");
    const OptionId first = *plan.activeOption;
    plan = filled(must(addOption(plan, std::nullopt)), 4, "dgx-h100");
    const Installed installed = must(installPhases(must(selectOption(plan, first))));
    EXPECT_THAT(installed.conflicts, ElementsAre(HasSubstr("Option B")));
    EXPECT_EQ(installed.plan.options[1].unracked.size(), 1);
}

TEST(CableLabels, OnceIssuedKeepTheirMeaningAndAreNeverUsedAgain) {
    const Plan first = must(installPhases(smallCluster())).plan;
    const auto before = labelsOf(first);
    const auto after = labelsOf(must(sizePhase(first, 1, 64, builtInCatalog())));
    for (const auto& [label, links] : before) {
        if (after.contains(label)) {
            EXPECT_TRUE(std::ranges::includes(after.at(label), links) || std::ranges::includes(links, after.at(label)))
                << label;
        }
    }
    EXPECT_GT(std::ranges::count_if(before, [&](const auto& entry) { return after.contains(entry.first); }),
              before.size() * 3 / 4);
    const Plan fewer = must(decommission(first, {deviceNamed(first, "gpu-16").value})).plan;
    const auto left = labelsOf(fewer);
    for (const auto& [label, links] : labelsOf(must(sizePhase(fewer, 1, 8, builtInCatalog())))) {
        EXPECT_TRUE(left.contains(label) || !before.contains(label)) << label;
    }
}

TEST(CableLabels, TheBillBuysWhatThePacksLayWhetherOrNotTheyAreIssued) {
    const Plan plan = must(sizePhase(must(addPhase(smallCluster())), 1, 40, builtInCatalog()));
    std::map<std::string, int> laid;
    for (const int phase : {1, 2}) {
        const Plan during = must(duringPhase(plan, phase));
        for (const CablingLine& line : cablingBillOf(siteOf(during), during.catalog).lines) {
            laid[line.type->info.id] += line.quantity;
        }
    }
    ASSERT_FALSE(laid.empty());
    const cost::Bill bill = costed(plan).bill;
    for (const auto& [id, quantity] : laid) {
        EXPECT_EQ(quantityOf(bill, id), quantity) << id;
    }
    const Plan issued = withCablesIssued(plan);
    EXPECT_EQ(costed(issued).bill.total(), bill.total());
    EXPECT_TRUE(withCablesIssued(issued) == issued);
    EXPECT_EQ(labelsOf(keepingLabels(plan, *issued.baseline.cables)), labelsOf(issued));
}

TEST(BuildPhases, WorksFallInThePhaseThatFirstNeedsThem) {
    const Plan plan = must(designed(
        "site: {it_power_kw: 40}\nhardware: [{type: dgx-h100, count: 1}, {type: dgx-h100, count: 6, phase: 2}]"));
    const cost::Bill bill = costed(plan).bill;
    ASSERT_GT(quantityOf(bill, "power-kw"), 0);
    EXPECT_EQ(cost::partOf(bill, 1).find("power-kw"), nullptr);
}

TEST(BuildPhases, ABriefNeverLosesTheHardwareThatItNames) {
    EXPECT_THAT(refusal(designed("hardware: [{type: dgx-h100, count: 4}]\nphases: [{name: All, gpus: 16}]")),
                HasSubstr("put 32 in it"));
}

TEST(CableLabels, ALinkByHandIsTracedThroughAPatchPanel) {
    const auto panel = std::ranges::find_if(builtInCatalog().equipment, [](const auto& item) {
        return isPatchPanel(*item.second) && item.second->style == "patch";
    });
    Plan plan = filled(livedInHall(), 4, panel->first);
    const DeviceId middle = lastDevice(plan);
    const DeviceId one = deviceNamed(plan, "server-01");
    plan = must(setCable(plan, {0, {one, "eth0"}, {middle, "7"}}, {}, builtInCatalog()));
    plan = must(setCable(plan, {0, {deviceNamed(plan, "server-20"), "eth1"}, {middle, "7"}}, {}, builtInCatalog()));
    EXPECT_THAT(refusal(setCable(plan, {0, {one, "eth1"}, {middle, "7"}}, {}, builtInCatalog())),
                HasSubstr("2 cables already"));
    const Cables cables = routeCables(siteOf(plan), plan.catalog);
    const std::vector<CableRow> path = tracedFrom(cables, cablesOf(cables, one).at(0));
    ASSERT_EQ(path.size(), 2);
    EXPECT_EQ(path[1].label + " " + path[1].to.device, "C00002 server-20");
}

TEST(ReplaceModel, KeepsNamesAndTenantsAndBuysTheSuccessors) {
    const Plan plan = livedInHall();
    const Replaced same =
        must(replaceModel(plan, devicesOfModel(plan.baseline, "r660"), "server-1u", builtInCatalog()));
    EXPECT_EQ(accountOf(same), "Replaced 48 devices.");
    EXPECT_EQ(whereIs(same.plan, "server-30"), whereIs(plan, "server-30"));
    EXPECT_TRUE(same.plan.baseline == plan.baseline);
    EXPECT_EQ(quantityOf(costed(same.plan).bill, "server-1u"), 48);
    const Replaced taller =
        must(replaceModel(plan, devicesOfModel(plan.baseline, "r660"), "server-2u", builtInCatalog()));
    EXPECT_EQ(taller.moved.size(), 24);
    EXPECT_THAT(whereIs(taller.plan, "server-30"), testing::StartsWith("A03"));
    EXPECT_THAT(rulesOf(taller.plan, Severity::Error), Not(Contains(HasSubstr("space"))));
}

TEST(InstallPack, CoversOnlyWhatChangesAndNeverSwitchesOnWhatRuns) {
    const Plan plan = filled(must(addPhase(filled(livedInHall(), 4, "r760xa"))), 1, "r760xa");
    const std::string text =
        blocksToText(reportOf(Report::Install, must(limitedTo({.phase = 2}, plan)), builtInCatalog(), today()).blocks);
    EXPECT_THAT(text, testing::AllOf(HasSubstr("A02 (only gpu-02)"), HasSubstr("Rack A02"), Not(HasSubstr("A01")),
                                     Not(HasSubstr("A05")), Not(HasSubstr("Coolers and CDUs"))));
}

TEST(Comparing, AnInstalledPhaseIsNotCalledRemovedButADroppedOneIs) {
    Plan plan = must(designed("hardware: [{type: dgx-h100, count: 8}]\nplacement: {pilot_racks: 1}"));
    plan.options.front().phases = {{1, {.name = "Pilot"}}, {2, {.name = "Rest"}}};
    const auto phaseChanges = [&](const Plan& after) {
        std::vector<std::string> told;
        for (const Change& change : changesBetween(plan, after)) {
            if (change.noun == "Phase") {
                told.push_back(std::string(keyOf(change.kind)) + " " + change.name);
            }
        }
        return told;
    };
    const Plan installed = must(installPhases(plan, 1)).plan;
    EXPECT_THAT(phaseChanges(installed), testing::ElementsAre("changed Pilot"));
    Plan shelved = installed;
    shelved.activeOption.reset();
    EXPECT_THAT(phaseChanges(shelved), testing::ElementsAre("changed Pilot", "removed Rest"));
}

} // namespace
} // namespace rackwright::test
