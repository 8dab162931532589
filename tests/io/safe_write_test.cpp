#include "core/files/safe_write.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/plans.h"
#include "tests/support/system_calls.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

#include <thread>

namespace rackwright::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SafeWrite : public testing::Test {
protected:
    QStringList folderContents() const { return QDir(scratch.path(".")).entryList(QDir::Files | QDir::Hidden); }

    Scratch scratch;
    QString path = scratch.write("kept", "the last good file");
};

/// Its picture makes it large, so that much of a save is spent on the target's own disk.
Plan largePlan(int racks, char filling) {
    Plan plan = filled(planWithRacks(racks), 0, "r660", racks);
    plan.baseline.rooms[0].floor.backdrop = Backdrop{Shared(std::string(2 << 20, filling)), {0, 0, 1000, 1000}};
    return plan;
}

#ifdef _WIN32
TEST_F(SafeWrite, AFileThatAnotherProgramHoldsIsNamedAndNoneIsReplaced) {
    const QString other = scratch.write("other", "also good");
    QFile held(path);
    ASSERT_TRUE(held.open(QIODevice::ReadOnly));
    EXPECT_THAT(refusal(writeWholeFiles({{other, "new"}, {path, "new"}})),
                HasSubstr("kept: cannot be written: it is open in another program"));
    EXPECT_EQ(contentsOf(path), "the last good file");
    EXPECT_EQ(contentsOf(other), "also good");
    held.close();
    must(writeWholeFile(path, "new"));
    EXPECT_THAT(folderContents(), ElementsAre("kept", "other"));
}
#else
TEST_F(SafeWrite, AFullDiskLeavesTheOldFileWhereverItFills) {
    // A short file fails only when it is flushed, and a long one while it is written.
    for (const std::size_t size : {std::size_t{100}, std::size_t{3'000'000}}) {
        const std::string contents(size, 'x');
        const Scratch elsewhere;
        const QString source = elsewhere.write("source", contents);
        for (const std::size_t room : {std::size_t{0}, size / 2, size - 1}) {
            std::vector<std::string> refusals;
            withFileSizeLimit(room, [&] {
                refusals = {refusal(writeWholeFile(path, contents)), refusal(copyWholeFile(source, path))};
            });
            EXPECT_THAT(refusals, testing::Each(HasSubstr("kept: cannot be written"))) << size << " in " << room;
            EXPECT_EQ(contentsOf(path), "the last good file");
        }
    }
    EXPECT_THAT(folderContents(), ElementsAre("kept"));
}

TEST_F(SafeWrite, AFullDiskLeavesTheOldPlan) {
    const Plan old = largePlan(2, 'a');
    must(savePlan(old, path));
    for (const std::uint64_t room : {0U, 50'000U, 2'000'000U}) {
        std::string message;
        withFileSizeLimit(room, [&] { message = refusal(savePlan(largePlan(3, 'b'), path)); });
        EXPECT_THAT(message, HasSubstr("kept: cannot be written")) << room;
        EXPECT_TRUE(must(loadPlan(path)) == old);
    }
}

TEST_F(SafeWrite, OneFileOfSeveralThatFailsLeavesThemAll) {
    std::string message;
    withFileSizeLimit(50, [&] {
        message = refusal(writeWholeFiles({{path, "new"}, {scratch.path("long"), std::string(100, 'x')}}));
    });
    EXPECT_THAT(message, HasSubstr("long: cannot be written"));
    EXPECT_EQ(contentsOf(path), "the last good file");
    EXPECT_THAT(folderContents(), ElementsAre("kept"));
}

TEST_F(SafeWrite, AReadOnlyFolderLeavesTheOldPlan) {
    const Plan old = planWithRacks(1);
    must(savePlan(old, path));
    QFile::setPermissions(path, QFile::permissions(path) | QFile::WriteOther | QFile::ReadOther);
    QFile::setPermissions(scratch.path("."), QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
    std::string message;
    withoutPrivileges([&] { message = refusal(savePlan(planWithRacks(2), path)); });
    QFile::setPermissions(scratch.path("."), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    EXPECT_THAT(message, HasSubstr("kept: cannot be written: Permission denied"));
    EXPECT_TRUE(must(loadPlan(path)) == old);
}
#endif

TEST_F(SafeWrite, TwoHundredKillsLeaveTheOldPlanOrTheNew) {
    const std::array plans{largePlan(2, 'a'), largePlan(5, 'b')};
    const QStringList arguments{scratch.path("one"), scratch.path("other"), path};
    QElapsedTimer clock;
    clock.start();
    must(savePlan(plans[0], arguments[0]));
    must(savePlan(plans[1], arguments[1]));
    // The kills are spread over as long as two saves take on this machine.
    std::uniform_int_distribution<qint64> moment(0, std::min<qint64>(clock.nsecsElapsed(), 200'000'000));
    std::mt19937 random(5);
    std::array<int, 2> found{};
    for (int kill = 0; kill < 200; ++kill) {
        must(copyWholeFile(arguments[1], path));
        const Scratch leftovers;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", leftovers.path("."));
        environment.insert("TMP", leftovers.path("."));
        QProcess saver;
        saver.setProcessEnvironment(environment);
        saver.start(QCoreApplication::applicationDirPath() + "/save_loop", arguments);
        ASSERT_TRUE(saver.waitForReadyRead());
        std::this_thread::sleep_for(std::chrono::nanoseconds(moment(random)));
        saver.kill();
        saver.waitForFinished();
        ASSERT_EQ(saver.exitStatus(), QProcess::CrashExit) << "it stopped before the kill";
        const auto* const left = std::ranges::find(plans, must(loadPlan(path)));
        ASSERT_NE(left, plans.end()) << "kill " << kill;
        ++found.at(static_cast<std::size_t>(left - plans.begin()));
    }
    RecordProperty("new_plans", found[0]);
    RecordProperty("old_plans", found[1]);
}

} // namespace
} // namespace rackwright::test
