#include "core/store/catalog/user_catalog.h"
#include "core/store/plan/plan_file.h"
#include "core/workload/workload_benchmarks.h"
#include "tests/support/activation.h"
#include "tests/support/inventories.h"
#include "tests/ui/window_fixture.h"
#include "ui/pages/inventory/import_dialog.h"
#include "ui/pages/inventory/model_cells.h"
#include "ui/workspace/preferences.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QDropEvent>
#include <QFile>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTest>

namespace rackwright::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* hall =
    "Rack,U,Height,Name,Model,Watts\nA1,1,2,db-1,X100,650\nA1,3,2,db-2,X100,\nA2,1,1,web-1,Y200,\n"
    "Total,,,,,650\n";

class Exchange : public WindowTest {
protected:
    ~Exchange() override { QFile::remove(userCatalogPath()); }

    /// Has `steps` use the import's preview, and then presses one of its buttons.
    void inPreview(const std::function<void()>& steps, const QString& button = "Import") {
        whenAsked<ImportDialog>([=, this](ImportDialog& dialog) {
            try {
                caughtUp();
                steps();
                caughtUp();
                click(button);
            } catch (const std::exception& problem) {
                ADD_FAILURE() << problem.what();
            }
            if (dialog.isVisible()) {
                ADD_FAILURE() << "the preview stayed open:\n" << visibleText();
                dialog.reject();
            }
        });
    }

    void caughtUp() {
        waitUntil([this] { return !window.findChild<ImportDialog*>()->busy(); });
        settle();
    }

    void openText(const QString& name, std::string_view text) {
        window.openFile(scratch.write(name, text));
        // With no window manager, nothing does this when a dialog closes.
        makeActive(&window);
        settle();
    }

    void importHall() {
        inPreview([] {});
        openText("hall.csv", hall);
    }

