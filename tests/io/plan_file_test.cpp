#include "core/import/brief/brief_file.h"
#include "core/plan/validity.h"
#include "core/store/database/sqlite.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/plans.h"
#include "tests/support/random_sites.h"

#include <QDir>
#include <QRegularExpression>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class PlanFile : public testing::Test {
protected:
    Plan reopened(const Plan& plan) const {
        must(savePlan(plan, path));
        return must(loadPlan(path));
    }

    std::string refusalAfter(const QString& sql) const {
        must(savePlan(filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100", 2), path));
        sqlite::Database(path, sqlite::Database::Access::Create).run(sql);
        return refusal(loadPlan(path));
    }

    Scratch scratch;
    QString path = scratch.path("my plan 机房.rackplan");
};

TEST_F(PlanFile, ReopensEveryExampleIdenticalAndLeavesOnlyItsBackup) {
    const QFileInfoList examples = QDir(sourcePath("resources/examples")).entryInfoList({"*.yaml"}, QDir::Files);
    ASSERT_FALSE(examples.empty());
    for (const QFileInfo& example : examples) {
        const Plan plan = must(designFromFile(example.filePath(), builtInCatalog()));
        EXPECT_TRUE(reopened(plan) == plan) << example.fileName().toStdString();
    }
    EXPECT_THAT(QDir(scratch.path("."))
                    .entryList(QDir::Files | QDir::Hidden)
                    .filter(QRegularExpression("rackplan(?!(\\.bak)?(\\.internal)?$)|^\\.")),
                testing::IsEmpty());
}

TEST_F(PlanFile, StaysValidThroughEveryEditAndReopensIdentical) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        std::mt19937 random(seed);
        Plan plan = seed == 1 ? newPlan("Test") : randomSite(random);
        for (int step = 1; step <= 200; ++step) {
            plan = anyEdit(plan, random).value_or(plan);
            ASSERT_EQ(refusal(validate(plan)), "accepted") << "seed " << seed << ", step " << step;
            ASSERT_TRUE(step % 25 != 0 || reopened(plan) == plan) << "seed " << seed << ", step " << step;
        }
    }
}

TEST_F(PlanFile, KeepsTextAsText) {
    Plan plan = planWithRacks(1);
    plan.project = {"'); DROP TABLE rack; --", "机房 <b>&amp;</b>", "007", "1e3"};
    plan = must(renameRack(plan, rackAt(plan, 0), "%1 ? :name"));
    EXPECT_TRUE(reopened(plan) == plan);
}

TEST_F(PlanFile, KeepsItsOwnCopyOfCatalogFigures) {
    Equipment older = *typeOf("dgx-h100");
    older.draw.sustained = kilowatts(9);
    Plan plan = planWithRacks(1);
    plan.catalog.equipment.emplace("dgx-h100", Shared(older));
    const Site site = siteOf(filled(reopened(filled(plan, 0, "dgx-h100")), 0, "dgx-h100"));
    for (const auto& [device, rack] : allDevices(site)) {
        EXPECT_EQ(device->draw(), kilowatts(9));
    }
}

TEST_F(PlanFile, RefusesWhatIsNotAPlan) {
    EXPECT_THAT(refusal(loadPlan(path)), HasSubstr("my plan 机房.rackplan: cannot be read"));
    EXPECT_FALSE(QFileInfo::exists(path));
    EXPECT_THAT(refusal(loadPlan(scratch.write("empty", ""))), HasSubstr("the file is empty"));
    EXPECT_THAT(refusal(loadPlan(scratch.write("text", "name: a brief"))), HasSubstr("not a Rackwright plan"));
    EXPECT_THAT(refusalAfter("PRAGMA application_id = 0"), HasSubstr("a database of another kind"));
    EXPECT_THAT(refusalAfter("PRAGMA user_version = 0"), HasSubstr("does not say which format"));
}

TEST_F(PlanFile, NamesTheReleaseThatANewerFormatNeeds) {
    refusalAfter("UPDATE format SET needs_release = '7.2.0'");
    const sqlite::Database database(path, sqlite::Database::Access::Create);
    database.run("PRAGMA user_version = 99");
    EXPECT_THAT(refusal(loadPlan(path)), HasSubstr("format 99, which needs Rackwright 7.2.0 or later"));
    database.run("DROP TABLE format");
    EXPECT_THAT(refusal(loadPlan(path)), HasSubstr("format 99, which needs a later release"));
}

TEST_F(PlanFile, RefusesATruncatedFile) {
    must(savePlan(filled(planWithRacks(1), 0, "dgx-h100"), path));
    const std::string whole = contentsOf(path);
    for (const std::size_t length : {std::size_t{20}, std::size_t{5000}, whole.size() / 2, whole.size() - 4096}) {
        EXPECT_THAT(refusal(loadPlan(scratch.write("cut", whole.substr(0, length)))), HasSubstr("damaged")) << length;
    }
}

TEST_F(PlanFile, NamesThePlaceOfABadValue) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"UPDATE device SET rack = 1", "table device, row 1, rack: it refers to a rack"},
        {"UPDATE device SET type = 'gone'", "table device, row 1, type"},
        {"UPDATE device SET id = 4", "row 2, id: the id is used twice"},
        {"UPDATE device SET own_w = 'much'", "own_w: 'much' is not a number"},
        {"UPDATE device SET position = -3", "position"},
        {"UPDATE feeds SET sources = 0", "table feeds, row 1, sources"},
        {"INSERT INTO setting VALUES (NULL, NULL, 'headroom', '7')", "table setting, key headroom: 7 is too large"},
        {"INSERT INTO setting VALUES (NULL, 99, 'racks.units', '7')", "is not a setting of anything"},
        {"UPDATE plan SET power_factor = NULL", "power_factor: the value is missing"},
        {"UPDATE catalog SET items_json = '['", "not a catalog"},
        {"DELETE FROM room", "at least one room"},
        {"DROP TABLE move", "no such table"},
        {"CREATE VIEW extra AS SELECT 1", "more than plain tables"},
        {"CREATE VIRTUAL TABLE extra USING rtree(id, low, high)", "more than plain tables"},
        {"ALTER TABLE device ADD COLUMN extra AS (zeroblob(900000000))", "more than plain tables"},
        {"INSERT INTO device_record VALUES (NULL, 999, NULL, 2, NULL, NULL)", "refers to a device that"},
        {"UPDATE device SET locked = 0.5", "locked"},
    };
    for (const auto& [sql, message] : cases) {
        EXPECT_THAT(refusalAfter(sql), HasSubstr(message)) << sql;
    }
}

TEST_F(PlanFile, LeavesTheOldFileWhenASaveFails) {
    Plan plan = newPlan("Good");
    must(savePlan(plan, path));
    const std::string before = contentsOf(path);
    plan.options.push_back(plan.options[0]);
    EXPECT_THAT(refusal(savePlan(plan, path)), HasSubstr("cannot be written"));
    EXPECT_EQ(contentsOf(path), before);
    EXPECT_THAT(refusal(savePlan(newPlan("Good"), scratch.path("no/such/folder.rackplan"))),
                HasSubstr("folder.rackplan: cannot be written"));
}

} // namespace
} // namespace rackwright::test
