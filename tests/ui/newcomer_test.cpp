#include "core/plan/edits/hall_outline.h"
#include "tests/support/activation.h"
#include "tests/support/plans.h"
#include "tests/ui/facility_fixture.h"
#include "ui/pages/floor/room_view.h"
#include "ui/pages/missing/missing_page.h"
#include "ui/shell/job_dialog.h"
#include "ui/widgets/field_table.h"
#include "ui/widgets/glossary.h"
#include "ui/widgets/hall_dialog.h"
#include "ui/workspace/preferences.h"

#include <QClipboard>
#include <QRadioButton>
#include <QTest>
#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

template <class Widget>
Widget& partNamed(QWidget& parent, const QString& name) {
    const QList<Widget*> all = parent.findChildren<Widget*>();
    return *all.at(std::ranges::find(all, name, &QWidget::accessibleName) - all.begin());
}

class NewcomerTest : public FacilityTest {
protected:
    void startAssessing(const QString& region) {
        showPage(PageId::Welcome);
        choose("Region", region);
        click("Assess a room");
    }

    void describeHall() {
        showPage(PageId::Site);
        whenAsked<HallDialog>([](HallDialog& dialog) {
            for (const auto& [label, text] :
                 {std::pair("Rows", "2"), {"Racks in each row", "6"}, {"Rack load rating", "3750"}, {"Coolers", "3"}}) {
                QTest::keyClicks(&partNamed<QLineEdit>(dialog, label), text);
                QTest::keyClick(&partNamed<QLineEdit>(dialog, label), Qt::Key_Return);
            }
            for (const auto& [label, entry] : {std::pair("Rack circuit", "415 V 60 A"),
                                               {"UPS arrangement", "2N"},
                                               {"Cooling method", "Containment"}}) {
                auto& box = partNamed<QComboBox>(dialog, label);
                box.setCurrentIndex(box.findText(entry, Qt::MatchStartsWith));
                emit box.activated(box.currentIndex());
            }
            dialog.accept();
        });
        click("Describe the hall…");
        makeActive(&window);
    }

    void fillRacks() {
        workspace.apply("Add", filled(filled(plan(), 0, "dgx-h100", 2), 7, "dgx-h100", 2));
        settle();
    }

    static void select(QTableView& table, int first, int last, int column) {
        table.setFocus();
        table.setCurrentIndex(table.model()->index(first, column));
        table.selectionModel()->select({table.model()->index(first, column), table.model()->index(last, column)},
                                       QItemSelectionModel::ClearAndSelect);
    }

    std::vector<double> figuresOfPlant(PlantKind kind, const std::function<double(const Plant&)>& read) const {
        std::vector<double> figures;
        for (const Plant& unit : workspace.site().plant) {
            if (unit.kind == kind) {
                figures.push_back(read(unit));
            }
        }
        return figures;
    }
};

TEST_F(NewcomerTest, TheJobOrdersTheStepsAndTheRegionSetsTheUnits) {
    startAssessing("United States");
    EXPECT_EQ(window.currentPage(), PageId::Inventory);
    EXPECT_LT(named("Inventory").y(), named("Site").y());
    EXPECT_GT(named("Workloads").y(), named("Documents").y());
    EXPECT_EQ(named("Site").accessibleDescription(), "Still to do");
    describeHall();
    EXPECT_EQ(named("Site").accessibleDescription(), "Done");
    EXPECT_EQ(named<QLineEdit>("Rack load rating").text(), "3750 lb");
    EXPECT_EQ(preferences::paper(), Paper::Letter);

    const Plan saved = plan();
    must(workspace.saveAs(scratch.path("hall.rackplan")));
    must(workspace.open(scratch.path("hall.rackplan")));
    EXPECT_TRUE(plan() == saved);

    whenAsked<JobDialog>([](JobDialog& dialog) {
        dialog.findChildren<QRadioButton*>().at(2)->click();
        partNamed<QComboBox>(dialog, "Units").setCurrentIndex(0);
        dialog.accept();
    });
    click("Job, region and units");
    makeActive(&window);
    EXPECT_LT(named("Workloads").y(), named("Site").y());
    EXPECT_EQ(named<QLineEdit>("Rack load rating").text(), "1701 kg");
    press("Ctrl+Z");
    EXPECT_TRUE(plan() == saved);
}

TEST_F(NewcomerTest, NoPageOfAUsPlanShowsAMetricFigure) {
    startAssessing("United States");
    describeHall();
    fillRacks();
    const QRegularExpression metric(R"(\d\s(kg|mm|m|m²|m³/h|L/min|°C|K)(?![\w/]))");
    for (const PageId page :
         {PageId::Site, PageId::Racks, PageId::Floor, PageId::Power, PageId::Cooling, PageId::Capacity}) {
        showPage(page);
        QString text = QString::fromStdString(visibleText());
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            text += widget->isVisible()
                        ? "\n" + widget->accessibleDescription() + "\n" + widget->property("placeholderText").toString()
                        : "";
        }
        EXPECT_EQ(metric.match(text).captured().toStdString(), "") << static_cast<int>(page);
    }
    showPage(PageId::Documents);
    EXPECT_EQ(metric.match(QString::fromStdString(exportedPdf())).captured().toStdString(), "");
}

