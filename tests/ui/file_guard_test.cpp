#include "core/store/plan/plan_file.h"
#include "core/store/plan/plan_lock.h"
#include "tests/support/plans.h"
#include "tests/ui/window_fixture.h"

#include <QAbstractButton>
#include <QDialog>
#include <QDir>
#include <QMessageBox>
#include <QSysInfo>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FileGuardTest : public WindowTest {
protected:
    FileGuardTest() { must(savePlan(planWithRacks(1), path)); }

    void open() {
        window.openFile(path);
        settle();
    }

    void waitToRead(const std::string& words) {
        waitUntil([&] { return visibleText().find(words) != std::string::npos; });
    }

    /// Presses that button of the next message box, and keeps what the box said.
    void answerWith(const QString& text) {
        whenAsked<QMessageBox>([this, text](QMessageBox& box) {
            asked = box.text().toStdString();
            const QList<QAbstractButton*> buttons = box.buttons();
            const auto button = std::ranges::find(buttons, text, &QAbstractButton::text);
            button != buttons.end() ? (*button)->click() : box.reject();
        });
    }

    std::size_t racksInFile() const { return allRacks(siteOf(must(loadPlan(path)))).size(); }

    /// A change that differs in size or time, however coarse the disk's clock is.
    void changeElsewhere() const {
        must(savePlan(planWithRacks(5), path));
        QFile file(path);
        ASSERT_TRUE(file.open(QIODevice::ReadWrite));
        file.setFileTime(QDateTime({2026, 3, 9}, {14, 5}), QFileDevice::FileModificationTime);
    }

    QString path = scratch.path("hall.rackplan");
    std::string asked;
};

TEST_F(FileGuardTest, AnOpenPlanIsLockedUntilAnotherTakesItsPlace) {
    open();
    const std::optional<LockHolder> holder = PlanLock(path).acquire();
    ASSERT_TRUE(holder);
    EXPECT_EQ(holder->machine.toLower(), QSysInfo::machineHostName().toLower());
    trigger("Add a &rack");
    trigger("&Save");
    EXPECT_TRUE(PlanLock(path).acquire());
    EXPECT_THAT(visibleText(), Not(HasSubstr("hall.rackplan”")));
    whenAsked<QDialog>([](QDialog& dialog) { dialog.accept(); });
    trigger("&New plan…");
    EXPECT_EQ(QDir(scratch.path(".")).entryList(QDir::Files | QDir::Hidden),
              (QStringList{"hall.rackplan", "hall.rackplan.bak"}));
}

TEST_F(FileGuardTest, ASecondUserReadsAndSavesOnlyUnderAnotherName) {
    PlanLock first(path);
    first.acquire();
    open();
    EXPECT_THAT(visibleText(), HasSubstr("Read-only: “hall.rackplan” is open elsewhere"));
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("read-only"));
    click("Take it over");
    EXPECT_THAT(visibleText(), HasSubstr("still running"));

    trigger("Add a &rack");
    chooseFileWhenAsked(scratch.path("mine"));
    trigger("&Save");
    EXPECT_EQ(racksInFile(), 1);
    EXPECT_TRUE(must(loadPlan(scratch.path("mine.rackplan"))) == plan());
    EXPECT_THAT(visibleText(), Not(HasSubstr("Read-only")));
}

TEST_F(FileGuardTest, TheSecondUserMaySaveOnceTheFirstHasClosed) {
    auto first = std::make_unique<PlanLock>(path);
    first->acquire();
    open();
    trigger("Add a &rack");
    first.reset();
    trigger("&Save");
    EXPECT_EQ(racksInFile(), 2);
}

TEST_F(FileGuardTest, ALockThatAnotherMachineLeftIsTakenOver) {
    scratch.write(".hall.rackplan.lock", "4242\nrackwright\nlost-laptop\n");
    open();
    EXPECT_THAT(visibleText(), HasSubstr("on lost-laptop"));
    click("Take it over");
    EXPECT_THAT(visibleText(), Not(HasSubstr("Read-only")));
    EXPECT_EQ(PlanLock(path).acquire()->machine.toLower(), QSysInfo::machineHostName().toLower());
}

TEST_F(FileGuardTest, AChangeOnDiskIsNoticedAndReloaded) {
    open();
    showPage(PageId::Site);
    changeElsewhere();
    waitToRead("was changed outside this window on 9 March 2026, 14:05");
    answerWith("Discard");
    click("Reload");
    EXPECT_EQ(workspace.evaluation().racks.size(), 5);
    EXPECT_EQ(window.currentPage(), PageId::Site);
    EXPECT_THAT(visibleText(), Not(HasSubstr("was changed")));
}

TEST_F(FileGuardTest, AChangeOnDiskIsNeverOverwrittenUnasked) {
    open();
    trigger("Add a &rack");
    changeElsewhere();
    answerWith("Cancel");
    trigger("&Save");
    EXPECT_THAT(asked, HasSubstr("changed outside this window"));
    EXPECT_EQ(racksInFile(), 5);
    answerWith("Replace it");
    trigger("&Save");
    EXPECT_EQ(racksInFile(), 2);
}

TEST_F(FileGuardTest, ADeletedFileMakesThePlanUnsaved) {
    open();
    QFile::remove(path);
    waitToRead("has been moved or deleted");
    EXPECT_TRUE(window.isWindowModified());
    click("Save it again");
    EXPECT_EQ(racksInFile(), 1);
    EXPECT_FALSE(window.isWindowModified());
}

} // namespace
} // namespace rackwright::test
