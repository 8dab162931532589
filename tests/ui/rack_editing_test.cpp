#include "core/store/plan/plan_file.h"
#include "tests/ui/racks_fixture.h"
#include "ui/pages/racks/device_table.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QUndoView>

namespace rackwright::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RackEditingTest : public RacksPageTest {
protected:
    DeviceTable& table() {
        auto& found = named<DeviceTable>("Device table");
        waitUntil([&] { return !found.devices().listing(); });
        return found;
    }

    void clickCell(int row, DeviceColumn column) {
        const QModelIndex cell = table().model()->index(row, static_cast<int>(column));
        table().scrollTo(cell);
        clickAt(table().viewport()->mapTo(&window, table().visualRect(cell).center()));
    }

    const Device& device(const std::string& name) const {
        return *findDevice(workspace.site(), deviceNamed(plan(), name))->device;
    }
};

TEST_F(RackEditingTest, ABandSelectsDevicesOrWholeRacks) {
    sweep(unit(0, 30), unit(1, 12));
    EXPECT_EQ(workspace.selection().devices, DeviceIds{device("gpu-02").id});
    sweep(unit(1, 44), unit(2, -1));
    EXPECT_EQ(workspace.selection().racks, (RackIds{rackAt(plan(), 1), rackAt(plan(), 2)}));
    press("Escape");
    EXPECT_FALSE(workspace.selection().rack);
}

TEST_F(RackEditingTest, CutAndPasteMovesTheVerySameDevice) {
    const DeviceId id = device("gpu-02").id;
    clickAt(unit(0, 12));
    inOneStep([this] { press("Ctrl+X"); });
    EXPECT_EQ(whereIs("gpu-02"), "unracked");
    clickAt(unit(2, 30));
    inOneStep([this] { press("Ctrl+V"); });
    EXPECT_EQ(whereIs("gpu-02"), "A03 U9–16");
    EXPECT_EQ(device("gpu-02").id, id);
}

TEST_F(RackEditingTest, ARackIsPastedIntoAnotherPlanWithAllThatItHolds) {
    clickAt(unit(0, 30));
    press("Ctrl+C");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr("gpu-01\tA01\t1\tFront"));
    load(newPlan("Another"));
    inOneStep([this] { press("Ctrl+V"); });
    EXPECT_EQ(whereIs("gpu-02"), "A01 U9–16");
    must(workspace.saveAs(scratch.path("other.rackplan")));
    EXPECT_TRUE(must(loadPlan(scratch.path("other.rackplan"))) == plan());
}

TEST_F(RackEditingTest, ARackAndThenItsRowAreDuplicatedManyTimes) {
    clickAt(unit(0, 30));
    press("Ctrl+Shift+D");
    inOneStep([this] { enter("2"); });
    EXPECT_EQ(whereIs("gpu-06"), "A05 U9–16");
    command("select the row");
    press("Ctrl+Shift+D");
    inOneStep([this] { enter("3*5"); });
    EXPECT_EQ(rackNames(plan()).size(), 80U);
    EXPECT_EQ(workspace.undoStack().undoText(), "Duplicate 5 racks, 15 times");
}

TEST_F(RackEditingTest, RacksAreFilledToTheirLimitsAndBlanked) {
    workspace.selectRacks({rackAt(plan(), 1), rackAt(plan(), 2)});
    firstMatch("dgx h100");
    inOneStep([this] { press("Shift+Return"); });
    EXPECT_EQ(workspace.evaluation().load.accelerators, 48);
    inOneStep([this] { command("blanking"); });
    EXPECT_EQ(usedHeight(*allRacks(workspace.site())[2]), rackUnits(42));
}

TEST_F(RackEditingTest, TheInspectorEditsManyDevicesAtOnce) {
    clickAt(unit(0, 30));
    press("Ctrl+A");
    press("F2");
    inOneStep([this] { enter("{rack}-n{1}"); });
    inOneStep([this] { type("Own draw", "19 kW / 2"); });
    EXPECT_EQ(device("A01-n1").draw(), watts(9500));
    EXPECT_EQ(device("A01-n2").draw(), watts(9500));
    EXPECT_THAT(visibleText(), HasSubstr("Draw\n19 kW"));
}