TEST_F(NewcomerTest, MissingFiguresAreFilledInManyAtOnce) {
    startAssessing("Elsewhere");
    describeHall();
    fillRacks();
    showPage(PageId::Missing);
    waitUntil([this] { return !window.findChild<MissingPage*>()->listing(); });
    illustrate("missing-data");
    auto& table = named<QTableView>("Missing figures");
    const QModelIndexList coolers =
        table.model()->match(table.model()->index(0, 2), Qt::DisplayRole, "Sensible cooling", -1);
    ASSERT_EQ(coolers.size(), 3);
    const int rows = table.model()->rowCount();
    select(table, coolers.front().row(), coolers.back().row(), 3);
    EXPECT_FALSE(table.model()->setData(table.currentIndex(), "plenty"));
    EXPECT_TRUE(table.model()->setData(table.currentIndex(), "2 * 40 kW"));
    settle();
    const auto capacity = [](const Plant& unit) { return inKilowatts(unit.capacity.value_or(Power{})); };
    EXPECT_THAT(figuresOfPlant(PlantKind::Cooler, capacity), testing::ElementsAre(80, 80, 80));
    EXPECT_EQ(table.model()->rowCount(), rows);
    press("Ctrl+Z");
    EXPECT_THAT(figuresOfPlant(PlantKind::Cooler, capacity), testing::ElementsAre(0, 0, 0));
}

TEST_F(NewcomerTest, PlantTakesAPastedColumnAndFillsDown) {
    startAssessing("Elsewhere");
    describeHall();
    showPage(PageId::Power);
    click("Edit as a table");
    auto& table = named<QTableView>("Units of plant");
    const auto amps = [](const Plant& unit) { return inAmperes(unit.rating.value_or(Current{})); };
    QGuiApplication::clipboard()->setText("400\r\n250 A\r\n600\r\n");
    select(table, 0, 0, 3);
    press("Ctrl+V");
    EXPECT_THAT(figuresOfPlant(PlantKind::Panel, amps), testing::ElementsAre(400, 250, 600, 0));
    select(table, 1, 3, 3);
    press("Ctrl+D");
    EXPECT_THAT(figuresOfPlant(PlantKind::Panel, amps), testing::ElementsAre(400, 250, 250, 250));
    QGuiApplication::clipboard()->setText("100\nlots\n");
    press("Ctrl+V");
    EXPECT_THAT(figuresOfPlant(PlantKind::Panel, amps), testing::ElementsAre(400, 250, 250, 250));
}

TEST_F(NewcomerTest, AClickEditsAUnitUntilFailuresAreSimulated) {
    startAssessing("Elsewhere");
    describeHall();
    fillRacks();
    showPage(PageId::Power);
    clickPart("UPS A");
    EXPECT_TRUE(workspace.failed().empty());
    EXPECT_EQ(named<QLineEdit>("Name").text(), "UPS A");
    click("Simulate failures");
    clickPart("UPS B");
    EXPECT_EQ(workspace.failed().size(), 1);
    click("Stop simulating");
    EXPECT_TRUE(workspace.failed().empty());
}

TEST_F(NewcomerTest, TheRoomTurnsAndAClickSelectsARack) {
    openExample("retrofit");
    showPage(PageId::Floor);
    click("3D");
    illustrate("room-3d");
    auto& view = named<RoomView>("Room in 3D");
    const double before = view.camera().turn;
    press("Left");
    EXPECT_GT(view.camera().turn, before);
    const RoomScene scene(workspace.site(), floorPlanOf(workspace.site(), workspace.site().rooms.front()));
    const Drawing picture = drawRoom(scene, view.camera(), {.pixel = 5});
    const auto& name = std::get<Lettering>(picture.shapes.back());
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.viewAt(name.box.middle()));
    EXPECT_EQ(findRack(workspace.site(), workspace.selection().rack.value())->name, name.text);
}

TEST_F(NewcomerTest, TermsAreExplainedOnlyAsWholeWords) {
    EXPECT_TRUE(termsIn("TP8, MXFP4").contains("Tensor parallelism"));
    EXPECT_TRUE(termsIn("TP8, MXFP4").contains("4-bit"));
    EXPECT_TRUE(termsIn("CDU approach").contains("facility water"));
    EXPECT_EQ(termsIn("HTTP output steps up the groups"), "");
}

} // namespace
} // namespace rackwright::test
