#include "core/store/database/file_format.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/plans.h"

#include <QDir>

namespace rackwright::test {
namespace {

using sqlite::Database;
using testing::ElementsAre;

/// A made-up kind of file with three formats, since ours have had only one so far.
class Upgrading : public testing::Test {
protected:
    Upgrading() {
        const Database database(path, Database::Access::Create);
        stamp(database, {.noun = "list", .applicationId = third.applicationId});
        database.run("CREATE TABLE load (watts REAL)");
        database.run("INSERT INTO load VALUES (1500)");
    }

    std::string read() const {
        std::string found;
        readUpgraded(path, third, [&](const Database& database) {
            found = database.run("SELECT kw || ' ' || basis FROM load").toString().toStdString();
        });
        return found;
    }

    QStringList folderContents() const { return QDir(scratch.path(".")).entryList(QDir::Files); }

    sqlite::FileFormat third{
        "list",
        77,
        {{"1.1.0",
          [](const Database& database) {
              database.run("ALTER TABLE load RENAME watts TO kw");
              database.run("UPDATE load SET kw = kw / 1000");
          }},
         {"2.0.0", [](const Database& database) { database.run("ALTER TABLE load ADD basis DEFAULT 'stated'"); }}}};
    Scratch scratch;
    QString path = scratch.path("hall.list");
};

TEST_F(Upgrading, AnOldFileIsReadThroughEveryStepAndLeftAlone) {
    const std::string before = contentsOf(path);
    EXPECT_EQ(read(), "1.5 stated");
    EXPECT_EQ(contentsOf(path), before);
    EXPECT_THAT(folderContents(), ElementsAre("hall.list"));
}

TEST_F(Upgrading, OnlyTheStepsThatAFileLacksAreTaken) {
    upgrade(Database(path, Database::Access::Create), {"list", 77, {third.upgrades[0]}});
    EXPECT_EQ(read(), "1.5 stated");
}

TEST_F(Upgrading, AnEarlierReleaseSaysWhichOneAnUpgradedFileNeeds) {
    const Database database(path, Database::Access::Create);
    upgrade(database, third);
    try {
        checkedFormat(database, {"list", 77});
        FAIL();
    } catch (const sqlite::Unsupported& refusal) {
        EXPECT_THAT(refusal.error.message, testing::HasSubstr("format 3, which needs Rackwright 2.0.0 or later"));
    }
}

TEST_F(Upgrading, AStepThatFailsLeavesTheFile) {
    const std::string before = contentsOf(path);
    third.upgrades[1].apply = [](const Database& database) { database.run("DROP TABLE absent"); };
    EXPECT_THROW(read(), sqlite::Failure);
    EXPECT_EQ(contentsOf(path), before);
}

TEST_F(Upgrading, OnlyAnotherFormatIsBackedUpAndNoBackupIsReplaced) {
    const std::string before = contentsOf(path);
    scratch.write("hall.format-1.list", "an earlier backup");
    must(backUpOtherFormat(path, third));
    upgrade(Database(path, Database::Access::Create), third);
    must(backUpOtherFormat(path, third));
    EXPECT_THAT(folderContents(), ElementsAre("hall.format-1-2.list", "hall.format-1.list", "hall.list"));
    EXPECT_EQ(contentsOf(scratch.path("hall.format-1-2.list")), before);
}

TEST(PlanFormat, SavingOverAPlanOfAnotherFormatKeepsIt) {
    const Scratch scratch;
    const QString path = scratch.path("hall.rackplan");
    must(savePlan(newPlan("Theirs"), path));
    Database(path, Database::Access::Create).run("PRAGMA user_version = 99");
    const std::string theirs = contentsOf(path);
    must(savePlan(newPlan("Ours"), path));
    EXPECT_EQ(contentsOf(scratch.path("hall.format-99.rackplan")), theirs);
    EXPECT_EQ(must(loadPlan(path)).project.name, "Ours");
}

} // namespace
} // namespace rackwright::test