TEST_F(RackEditingTest, TheInspectorEditsManyRacksAtOnce) {
    workspace.selectRacks({rackAt(plan(), 0), rackAt(plan(), 2)});
    settle();
    inOneStep([this] { type("Air cooling per rack", "35 kW"); });
    EXPECT_EQ(allRacks(workspace.site())[2]->ownLimits.airCooling, kilowatts(35));
    EXPECT_EQ(allRacks(workspace.site())[1]->ownLimits.airCooling, std::nullopt);
    inOneStep([this] { type("Breaker", "63"); });
    EXPECT_EQ(allRacks(workspace.site())[2]->ownLimits.feeds, feedsOf(2, 400, 63));
    EXPECT_EQ(allRacks(workspace.site())[1]->ownLimits.feeds, std::nullopt);
}

TEST_F(RackEditingTest, TheInspectorSaysWhatALostFeedDoesToADeviceAndCapsIt) {
    clickAt(unit(0, 4));
    EXPECT_THAT(visibleText(), HasSubstr("With a feed lost\nSlowed"));
    inOneStep([this] { type("Cap each GPU at", "600 W"); });
    EXPECT_EQ(device("gpu-01").cap->limit, watts(600));
    EXPECT_FALSE(device("gpu-02").cap);
}

TEST_F(RackEditingTest, FieldsFollowTheUsersDecimalSeparator) {
    const QLocale before;
    QLocale::setDefault(QLocale(QLocale::German));
    clickAt(unit(0, 4));
    type("Own weight", "130,5");
    EXPECT_EQ(device("gpu-01").mass(), kilograms(130.5));
    EXPECT_EQ(named<QLineEdit>("Own weight").text(), "130,5 kg");
    QLocale::setDefault(before);
}

TEST_F(RackEditingTest, RemovingARackSaysWhereItsDevicesWent) {
    clickAt(unit(0, 30));
    press("Ctrl+D");
    inOneStep([this] {
        press("Delete");
        EXPECT_THAT(visibleText(), HasSubstr("What it held stays in the plan, not racked: 2 devices"));
    });
    EXPECT_EQ(whereIs("gpu-03"), "unracked");
}

TEST_F(RackEditingTest, UndoChangesWhatWasEditedAndNotWhatIsSelected) {
    const Plan before = plan();
    clickAt(unit(1, 30));
    type("Height", "48");
    workspace.selectRack(rackAt(plan(), 2));
    press("Ctrl+Z");
    EXPECT_TRUE(plan() == before);
}

TEST_F(RackEditingTest, TheContextMenuOffersWhatAppliesToTheSelection) {
    clickAt(unit(0, 4));
    const QPoint point = view().pointAt(rackAt(plan(), 0), 4);
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, view().viewport()->mapToGlobal(point));
    QCoreApplication::sendEvent(view().viewport(), &event);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    const QList<QAction*> actions = menu->actions();
    const auto unrack = std::ranges::find(actions, "Take out of the rack", &QAction::text);
    ASSERT_NE(unrack, actions.end());
    (*unrack)->trigger();
    menu->close();
    EXPECT_EQ(whereIs("gpu-01"), "unracked");
}

TEST_F(RackEditingTest, TheLegendFollowsTheColouring) {
    EXPECT_THAT(named("Legend").accessibleDescription().toStdString(), HasSubstr("Accelerators"));
    clickAt(unit(0, 4));
    type("Tenant or pool", "<b>Acme</b>");
    choose("Colour by", "Colour: tenant or pool");
    EXPECT_EQ(named("Legend").accessibleDescription(), "<b>Acme</b>, None");
}

