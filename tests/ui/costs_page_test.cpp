#include "core/sheets/workbook_file.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/patterns.h"
#include "tests/ui/window_fixture.h"
#include "ui/pages/costs/costs_page.h"
#include "ui/pages/options/options_page.h"
#include "ui/widgets/block_view.h"

#include <QTest>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class CostPages : public WindowTest {
protected:
    CostsPage& costs() { return *window.findChild<CostsPage*>(); }

    void openCosts(const QString& example) {
        openExample(example);
        showPage(PageId::Costs);
        waitUntil([this] { return !costs().counting(); });
        settle();
    }

    std::string details() { return named("Costs in detail").accessibleDescription().toStdString(); }

    void pickRow(std::size_t row) {
        auto& view = named<BlockView>("Costs in detail");
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.rowRect(row).center());
        settle();
    }

    std::string comparison() {
        waitUntil([this] { return !window.findChild<OptionsPage*>()->comparing(); });
        return named("Options side by side").accessibleDescription().toStdString();
    }
};

TEST_F(CostPages, APriceIsChangedInPlaceRefusedIfNegativeUndoneAndSaved) {
    openCosts("training-cluster");
    const std::string before = details();
    pickRow(0);
    type("List price", "300000");
    EXPECT_FALSE(costs().counting()) << "a price needs no new count";
    EXPECT_THAT(details(), HasSubstr("$38,100,000"));
    type("List price", "-1");
    EXPECT_THAT(visibleText(), HasSubstr("is negative"));
    must(workspace.saveAs(scratch.path("plan.rackplan")));
    EXPECT_EQ(must(loadPlan(scratch.path("plan.rackplan"))).costs.book.at("dgx-h100").price, money(300'000));
    workspace.undoStack().undo();
    EXPECT_EQ(details(), before);
}

TEST_F(CostPages, MarginsShowOnlyWhenAskedFor) {
    openCosts("air-cooled-room");
    importWhenPreviewed();
    costs().importPrices(scratch.write("list.csv", "id,price,cost\ndgx-h100,400000,300000\n"));
    settle();
    EXPECT_THAT(details(), testing::AllOf(HasSubstr("$2,000,000"), Not(HasSubstr("$1,500,000"))));
    click("Show your cost and margin");
    EXPECT_THAT(details(), HasSubstr("$1,500,000 (25% margin)"));
    chooseFileWhenAsked(scratch.path("bill.xlsx"));
    click("Export for the client…");
    EXPECT_EQ(must(readWorkbook(scratch.path("bill.xlsx"))).sheets.at(0).at(1, 7).text, "2000000");
}

TEST_F(CostPages, AFreeLineIsAddedPricedAndRemoved) {
    openCosts("air-cooled-room");
    click("Add a line");
    EXPECT_THAT(visibleText(), HasSubstr("No price for: New line"));
    type("Name", "<b>Freight</b>");
    type("Quantity", "3");
    type("List price", "1500.25");
    EXPECT_THAT(details(), testing::AllOf(HasSubstr("<b>Freight</b>"), HasSubstr("$4,500.75")));
    click("Remove this line");
    EXPECT_EQ(plan().costs, CostBasis{});
}

TEST_F(CostPages, EachTabAnswersToItsTerms) {
    openCosts("training-cluster");
    click("TCO");
    type("Period", "0");
    EXPECT_THAT(visibleText(), HasSubstr("0 years is too small"));
    type("Period", "5");
    type("Utilisation", "85%");
    waitUntil([this] { return !window.findChild<CostsPage*>()->counting(); });
    settle();
    EXPECT_THAT(details(), testing::AllOf(HasSubstr("Over 5 years"), HasSubstr("at 85% utilisation")));
    click("Own or rent");
    choose("Data residency", "On own site");
    EXPECT_THAT(details(), testing::StartsWith("Buy, on premises"));
    click("Hosting offers");
    pickRow(1);
    type("Price per GPU-hour", "0.5");
    EXPECT_THAT(
        details() + visibleText(),
        testing::Not(hasPattern("Floor|floor of|Margin|Your margin|Target margin|Your cost|Pays back|Below cost")));
    click("Show your cost and margin");
    EXPECT_THAT(details(), HasSubstr("Reserved at $0.500, against a floor of"));
    click("Schedule");
    type("Start", "2030-01-07");
    EXPECT_THAT(details(), HasSubstr("7 Jan 2030"));
}

TEST_F(CostPages, OptionsAreProposedRenamedSwitchedAndUndone) {
    openExample("support-assistant");
    showPage(PageId::Options);
    click("Propose three options");
    EXPECT_THAT(comparison(), testing::AllOf(HasSubstr("Lowest cost"), HasSubstr("Room to grow")));
    type("Name", "lowest COST");
    EXPECT_THAT(visibleText(), HasSubstr("Another option is named"));
    type("Name", "Our choice");
    EXPECT_THAT(comparison(), HasSubstr("Our choice"));
    click("Room to grow");
    EXPECT_EQ(activeOptionOf(plan())->name, "Room to grow");
    const std::size_t before = plan().options.size();
    click("Duplicate");
    EXPECT_EQ(plan().options.size(), before + 1);
    workspace.undoStack().setIndex(0);
    EXPECT_THAT(comparison(), Not(HasSubstr("Lowest cost")));
}

} // namespace
} // namespace rackwright::test
