#include "core/io/plan/plan_file.h"
#include "tests/support/plans.h"
#include "tests/ui/window_fixture.h"
#include "ui/pages/power/one_line_view.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/finding_card.h"
#include "ui/workspace/findings_model.h"

#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QTest>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FacilityPages : public WindowTest {
protected:
    void open(PageId page, const QString& example = "power-chain") {
        openExample(example);
        showPage(page);
    }

    std::string textOf(const QString& view) {
        return named<BlockView>(view).accessibleDescription().simplified().toStdString();
    }

    void clickPart(const std::string& name, Qt::KeyboardModifiers keys = {}) {
        auto& view = named<OneLineView>("One-line diagram");
        const auto part = std::ranges::find(view.diagram().parts, name, &OneLine::Part::name);
        ASSERT_NE(part, view.diagram().parts.end()) << name;
        QTest::mouseClick(view.viewport(), Qt::LeftButton, keys, view.viewAt(part->box.middle()));
        settle();
    }

    void pick(const QString& button, const QString& entry) {
        for (QAction* action : named<QPushButton>(button).menu()->actions()) {
            if (action->text().startsWith(entry)) {
                action->trigger();
            }
        }
        settle();
    }

    const Finding* finding(std::string_view rule) const {
        const std::vector<FindingGroup>& groups = workspace.evaluation().findings;
        const auto found = std::ranges::find(
            groups, rule, [](const FindingGroup& group) { return std::string_view(group.first().rule); });
        return found != groups.end() ? &found->first() : nullptr;
    }

    void clickFinding(std::string_view rule, int column) {
        auto& table = named<QTableView>("Findings");
        const auto& model = dynamic_cast<const FindingsModel&>(*table.model());
        for (int row = 0; row < model.rowCount(); ++row) {
            if (model.groupAt(row).first().rule == rule) {
                table.scrollTo(model.index(row, column));
                QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                                  table.visualRect(model.index(row, column)).center());
                return settle();
            }
        }
        FAIL() << "No finding " << rule;
    }
};

TEST_F(FacilityPages, ClickingAUnitFailsItAndChangesNothingInThePlan) {
    open(PageId::Power);
    clickPart("UPS A");
    EXPECT_THAT(textOf("What follows"), HasSubstr("With UPS A out, devices slow down"));
    clickPart("UPS B", Qt::ControlModifier);
    EXPECT_THAT(textOf("What follows"), HasSubstr("16 down"));
    clickPart("Utility");
    EXPECT_THAT(textOf("What follows"), HasSubstr("With Utility out, everything runs at full speed"));
    click("Restore");
    EXPECT_THAT(textOf("What follows"), HasSubstr("single failures"));
    EXPECT_EQ(workspace.undoStack().count(), 0);
}

TEST_F(FacilityPages, TheDiagramWorksWithoutAMouse) {
    open(PageId::Power);
    QWidget& view = named("One-line diagram");
    QTest::keyClick(&view, Qt::Key_Right);
    QTest::keyClick(&view, Qt::Key_Return);
    EXPECT_THAT(textOf("What follows"), HasSubstr("With Utility out"));
    QTest::keyClick(&view, Qt::Key_Escape);
    EXPECT_TRUE(workspace.failed().empty());
}

TEST_F(FacilityPages, MaintenanceIsSweptOnWhatIsLeftAndSaved) {
    open(PageId::Power);
    EXPECT_THAT(textOf("Every single failure"), Not(HasSubstr("16 down")));
    clickPart("UPS A");
    click("Keep out for maintenance");
    settle();
    EXPECT_THAT(textOf("Every single failure"), HasSubstr("UPS B 16 down"));
    must(workspace.saveAs(scratch.path("hall.rackplan")));
    EXPECT_EQ(must(loadPlan(scratch.path("hall.rackplan"))), plan());
    click("End the maintenance");
    EXPECT_TRUE(workspace.site().maintenance.empty());
}

