#include "tests/ui/racks_fixture.h"

#include <QScrollBar>
#include <QTableView>
#include <QTest>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(RacksPageTest, ADragFromTheCatalogIsUndoneRedoneSavedAndReopened) {
    const Plan before = plan();
    drag(firstMatch("dgx h100"), unit(1, 13.5));
    EXPECT_EQ(whereIs("gpu-03"), "A02 U10–17");
    EXPECT_EQ(named("IT power").accessibleDescription().toStdString(), "30.6 / ? kW, Not assessed");
    const Plan after = plan();

    press("Ctrl+Z");
    EXPECT_TRUE(plan() == before);
    EXPECT_EQ(named("IT power").accessibleDescription().toStdString(), "20.4 / ? kW, Not assessed");
    press("Ctrl+Shift+Z");
    EXPECT_TRUE(plan() == after);

    const QString path = scratch.path("room.rackplan");
    must(workspace.saveAs(path));
    openExample("liquid-hall");
    window.openFile(path);
    EXPECT_TRUE(plan() == after);
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(RacksPageTest, ADeviceIsDraggedWithinAndBetweenRacksByThePointHeld) {
    drag(unit(0, 10), unit(0, 30));
    EXPECT_EQ(whereIs("gpu-02"), "A01 U29–36");
    drag(unit(0, 8), unit(2, 12));
    EXPECT_EQ(whereIs("gpu-01"), "A03 U5–12");
    EXPECT_EQ(workspace.undoStack().count(), 2);
}

TEST_F(RacksPageTest, ADragOverBudgetWarnsBeforeTheDropAndIsAnErrorAfterIt) {
    std::string whileHeld;
    drag(firstMatch("dgx h100"), unit(0, 25.5), [&] {
        waitUntil([this] { return !view().takers().empty(); });
        EXPECT_EQ(view().takers(), (RackIds{rackAt(plan(), 1), rackAt(plan(), 2)}));
        whileHeld = visibleText();
    });
    EXPECT_THAT(whileHeld, HasSubstr("The rack draws 30.6 kW, and its feeds carry 21.1 kW with a feed lost"));
    EXPECT_THAT(whileHeld, HasSubstr("Fits in A02 and A03"));
    EXPECT_THAT(visibleText(), Not(HasSubstr("Fits in")));
    EXPECT_TRUE(named("Not ready · 1 error").isVisible());

    workspace.selectRack(std::nullopt);
    const QTableView& findings = named<QTableView>("Findings");
    QTest::mouseClick(findings.viewport(), Qt::LeftButton, {},
                      findings.visualRect(findings.model()->index(0, 2)).center());
    EXPECT_EQ(workspace.selection().rack, rackAt(plan(), 0));
}

TEST_F(RacksPageTest, ABlockedOrCancelledDragChangesNothing) {
    std::string whileHeld;
    drag(firstMatch("2u server"), unit(0, 4), [&] { whileHeld = visibleText(); });
    EXPECT_THAT(whileHeld, HasSubstr("gpu-01 is in the way at U1–8"));
    drag(unit(0, 4), unit(1, 20), [this] { QTest::keyClick(window.windowHandle(), Qt::Key_Escape); });
    EXPECT_EQ(workspace.undoStack().count(), 0);
}

TEST_F(RacksPageTest, ADragWithControlCopies) {
    drag(unit(0, 4), unit(1, 4), {}, Qt::ControlModifier);
    EXPECT_EQ(whereIs("gpu-01"), "A01 U1–8");
    EXPECT_EQ(whereIs("gpu-03"), "A02 U1–8");
}

TEST_F(RacksPageTest, ADeviceDroppedOnTheCatalogWaitsToBePlacedAgain) {
    drag(unit(0, 4), named<QAbstractItemView>("Catalog").mapTo(&window, QPoint(60, 200)));
    EXPECT_EQ(whereIs("gpu-01"), "unracked");
    click("Place *");
    EXPECT_EQ(whereIs("gpu-01"), "A01 U1–8");
}

TEST_F(RacksPageTest, TheKeyboardAloneAddsMovesAndRemoves) {
    firstMatch("qm9700");
    press("Return");
    EXPECT_EQ(whereIs("switch-01"), "A02 U42");
    view().setFocus();
    press("Shift+Down");
    press("Shift+Right");
    EXPECT_EQ(whereIs("switch-01"), "A03 U41");
    press("Left");
    press("Left");
    press("Down");
    press("Delete");
    EXPECT_EQ(whereIs("gpu-02"), "absent");
}

TEST_F(RacksPageTest, TheInspectorShowsTheWorkingAndEditsOneRack) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, unit(0, 30));
    settle();
    EXPECT_THAT(visibleText(), HasSubstr("Usable, one feed lost\n21.1 kW"));
    type("Feeds", "3");
    EXPECT_THAT(visibleText(), HasSubstr("Usable, one feed lost\n42.1 kW"));
    EXPECT_EQ(workspace.evaluation().racks[1]->budgets.power.availableText(), "21.1 kW");
    type("Height", "12");
    EXPECT_THAT(visibleText(), HasSubstr("12U would leave gpu-02 outside A01"));
}

TEST_F(RacksPageTest, ADragBetweenRacksSaysWhatBothWouldDraw) {
    std::string whileHeld;
    drag(unit(0, 12), unit(1, 12), [&] { whileHeld = visibleText(); });
    EXPECT_THAT(whileHeld, HasSubstr("Fits at U9–16 in A02"));
    EXPECT_THAT(whileHeld, HasSubstr("A02 draws 0 → 10.2 kW\nA01 draws 20.4 → 10.2 kW"));
}

