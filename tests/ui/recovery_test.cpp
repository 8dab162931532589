#include "core/store/plan/plan_file.h"
#include "tests/support/plans.h"
#include "tests/ui/window_fixture.h"
#include "ui/shell/recovery.h"

#include <QDir>
#include <QLayout>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class RecoveryTest : public WindowTest {
protected:
    RecoveryTest() { QDir(Recovery::folder()).removeRecursively(); }

    static QFileInfoList copies() { return QDir(Recovery::folder()).entryInfoList({"*.rackplan"}, QDir::Files); }

    void editAndKeepACopy() {
        workspace.apply("Add racks", addRacks(plan(), 3));
        bool kept = false;
        window.findChild<Recovery*>()->keepCopy([&] { kept = true; });
        waitUntil([&] { return kept; });
    }
};

TEST_F(RecoveryTest, ACopyIsNotOfferedWhileItsWindowLivesAndGoesOnceThePlanIsSaved) {
    editAndKeepACopy();
    EXPECT_TRUE(must(loadPlan(copies().at(0).filePath())) == plan());
    FileCommands files(workspace, &window);
    Recovery other(workspace, files);
    window.centralWidget()->layout()->addWidget(&other);
    settle();
    EXPECT_FALSE(other.isVisible());
    must(workspace.saveAs(scratch.path("saved.rackplan")));
    waitUntil([] { return copies().isEmpty(); });
}

TEST_F(RecoveryTest, AnAbandonedCopyIsDatedAndOpensOnlyWhenAskedAsUnsavedWork) {
    const Plan lost = filled(planWithRacks(2), 1, "dgx-h100");
    QFile abandoned(Recovery::folder() + "/abandoned.rackplan");
    QDir().mkpath(Recovery::folder());
    must(savePlan(lost, abandoned.fileName()));
    ASSERT_TRUE(abandoned.open(QIODevice::ReadWrite));
    abandoned.setFileTime(QDateTime({2026, 3, 9}, {14, 5}), QFileDevice::FileModificationTime);
    abandoned.close();

    FileCommands files(workspace, &window);
    Recovery offer(workspace, files);
    offer.setParent(&window);
    offer.show();
    EXPECT_THAT(visibleText(), HasSubstr("unsaved changes to “" + lost.project.name + "”"));
    EXPECT_THAT(visibleText(), HasSubstr("2026, 14:05"));
    EXPECT_FALSE(plan() == lost);
    click("Open the copy");
    EXPECT_TRUE(plan() == lost);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_TRUE(workspace.path().isEmpty());
    waitUntil([&] { return !abandoned.exists(); });
    EXPECT_EQ(copies().size(), 1);
}

TEST_F(RecoveryTest, ACopyThatCannotBeWrittenIsReported) {
    QDir().mkpath(QFileInfo(Recovery::folder()).path());
    QFile inTheWay(Recovery::folder());
    ASSERT_TRUE(inTheWay.open(QIODevice::WriteOnly));
    window.findChild<Recovery*>()->keepCopy();
    waitUntil([this] { return visibleText().find("No recovery copy") != std::string::npos; });
    inTheWay.remove();
}

} // namespace
} // namespace rackwright::test
