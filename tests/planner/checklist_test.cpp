#include "core/assess/checklist.h"
#include "core/assess/fixes.h"
#include "core/design/fit_today.h"
#include "core/document/blocks/checklist_blocks.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/edits/paperwork_edits.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/sites.h"

#include <set>

namespace rackwright::test {
namespace {

Checklist itemsOf(const Plan& plan) {
    return checklistOf(plan, evaluate(plan));
}

std::optional<AnswerStatus> statusOf(const Plan& plan, std::string_view id) {
    const Checklist items = itemsOf(plan);
    const auto found = std::ranges::find(items, id, &ChecklistItem::id);
    return found != items.end() ? std::optional(found->status) : std::nullopt;
}

Plan withFindingsWaived(Plan plan) {
    const Evaluation evaluation = evaluate(plan);
    for (const FindingGroup& group : evaluation.findings) {
        plan = must(waive(plan, group, Acceptance{"The owner", "Accepted"}));
    }
    return plan;
}

Plan withAllConfirmed(Plan plan) {
    for (const ChecklistItem& item : itemsOf(plan)) {
        plan = must(setAnswer(plan, item.id, {AnswerStatus::Done, "Report 12"}));
    }
    return plan;
}

Plan twoServers() {
    return filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100", 2);
}

TEST(Checklist, AsksOnlyWhatApplies) {
    const Plan liquid = must(designed("hardware: [{type: gb200-nvl72}]"));
    EXPECT_EQ(statusOf(liquid, "leaks"), AnswerStatus::Open);
    EXPECT_EQ(statusOf(twoServers(), "leaks"), std::nullopt);
    EXPECT_EQ(statusOf(planWithRacks(1), "stack"), std::nullopt);
    std::set<std::string> ids;
    for (const ChecklistItem& item : itemsOf(liquid)) {
        EXPECT_TRUE(ids.insert(item.id).second) << item.id;
    }
}

TEST(Checklist, ThePlanAnswersItsOwnItemsWhateverAPersonSays) {
    const Plan overloaded = withAllConfirmed(filled(twoServers(), 0, "dgx-h100"));
    EXPECT_EQ(statusOf(overloaded, "power-checks"), AnswerStatus::Blocked);
    EXPECT_EQ(statusOf(withAllConfirmed(twoServers()), "air-checks"), AnswerStatus::Open);
}

TEST(Checklist, AWarningIsNotCalledUnassessed) {
    const Checklist items = itemsOf(twoServers());
    const auto shown = [&](const char* id) {
        return rackwright::statusOf(*std::ranges::find(items, id, &ChecklistItem::id));
    };
    EXPECT_EQ(shown("power-checks"), "Warning") << "losing a feed slows them";
    EXPECT_EQ(shown("fire"), "Not assessed");
    EXPECT_THAT(checklistBanner(items).detail, HasSubstr(" a warning."));
}

TEST(Checklist, OnlyEvidenceMakesAPlanReadyAndOneBlockerUndoesThat) {
    const Plan waived = withFindingsWaived(twoServers());
    EXPECT_EQ(evaluate(waived).verdict, Verdict::Conditional);
    const Plan ready = withAllConfirmed(waived);
    EXPECT_EQ(evaluate(ready).verdict, Verdict::Ready);
    EXPECT_EQ(evaluate(must(setAnswer(ready, "fire", {AnswerStatus::Done, " "}))).verdict, Verdict::Conditional);
    EXPECT_EQ(evaluate(withFindingsWaived(must(setAnswer(ready, "fire", {AnswerStatus::Blocked})))).verdict,
              Verdict::NotReady);
    EXPECT_EQ(evaluate(must(setAnswer(ready, newItemId(*ready.paperwork), {.item = "The landlord agrees"}))).verdict,
              Verdict::Conditional);
}

TEST(Paperwork, BadFiguresAreRefusedAndTheRestSurvivesSaving) {
    Plan plan = twoServers();
    EXPECT_THAT(setAnswer(plan, "fire", {.due = "2027-02-30"}).error().message, HasSubstr("2027-02-30"));
    EXPECT_THAT(setPaperwork(plan, {.brand = {.colour = "green"}}).error().message, HasSubstr("green"));
    EXPECT_THAT(setPaperwork(plan, {.brand = {.logo = "<svg/>"}}).error().message, HasSubstr("PNG or JPEG"));

    plan = must(setPaperwork(plan, {.brand = {std::string("\x89PNG\0\1", 6), "0B6E4F", "1 High St"},
                                    .expires = "2027-03-01",
                                    .texts = {{"terms", "Net 30'); --\n第二行"}},
                                    .sections = {{"quote", true}, {"price", false}}}));
    plan = must(setAnswer(plan, "fire",
                          {AnswerStatus::NotApplicable, "Unchanged", "Facilities", "2027-01-15", "Fire is covered"}));
    EXPECT_EQ(plan.paperwork->brand.colour, "#0b6e4f");
    const Scratch scratch;
    must(savePlan(plan, scratch.path("plan.rackplan")));
    EXPECT_TRUE(must(loadPlan(scratch.path("plan.rackplan"))) == plan);
}

TEST(FitToday, CountsWhatTheSiteTakesBeforeThePlannedWorks) {
    // Two of three coolers remove 60 kW: five DGX H100 and their distribution losses, but not six.
    Plan plan = must(designed("{hardware: [{type: dgx-h100, count: 7}], site: {racks: {count: 4, feeds: {count: 3, "
                              "volts: 415, amps: 32, phases: 3}},"
                              " plant: [{kind: cooler, count: 3, capacity_kw: 30}]}}"));
    const Evaluation before = evaluate(plan);
    const FitToday today = fitToday(plan, before).value();
    EXPECT_EQ(std::tuple(today.count, today.planned, today.fullSpeed, today.limit),
              std::tuple(5, 7, 5, Resource::AirCooling));

    plan = must(applyFix(plan, before, before.findings.front(), Fix::AddCooler));
    EXPECT_EQ(evaluate(plan).verdict, Verdict::Conditional);
    EXPECT_EQ(fitToday(plan, evaluate(plan))->count, 5);
}

} // namespace
} // namespace rackwright::test