TEST_F(FacilityPages, AFindingLeadsToItsUnitAndItsFixIsOneUndoStep) {
    open(PageId::Power);
    clickPart("UPS B");
    type("Modules", "3");
    click("Restore");
    showPage(PageId::Site);
    settle();
    const Plan overloaded = plan();
    clickFinding("power.plant", FindingsModel::Message);
    EXPECT_EQ(window.currentPage(), PageId::Power);
    EXPECT_THAT(visibleText(), HasSubstr("UPS B\nUPS · existing"));

    showPage(PageId::Site);
    clickFinding("power.plant", FindingsModel::More);
    EXPECT_THAT(visibleText(), testing::AllOf(HasSubstr("19.1 kW short"), HasSubstr("3 modules × 50 kW"),
                                              HasSubstr("The limit stated in this plan")));
    click("Add modules");
    settle();
    EXPECT_EQ(finding("power.plant"), nullptr);
    workspace.undoStack().undo();
    EXPECT_EQ(plan(), overloaded);
}

TEST_F(FacilityPages, AWaiverNeedsANameAndAReason) {
    open(PageId::Site);
    clickFinding("power.degraded", FindingsModel::More);
    click("Waive");
    EXPECT_FALSE(finding("power.degraded")->waiver);
    type("Accepted by", "Operations <b>");
    type("Reason", "Jobs may slow for an hour");
    settle();
    EXPECT_EQ(finding("power.degraded")->waiver, (Acceptance{"Operations <b>", "Jobs may slow for an hour"}));
    clickFinding("power.degraded", FindingsModel::More);
    click("Withdraw the waiver");
    settle();
    EXPECT_FALSE(finding("power.degraded")->waiver);
}

TEST_F(FacilityPages, AChainStartsUnratedAndSoNotAssessed) {
    open(PageId::Power, "air-cooled-room");
    pick("Start a chain", "2N");
    EXPECT_EQ(std::ranges::count(workspace.site().plant, PlantKind::Ups, &Plant::kind), 2);
    EXPECT_NE(finding("power.plant-unstated"), nullptr);
}

TEST_F(FacilityPages, FailingCoolersShowsWhatTheRestCarry) {
    open(PageId::Cooling);
    EXPECT_THAT(textOf("Coolers and CDUs"), HasSubstr("280 kW"));
    auto& units = named<BlockView>("Coolers and CDUs");
    QTest::mouseClick(&units, Qt::LeftButton, {}, units.rowRect(1).center());
    EXPECT_THAT(textOf("Coolers and CDUs"), HasSubstr("210 kW"));
    type("Sensible cooling", "20 kW");
    click("Copy to its kind");
    settle();
    EXPECT_EQ(finding("air.coolers")->available, 60);
}

TEST_F(FacilityPages, WhatFitsIsPlacedWithNoErrorAndThenNoMoreFits) {
    open(PageId::Fit);
    waitUntil([this] { return named<QPushButton>("Place them").isEnabled(); });
    EXPECT_THAT(textOf("How many fit"), HasSubstr("2 more DGX H100 fit"));
    click("Place them");
    settle();
    EXPECT_EQ(workspace.evaluation().load.devices, 18);
    EXPECT_NE(workspace.evaluation().verdict, Verdict::NotReady);
    showPage(PageId::Fit);
    waitUntil([this] { return textOf("How many fit").starts_with("No more"); });
}

TEST_F(FacilityPages, AZoneHasLimitsOfItsOwn) {
    open(PageId::Site);
    choose("Racks in view", "Add a zone…");
    type("Its racks", "A01..A03");
    type("Heat to air", "15 kW");
    settle();
    const auto over = std::ranges::count_if(
        workspace.evaluation().racks, [](const auto& rack) { return rack->budgets.air.state() == BudgetState::Over; });
    EXPECT_EQ(over, 3);
}

} // namespace
} // namespace rackwright::test