TEST_F(RackEditingTest, TheTableAndTheDrawingShareOneSelectionThroughSortingAndFiltering) {
    load(filled(plan(), 1, "server-2u"));
    click("Devices");
    const QAbstractItemModelTester tester(table().model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    clickCell(0, DeviceColumn::Name);
    EXPECT_EQ(workspace.selection().device, device("gpu-02").id);
    clickAt(unit(1, 1.5));
    EXPECT_EQ(table().selectionModel()->selectedRows().value(0).row(), 2);
    table().sortByColumn(static_cast<int>(DeviceColumn::Draw), Qt::AscendingOrder);
    EXPECT_EQ(table().selectionModel()->selectedRows().value(0).row(), 0);
    type("Filter the devices", "dgx");
    EXPECT_EQ(table().model()->rowCount(), 2);
    EXPECT_EQ(workspace.selection().device, device("server-01").id);
}

TEST_F(RackEditingTest, CellsGoToASpreadsheetAndComeBackChanged) {
    click("Devices");
    clickCell(0, DeviceColumn::Name);
    press("Ctrl+A");
    press("Ctrl+C");
    QClipboard& clipboard = *QGuiApplication::clipboard();
    clipboard.setText(clipboard.text().replace("gpu-02\tA01\t9", "gpu-02\tA03\t20").replace('\n', "\r\n"));
    inOneStep([this] { press("Ctrl+V"); });
    EXPECT_EQ(whereIs("gpu-02"), "A03 U20–27");

    clickCell(0, DeviceColumn::Position);
    inOneStep([this] {
        press("3");
        press("Return");
    });
    EXPECT_EQ(whereIs("gpu-01"), "A01 U3–10");
}

TEST_F(RackEditingTest, TheHistoryNamesEveryStepAndGoesBackToAny) {
    clickAt(unit(0, 12));
    press("Shift+Up");
    press("Ctrl+D");
    press("Delete");
    press("Ctrl+H");
    auto& history = named<QUndoView>("History");
    std::vector<std::string> steps;
    for (int row = 0; row < history.model()->rowCount(); ++row) {
        steps.push_back(history.model()->index(row, 0).data().toString().toStdString());
    }
    EXPECT_THAT(steps, ElementsAre("As it was opened", "Move gpu-02", "Duplicate gpu-02", "Remove gpu-03"));
    history.setCurrentIndex(history.model()->index(1, 0));
    history.window()->close();
    EXPECT_EQ(workspace.undoStack().index(), 1);
    EXPECT_EQ(whereIs("gpu-02"), "A01 U10–17");
}

TEST_F(RackEditingTest, HundredsOfRandomEditsAreUndoneExactlyAndOnceRedoneSurviveSavingAndReopening) {
    constexpr std::size_t wanted = 300;
    std::mt19937 random(2026);
    QUndoStack& steps = workspace.undoStack();
    const QString path = scratch.path("random.rackplan");
    must(workspace.saveAs(path));
    std::vector<Plan> plans{plan()};
    // Both pages watch some of the edits; refreshing them after every one would only make this slow.
    while (plans.size() <= wanted) {
        const Result<Plan> edited = randomEditorEdit(plan(), random);
        if (workspace.tryApply("Edit", edited) && steps.count() == std::ssize(plans)) {
            plans.push_back(*edited);
            workspace.showPage(plans.size() % 10 > 1 ? PageId::Welcome
                                                     : (plans.size() % 2 == 0 ? PageId::Racks : PageId::Floor));
            workspace.selectDevice({static_cast<std::int64_t>(random() % 100)});
            QCoreApplication::processEvents();
        }
    }
    showPage(PageId::Welcome);
    for (std::size_t step = wanted; step > 0; --step) {
        steps.undo();
        ASSERT_TRUE(plan() == plans[step - 1]) << step;
    }
    EXPECT_FALSE(workspace.modified());
    EXPECT_TRUE(must(loadPlan(path)) == plan());
    for (std::size_t step = 1; step <= wanted; ++step) {
        steps.redo();
        if (step % 50 == 0) {
            must(workspace.saveAs(path));
            ASSERT_TRUE(must(loadPlan(path)) == plans[step]) << step;
        }
    }
    settle();
    const Findings findings = flattened(workspace.evaluation().findings);
    must(workspace.open(path));
    EXPECT_TRUE(plan() == plans.back());
    EXPECT_EQ(flattened(workspace.evaluation().findings), findings);
}

} // namespace
} // namespace rackwright::test