    void dropOnWindow(const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({5, 100}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({5, 100}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window, &enter);
        QCoreApplication::sendEvent(&window, &drop);
        settle();
    }

    std::vector<std::string> column(const QString& table, int index) {
        const QAbstractItemModel& model = *named<QTableView>(table).model();
        std::vector<std::string> cells;
        for (int row = 0; row < model.rowCount(); ++row) {
            cells.push_back(model.index(row, index).data().toString().toStdString());
        }
        return cells;
    }
};

TEST_F(Exchange, AnInventoryIsPreviewedAndImportedAsOneUndoStep) {
    inPreview([this] {
        EXPECT_THAT(visibleText(), HasSubstr("3 devices in 2 racks, drawing at least 650 W"));
        EXPECT_EQ(named<QComboBox>("Column F").currentText(), "Power");
        EXPECT_THAT(column("The spreadsheet", 1), ElementsAre("Read", "Read", "Read", "Left out"));
    });
    openText("hall.csv", hall);
    EXPECT_EQ(window.currentPage(), PageId::Inventory);
    EXPECT_EQ(plan().project.name, "hall");
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U1–2 db-1 650W", "A1 U3–4 db-2 ?", "A2 U1 web-1 ?"));
    press("Ctrl+Z");
    EXPECT_EQ(plan(), preferences::newPlanHere("hall"));
}

TEST_F(Exchange, CancellingThePreviewChangesNothing) {
    openExample("air-cooled-room");
    const Plan before = plan();
    inPreview([] {}, "Cancel");
    openText("hall.csv", hall);
    EXPECT_EQ(plan(), before);
}

TEST_F(Exchange, AFileWithNoHeaderIsMappedByHandAndTheMappingIsKept) {
    inPreview([this] {
        EXPECT_THAT(visibleText(), HasSubstr("not an inventory"));
        EXPECT_FALSE(named<QPushButton>("Import").isEnabled());
        for (const auto& [box, field] :
             {std::pair("Column A", "Name"), {"Column B", "Rack"}, {"Column C", "Bottom U"}, {"Column D", "Power"}}) {
            choose(box, field);
            caughtUp();
        }
    });
    openText("bare.csv", "db-1,A1,4,650\nweb-1,A2,7,300\n");
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U4 db-1 650W", "A2 U7 web-1 300W"));

    inPreview([] {});
    dropOnWindow(scratch.write("more.csv", "sw-1,B1,42,98\nsw-2,B2,42,98\n"));
    EXPECT_THAT(layoutOf(plan()), testing::IsSupersetOf({"A1 U4 db-1 650W", "B1 U42 sw-1 98W"}));
}

TEST_F(Exchange, PastedCellsAreAskedAboutWhereTheyAreAmbiguous) {
    QGuiApplication::clipboard()->setText("Rack\tU\tName\tWeight\nA1\t1\tdb-1\t100\n");
    inPreview([this] {
        EXPECT_THAT(visibleText(), HasSubstr("'Weight' names no unit"));
        click("Pounds");
    });
    press("Ctrl+V");
    EXPECT_NEAR(inKilograms(deviceCalled(plan(), "db-1").mass().value()), 45.36, 0.01);
}

TEST_F(Exchange, ANewerCopyListsItsChangesAndMayKeepWhatItLacks) {
    importHall();
    inPreview([this] {
        EXPECT_THAT(column("Changes", 0), ElementsAre("Removed", "Moved"));
        click("Keep missing devices");
        caughtUp();
        EXPECT_THAT(column("Changes", 0), ElementsAre("Moved"));
    });
    dropOnWindow(
        scratch.write("hall.csv", "Rack,U,Height,Name,Model,Watts\nA1,1,2,db-1,X100,650\nA2,9,1,web-1,Y200,\n"));
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U1–2 db-1 650W", "A1 U3–4 db-2 ?", "A2 U9 web-1 ?"));
}

TEST_F(Exchange, WattsAreTypedDownTheListOfModels) {
    importHall();
    auto& table = named<QTableView>("Models");
    const QAbstractItemModelTester tester(table.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    for (const char* rest : {"00", ".3 kW"}) {
        QTest::keyClick(&table, rest[0] == '.' ? '0' : '4');
        auto* editor = table.findChild<QLineEdit*>();
        ASSERT_NE(editor, nullptr);
        QTest::keyClicks(editor, rest);
        QTest::keyClick(editor, Qt::Key_Return);
        settle();
        settle();
    }
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U1–2 db-1 650W", "A1 U3–4 db-2 400W", "A2 U1 web-1 300W"));
    EXPECT_THAT(column("Models", static_cast<int>(ModelColumn::Draw)), ElementsAre("400–650 W", "300 W"));
    must(workspace.saveAs(scratch.path("hall.rackplan")));
    EXPECT_EQ(layoutOf(must(loadPlan(scratch.path("hall.rackplan")))), layoutOf(plan()));
}

TEST_F(Exchange, ADoubtfulMatchCountsOnceItIsConfirmed) {
    inPreview([] {});
    openText("gpus.csv", "Rack,U,Name,Model\nA1,1,gpu-1,DGX H100 640GB\n");
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U1 gpu-1 ?"));
    click("Yes, it is");
    EXPECT_THAT(layoutOf(plan()), ElementsAre("A1 U1–8 gpu-1 10200W"));
    press("Ctrl+Z");
    click("No");
    type("It is the item", "NVIDIA DGX B200");
    EXPECT_EQ(deviceCalled(plan(), "gpu-1").type->info.id, "dgx-b200");
}

TEST_F(Exchange, AnOldWorkbookIsRefusedWithItsCause) {
    QString message;
    whenAsked<QMessageBox>([&](QMessageBox& box) {
        message = box.text();
        box.accept();
    });
    openText("old.xls", "\xD0\xCF\x11\xE0 and so on");
    EXPECT_THAT(message.toStdString(), HasSubstr("old .xls"));
}

TEST_F(Exchange, ADroppedLogIsChartedAndItsPeakMayStandIn) {
    importHall();
    importWhenPreviewed();
    dropOnWindow(scratch.write("pdu.csv", "Time,Rack,kW\n2026-01-03 10:00,A2,0.2\n2026-01-03 11:00,A2,0.25\n"));
    EXPECT_EQ(window.currentPage(), PageId::Readings);
    EXPECT_THAT(named("Chart").accessibleDescription().toStdString(), HasSubstr("peaked at 250 W"));
    click("Budget at the measured peak");
    EXPECT_THAT(layoutOf(plan()), Contains("A2 U1 web-1 250W"));
    EXPECT_THAT(column("Series", 7), ElementsAre("Measured"));
    click("Remove this log");
    EXPECT_THAT(layoutOf(plan()), Contains("A2 U1 web-1 ?"));
}

TEST_F(Exchange, AnApplianceIsMadeInAFormAndKeptInTheUsersCatalog) {
    showPage(PageId::Catalog);
    trigger("Appliance");
    type("Model", "Wafer engine");
    type("Height", "16");
    type("Maximum draw", "23 kW");
    const auto stored = [] { return must(loadUserCatalog()).equipment; };
    ASSERT_EQ(stored().size(), 1U);
    const Shared<Equipment> made = stored().begin()->second;
    EXPECT_EQ(made->info.id, "wafer-engine");
    EXPECT_EQ(made->draw.sustained, kilowatts(23));
    EXPECT_EQ(must(workspace.catalog().findEquipment("wafer-engine"))->chassis.height, rackUnits(16));
    EXPECT_FALSE(workspace.modified());
    type("Supplies", "many");
    EXPECT_THAT(visibleText(), HasSubstr("'many'"));
    workspace.undoStack().setIndex(0);
    EXPECT_THAT(stored(), IsEmpty());
}

TEST_F(Exchange, ACorrectedItemReachesThePlanOnlyWhenAsked) {
    openExample("air-cooled-room");
    const Power before = workspace.evaluation().load.power;
    showPage(PageId::Catalog);
    type("Search the items", "dgx-h100");
    type("Maximum draw", "9.2 kW");
    EXPECT_EQ(workspace.evaluation().load.power, before);
    click("Review the update");
    EXPECT_THAT(named("Changes to NVIDIA DGX H100").accessibleDescription().toStdString(), HasSubstr("9,200 W"));
    click("Update the plan");
    EXPECT_NEAR(inKilowatts(before - workspace.evaluation().load.power), 5, 1e-9);
    press("Ctrl+Z");
    EXPECT_EQ(workspace.evaluation().load.power, before);
    click("Restore built-in");
    EXPECT_EQ(workspace.ownItems(), Catalog());
}

TEST_F(Exchange, ANetboxTypeIsDroppedReviewedAndShared) {
    dropOnWindow(scratch.write(
        "x.yaml",
        "manufacturer: Acme\nmodel: S9\nslug: acme-s9\nu_height: 1\npower-ports:\n- {name: a, maximum_draw: 500}\n"));
    EXPECT_THAT(column("Items", 3), ElementsAre("Review draw"));
    click("This draw is right");
    EXPECT_THAT(column("Items", 3), ElementsAre("Yours"));
    chooseFileWhenAsked(scratch.path("shared.json"));
    trigger("All of my items…");
    click("Remove");
    EXPECT_THAT(column("Items", 0), IsEmpty());
    dropOnWindow(scratch.path("shared.json"));
    EXPECT_EQ(must(workspace.catalog().findEquipment("acme-s9"))->draw.sustained, watts(500));
}

TEST_F(Exchange, TheExportMenuWritesEachFormat) {
    openExample("air-cooled-room");
    for (const auto& [command, name, mark] : {std::tuple("Inventory as CSV…", "out.csv", "DGX H100"),
                                              {"Workbook for Excel…", "out.xlsx", "xl/workbook.xml"},
                                              {"Rack fronts as SVG…", "out.svg", "<svg"},
                                              {"Floor plan as PNG…", "out.png", "PNG"},
                                              {"Floor plan as DXF…", "out.dxf", "LWPOLYLINE"}}) {
        chooseFileWhenAsked(scratch.path(name));
        trigger(command);
        EXPECT_THAT(contentsOf(scratch.path(name)), HasSubstr(mark)) << name;
    }
}

TEST_F(Exchange, DroppedBenchmarkResultsCalibrateTheWorkloadInOneStep) {
    openText("job.yaml", "workloads: [{name: Chat, kind: llm-inference, model: qwen3-32b, concurrency: 400}]");
    const Plan before = plan();
    std::string said;
    whenAsked<QMessageBox>([&](QMessageBox& box) {
        said = box.text().toStdString();
        box.accept();
    });
    dropOnWindow(
        scratch.write("vllm-32.json", R"({"tag": "rackwright/qwen3-32b/dgx-h100/2/2/1/1/0/1/1", "completed": 256,
    "max_concurrency": 32, "total_input_tokens": 262144, "total_output_tokens": 65536, "request_throughput": 5.9,
    "output_throughput": 1510, "mean_ttft_ms": 320, "mean_tpot_ms": 20})"));
    EXPECT_THAT(said, HasSubstr("1 run is now in 'Chat'. It takes"));
    EXPECT_EQ(benchmarksOf(plan().workloads.front()).at(0).run.value().concurrency, 32);
    workspace.undoStack().undo();
    EXPECT_TRUE(plan() == before);
}

} // namespace
} // namespace rackwright::test
