#include "core/files/logging.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/plans.h"
#include "tests/support/programs.h"
#include "tests/ui/window_fixture.h"
#include "ui/shell/sidebar.h"
#include "ui/widgets/appearance.h"
#include "ui/widgets/findings_table.h"
#include "ui/workspace/preferences.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTimer>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class ShellTest : public WindowTest {};

TEST_F(ShellTest, OpensOnTheWelcomePageWhoseExamplesOpen) {
    EXPECT_EQ(window.currentPage(), PageId::Welcome);
    click("Air-cooled room");
    EXPECT_EQ(window.currentPage(), PageId::Racks);
    EXPECT_EQ(workspace.evaluation().load.accelerators, 40);
}

TEST_F(ShellTest, TheStripAndTheFindingsFollowTheSitesLimits) {
    openExample("air-cooled-room");
    showPage(PageId::Site);
    type("IT power", "0.05 MW");
    EXPECT_EQ(plan().baseline.rooms[0].limits.itPower, kilowatts(50));
    EXPECT_TRUE(named("Not ready · 1 error").isVisible());
    press("Ctrl+Z");
    EXPECT_EQ(named<QLineEdit>("IT power").text(), "120 kW");
    EXPECT_EQ(workspace.evaluation().verdict, Verdict::Conditional);
}

TEST_F(ShellTest, ARoomIsDescribedFromNothing) {
    click("Offer hosting");
    choose("Rack circuit", "400 V 32 A 3φ");
    EXPECT_THAT(visibleText(), HasSubstr("with one feed lost = 21.1 kW"));
    type("Breaker", "-4");
    EXPECT_THAT(visibleText(), HasSubstr("-4 A is negative"));
    EXPECT_EQ(workspace.undoStack().count(), 1);
    press("Escape");
    EXPECT_EQ(named<QLineEdit>("Breaker").text(), "32 A");
}

TEST_F(ShellTest, SavesAndExportsThroughItsDialogs) {
    openExample("air-cooled-room");
    showPage(PageId::Documents);
    type("Client", "<i>Acme</i> & Co");
    EXPECT_TRUE(window.isWindowModified());
    chooseFileWhenAsked(scratch.path("room"));
    trigger("&Save");
    EXPECT_TRUE(must(loadPlan(scratch.path("room.rackplan"))) == plan());
    EXPECT_FALSE(window.isWindowModified());
    EXPECT_EQ(preferences::recentFiles(), QStringList{scratch.path("room.rackplan")});

    chooseFileWhenAsked(scratch.path("audit"));
    click("Export as PDF…");
    waitUntil([this] { return visibleText().find("Exported") != std::string::npos; });
    EXPECT_THAT(textOfPdf(scratch.path("audit.pdf")), HasSubstr("For <i>Acme</i> & Co"));
}

TEST_F(ShellTest, AsksBeforeLosingChanges) {
    trigger("Add a &rack");
    whenAsked<QMessageBox>([](QMessageBox& question) { question.button(QMessageBox::Cancel)->click(); });
    EXPECT_FALSE(window.close());
    whenAsked<QMessageBox>([](QMessageBox& question) { question.button(QMessageBox::Discard)->click(); });
    EXPECT_TRUE(window.close());
}

TEST_F(ShellTest, ABadFileIsExplainedAndTheOpenPlanStays) {
    openExample("liquid-hall");
    const Plan before = plan();
    std::string message;
    whenAsked<QMessageBox>([&](QMessageBox& box) {
        message = box.text().toStdString();
        box.accept();
    });
    window.openFile(scratch.write("bad.yaml", "site: {it_power_kw: lots}"));
    EXPECT_THAT(message, HasSubstr("bad.yaml: line 1, site.it_power_kw: 'lots' is not a number"));
    EXPECT_TRUE(plan() == before);
}

TEST_F(ShellTest, SettingsWithARegionAreRead) {
    const QSettings released(sourcePath("tests/formats/settings-2.conf"), QSettings::IniFormat);
    for (const QString& key : released.allKeys()) {
        QSettings().setValue(key, released.value(key));
    }
    EXPECT_EQ(preferences::place().region, Region::UnitedKingdom);
    EXPECT_EQ(preferences::place().exchangeRate, "0.8");
    EXPECT_EQ(preferences::paper(), Paper::Letter);
}

TEST_F(ShellTest, SettingsOfTheFirstReleaseAreRead) {
    const QSettings released(sourcePath("tests/formats/settings-1.conf"), QSettings::IniFormat);
    for (const QString& key : released.allKeys()) {
        QSettings().setValue(key, released.value(key));
    }
    EXPECT_EQ(preferences::shade(), Shade::Dark);
    EXPECT_EQ(preferences::paper(), Paper::Letter);
    const Plan branded = preferences::withCompany(newPlan("New"));
    EXPECT_EQ(branded.project.preparedBy, "Example issuer");
    EXPECT_EQ(branded.paperwork->brand.contact, "sales@example.com");
    EXPECT_EQ(branded.paperwork->brand.colour, "#1f6feb");
    EXPECT_TRUE(branded.paperwork->brand.logo.starts_with("\x89PNG"));
}

TEST_F(ShellTest, HelpShowsTheLog) {
    logToFile();
    trigger("Add a &rack");
    trigger("Open the &log");
    EXPECT_THAT(named<QPlainTextEdit>("Log").toPlainText().toStdString(), HasSubstr("Edit: Add a rack"));
}

TEST_F(ShellTest, EveryPageFitsASmallScreenInBothThemes) {
    openExample("support-assistant");
    for (const Shade shade : {Shade::Dark, Shade::Light}) {
        trigger("&Dark theme");
        EXPECT_EQ(theme().shade(), shade);
        for (const Sidebar::Entry& entry : Sidebar::entries()) {
            showPage(entry.page);
            EXPECT_EQ(window.minimumSizeHint().expandedTo({1366, 700}), QSize(1366, 700)) << entry.name.toStdString();
        }
    }
}

TEST_F(ShellTest, RandomEditsAreAllUndoneAndRedone) {
    std::mt19937 random(17);
    const FindingsTable findings(workspace);
    const QAbstractItemModelTester tester(findings.model(), QAbstractItemModelTester::FailureReportingMode::Fatal);
    showPage(PageId::Racks);
    const Plan first = plan();
    for (int step = 0; step < 120; ++step) {
        workspace.apply("Edit", randomEdit(plan(), random));
        workspace.selectDevice({static_cast<std::int64_t>(random() % 30)});
        settle();
    }
    const Plan last = plan();
    const int steps = workspace.undoStack().count();
    EXPECT_GT(steps, 50);
    workspace.undoStack().setIndex(0);
    EXPECT_TRUE(plan() == first);
    workspace.undoStack().setIndex(steps);
    settle();
    EXPECT_TRUE(plan() == last);
    EXPECT_EQ(flattened(workspace.evaluation().findings), flattened(evaluate(last).findings));
}

} // namespace
} // namespace rackwright::test