TEST_F(RacksPageTest, ASelectionIsDraggedAsOne) {
    clickAt(unit(0, 4));
    clickAt(unit(0, 12), Qt::ControlModifier);
    inOneStep([this] { drag(unit(0, 4), unit(2, 14)); });
    EXPECT_EQ(whereIs("gpu-01"), "A03 U11–18");
    EXPECT_EQ(whereIs("gpu-02"), "A03 U19–26");
}

TEST_F(RacksPageTest, OnlyAFractionalDeviceSnapsToAHalfUnit) {
    drag(firstMatch("r660"), unit(1, 20.4));
    EXPECT_EQ(whereIs("server-01"), "A02 U20");
    drag(firstMatch("0.5u fibre"), unit(1, 30.25));
    EXPECT_EQ(whereIs("panel-01"), "A02 U30.5");
}

TEST_F(RacksPageTest, AHalfUnitGoesAtBothEndsOfARackThatIsNumberedFromTheTop) {
    load(planWithRacks(1, {.numbering = Numbering::TopDown}));
    drag(firstMatch("0.5u fibre"), unit(0, 42.4));
    drag(firstMatch("0.5u fibre"), unit(0, 0.6));
    EXPECT_EQ(whereIs("panel-01"), "A01 U1");
    EXPECT_EQ(whereIs("panel-02"), "A01 U42.5");
}

TEST_F(RacksPageTest, TheTopOfAHundredUnitRackTakesADrop) {
    load(planWithRacks(1, {.units = 100}));
    drag(firstMatch("r660"), unit(0, 100));
    EXPECT_EQ(whereIs("server-01"), "A01 U100");
}

TEST_F(RacksPageTest, HalfWidthDevicesGoToTheSideThatIsPointedAt) {
    drag(firstMatch("half-width"), unit(1, 5) + QPoint(15, 0));
    drag(firstMatch("half-width"), unit(1, 5) - QPoint(15, 0));
    EXPECT_EQ(whereIs("server-01"), "A02 U5 right");
    EXPECT_EQ(whereIs("server-02"), "A02 U5 left");
}

TEST_F(RacksPageTest, ShallowDevicesShareAUnitFromTheTwoFaces) {
    drag(firstMatch("0.5u fibre"), unit(1, 4.75));
    click("Rear");
    drag(firstMatch("0.5u fibre"), unit(1, 4.75));
    EXPECT_EQ(whereIs("panel-01"), "A02 U5");
    EXPECT_EQ(whereIs("panel-02"), "A02 U5");
}

TEST_F(RacksPageTest, NodesSideChannelsAndWholeRacksFindTheirOwnKindOfPlace) {
    drag(firstMatch("four-node chassis"), unit(1, 10.5));
    drag(firstMatch("server-node"), unit(1, 10) + QPoint(30, 0));
    EXPECT_EQ(whereIs("server-02"), "A02 U10 bay 4");
    drag(firstMatch("ap8886"), unit(1, 30));
    EXPECT_EQ(whereIs("pdu-01"), "A02 0U");
    std::string whileHeld;
    drag(firstMatch("gb200 nvl72"), unit(1, 30), [&] { whileHeld = visibleText(); });
    EXPECT_THAT(whileHeld, HasSubstr("needs an empty rack"));
    drag(firstMatch("gb200 nvl72"), unit(2, 30));
    EXPECT_THAT(whereIs("system-01"), testing::StartsWith("A03"));
}

TEST_F(RacksPageTest, ADropWhereThereIsNoRackAddsOne) {
    load(newPlan("Empty"));
    inOneStep([this] { drag(firstMatch("gb200 nvl72"), window.rect().center() - QPoint(0, 200)); });
    inOneStep([this] { drag(firstMatch("dgx h100"), unit(0, 20) + QPoint(300, 0)); });
    EXPECT_THAT(whereIs("system-01"), testing::StartsWith("A01"));
    EXPECT_EQ(whereIs("gpu-01"), "A02 U1–8");
}

TEST_F(RacksPageTest, ALockedDeviceSaysSoAndStays) {
    clickAt(unit(0, 4));
    inOneStep([this] { press("Ctrl+L"); });
    std::string whileHeld;
    drag(unit(0, 4), unit(1, 4), [&] { whileHeld = visibleText(); });
    EXPECT_THAT(whileHeld, HasSubstr("gpu-01 is locked"));
    press("Shift+Up");
    press("Delete");
    EXPECT_EQ(whereIs("gpu-01"), "A01 U1–8");
}

TEST_F(RacksPageTest, ADragHeldAtTheEdgeScrolls) {
    load(filled(planWithRacks(10), 0, "dgx-h100"));
    const QScrollBar& bar = *view().horizontalScrollBar();
    const QPoint edge = view().viewport()->mapTo(&window, QPoint(view().viewport()->width() - 3, 100));
    drag(unit(0, 4), edge, [&] {
        waitUntil([&] { return bar.value() == bar.maximum(); });
        QTest::keyClick(window.windowHandle(), Qt::Key_Escape);
    });
    EXPECT_TRUE(view().viewport()->rect().contains(view().pointAt(rackAt(plan(), 9), 20)));
}

} // namespace
} // namespace rackwright::test
