#include "tests/support/activation.h"
#include "tests/ui/facility_fixture.h"
#include "ui/pages/documents/page_preview.h"
#include "ui/pages/inventory/import_dialog.h"
#include "ui/widgets/findings_table.h"

#include <QApplication>
#include <QComboBox>

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Sixteen DGX H100 into an air-cooled room of twenty racks, step by step as docs/job-retrofit.md tells it.
class RetrofitJob : public FacilityTest {
protected:
    void importTheWorkbook() {
        chooseFileWhenAsked(sourcePath("tests/data/hall-1.xlsx"));
        whenAsked<ImportDialog>([this](ImportDialog& dialog) {
            waitUntil([&] { return !dialog.busy(); });
            EXPECT_THAT(visibleText(),
                        AllOf(HasSubstr("260 devices in 20 racks, drawing 90 kW"), HasSubstr("a total")));
            EXPECT_EQ(named<QComboBox>("Column G").currentText(), "Power");
            illustrate("retrofit-import");
            click("Import");
        });
        click("Open my spreadsheet");
        makeActive(&window);
        EXPECT_EQ(workspace.evaluation().load.devices, 260);
        dismissMessage();
    }

    void stateTheLimits() {
        click("Site");
        type("Room", "Hall 1");
        type("IT power", "300");
        type("Air cooling", "3*80");
        type("Liquid cooling", "0");
        choose("Rack circuit", "400 V 32 A 3φ");
        type("Air cooling per rack", "25");
        type("Rack load rating", "900");
        // √3 × 400 V × 32 A × 0.95 is what one feed carries. The two are never added.
        for (const auto& rack : workspace.evaluation().racks) {
            EXPECT_EQ(rack->budgets.power.availableText(), "21.1 kW");
        }
    }

    void askHowManyFit() {
        click("Capacity");
        click("How many fit?");
        EXPECT_THAT(awaited("How many fit", "binds"),
                    AllOf(HasSubstr("14 more DGX H100 fit"), HasSubstr("air cooling binds")));
    }

    void rackTheServers() {
        click("Racks");
        drag(firstMatch("dgx h100"), unit(0, 20.5));
        EXPECT_EQ(whereIs("gpu-01"), "A01 U17–24");
        drag(firstMatch("dgx h100"), unit(0, 28.5), [this] {
            waitUntil([this] { return !view().takers().empty(); });
            EXPECT_THAT(visibleText(), HasSubstr("24.7 kW, and its feeds carry 21.1 kW with a feed lost"));
            illustrate("retrofit-second-server");
        });
        EXPECT_NE(finding("power.rack"), nullptr);
        inOneStep([this] { drag(unit(0, 28.5), unit(1, 25.5)); });
        EXPECT_EQ(whereIs("gpu-02"), "A02 U22–29");
        EXPECT_EQ(finding("power.rack"), nullptr);

        inOneStep([this] { type("Add several", "14"); });
        EXPECT_EQ(workspace.evaluation().load.accelerators, 128);
        EXPECT_EQ(meter("Air cooling"), "253.2 / 240 kW, 13.2 kW short");
        EXPECT_TRUE(named("Not ready · 1 error").isVisible());
    }

    void loseFeedA() {
        click("Power");
        click("Simulate failures");
        clickPart("Feed A");
        EXPECT_THAT(textOf("What follows"), AllOf(HasSubstr("With Feed A out"), HasSubstr("16 degraded")));
        click("Findings");
        illustrate("retrofit-feed-lost");
        click("Stop simulating");
        EXPECT_THAT(finding("power.degraded")->message, HasSubstr("3 of the 4 supplies"));
        clickFinding("power.degraded", FindingsTable::More);
        type("Accepted by", "Operations");
        type("Reason", "Jobs may slow while a feed is down");
        makeActive(&window);
    }

    void stateTheSuppliesOfTheOldServers() {
        click("Missing data");
        auto& table = named<QTableView>("Missing figures");
        QAbstractItemModel& rows = *table.model();
        waitUntil([&] { return rows.rowCount() > 0; });
        for (const QModelIndex& row : rows.match(rows.index(0, 2), Qt::DisplayRole, "Power supplies fitted", -1)) {
            rows.setData(row.siblingAtColumn(3), "2");
            settle();
        }
        EXPECT_EQ(finding("power.supplies-unknown"), nullptr);
    }
};

TEST_F(RetrofitJob, GoesFromTheWorkbookToTheAudit) {
    importTheWorkbook();
    stateTheLimits();
    askHowManyFit();
    rackTheServers();
    loseFeedA();
    stateTheSuppliesOfTheOldServers();

    click("Documents");
    type("Project", "Hall 1 retrofit");
    waitUntil([this] { return !named<PagePreview>("Preview of the pages").pages().sheets.empty(); });
    illustrate("retrofit-audit");
    const std::string audit = exportedPdf();
    for (const char* text : {"Hall 1 retrofit", "Not ready", "14 of 16", "253.2 kW", "13.2 kW short", "Works", "before",
                             "after", "ssumed", "Jobs may slow while a feed is down", "Signature"}) {
        EXPECT_NE(audit.find(text), std::string::npos) << text;
    }
}

TEST_F(RetrofitJob, FourCoolersWithOneOutAlsoTakeFourteen) {
    importTheWorkbook();
    stateTheLimits();
    type("Air cooling", "");
    click("Cooling");
    pick("Add a unit", "Cooler");
    type("Sensible cooling", "80");
    type("Add copies", "3");
    askHowManyFit();
    click("Place *");
    firstMatch("dgx h100");
    type("Add several", "2");
    click("Cooling");
    click("Simulate failures");
    clickCoolingUnit(0);
    EXPECT_THAT(textOf("Where the heat goes"),
                AllOf(HasSubstr("With Cooler 1 out, the cooling is 20.8 kW short"), HasSubstr("240 kW available")));
}

TEST_F(RetrofitJob, ShipsAsAnExample) {
    click("Retrofit");
    EXPECT_EQ(workspace.evaluation().load.devices, 276);
    click("Capacity");
    click("How many fit?");
    EXPECT_THAT(awaited("How many fit", "binds"), HasSubstr("Of the 16 in the plan, the site as it stands takes 14"));
    EXPECT_EQ(meter("Air cooling"), "253.2 / 240 kW, 13.2 kW short");
}

} // namespace
} // namespace rackwright::test
