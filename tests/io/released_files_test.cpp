#include "core/assess/evaluation.h"
#include "core/cost/terms.h"
#include "core/plan/edits/phase_edits.h"
#include "core/plan/fields/cluster_fields.h"
#include "core/plan/fields/site_fields.h"
#include "core/store/catalog/catalog_fields.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/catalog/user_catalog.h"
#include "core/store/plan/frozen_plan.h"
#include "core/store/plan/internal_file.h"
#include "core/store/plan/plan_file.h"
#include "core/store/plan/plan_format.h"
#include "core/store/prices/book_file.h"
#include "core/workload/workload_inputs.h"
#include "tests/support/inventories.h"

#include <QCryptographicHash>
#include <QSqlRecord>

// The files in tests/formats were written by released versions, and are never changed.
namespace rackwright::test {
namespace {

using sqlite::Database;
using testing::Contains;
using testing::IsEmpty;
using testing::IsSupersetOf;

QString releasedPlan(int format) {
    return sourcePath(QString("tests/formats/plan-%1.rackplan").arg(format));
}

/// Each row as one line of text.
std::vector<std::string> rowsOf(const Database& database, const QString& sql) {
    std::vector<std::string> rows;
    for (QSqlQuery query(sql, database.connection()); query.next();) {
        QStringList cells;
        for (int column = 0; column < query.record().count(); ++column) {
            const QVariant cell = query.value(column);
            const bool blob = cell.typeId() == QMetaType::QByteArray;
            cells.append(cell.isNull() ? "null" : blob ? QString(cell.toByteArray().toHex()) : cell.toString());
        }
        rows.push_back(cells.join('|').toStdString());
    }
    return rows;
}

template <class Owner>
void addKeys(std::vector<std::string>& keys, const FieldsOf<Owner>& fields) {
    for (const FieldOf<Owner>& field : fields) {
        keys.emplace_back(field.key);
    }
}

TEST(ReleasedPlans, EachOpensAndIsSavedAgainWithEveryRow) {
    for (int format = 1; format <= planFormat().newest(); ++format) {
        const Scratch scratch;
        const Plan plan = must(loadPlan(releasedPlan(format)));
        must(savePlan(plan, scratch.path("again")));
        EXPECT_TRUE(holdsInternalFigures(plan.costs));
        for (const Revision& revision : plan.revisions) {
            EXPECT_EQ(must(planOf(revision)).project.revision, revision.name);
        }
        EXPECT_TRUE(must(loadPlan(scratch.path("again"))) == plan);
        const Database again(scratch.path("again"), Database::Access::ReadOnly);
        readUpgraded(releasedPlan(format), planFormat(), [&](const Database& released) {
            QStringList tables = again.connection().tables();
            EXPECT_THAT(released.connection().tables(), testing::UnorderedElementsAreArray(tables));
            tables.removeOne("format");
            for (const QString& table : tables) {
                EXPECT_TRUE(again.connection().record(table) == released.connection().record(table));
                // These two are rewritten in the newest format's own terms.
                if (format == planFormat().newest() || (table != "plan" && table != "cost_term")) {
                    EXPECT_EQ(rowsOf(again, "SELECT * FROM " + table), rowsOf(released, "SELECT * FROM " + table))
                        << table.toStdString();
                }
            }
        });
    }
}

TEST(ReleasedPlans, FormatOneMeansWhatItMeant) {
    const Plan plan = must(loadPlan(releasedPlan(1)));
    EXPECT_EQ(plan.project.name, "Every feature, 机房 <1>");
    EXPECT_EQ(plan.baseline.standards.code, ElectricalCode::Nec);
    EXPECT_EQ(plan.baseline.standards.rack.feeds->circuit.rating, amperes(63));
    EXPECT_EQ(plan.baseline.rooms.at(0).limits.itPower, kilowatts(300));
    EXPECT_EQ(plan.baseline.rooms.at(0).floor.ceiling, millimetres(3200));
    EXPECT_EQ(plan.costs.book.at("dgx-h100").price, money(310'000));
    EXPECT_EQ(plan.workloads.size(), 8);
    EXPECT_EQ(std::ssize(plan.costs.terms), std::ranges::count_if(cost::costFields(), [](const cost::CostField& field) {
                  using enum cost::Term;
                  return field.group < cost::TermGroup::Limits &&
                         !isOneOf(field.term, {ApiInput, ApiOutput, DaysInUse});
              }));
    EXPECT_THAT(layoutOf(plan), IsSupersetOf({"A01 U3–4 db-1 610W", "A02 U20 web-1 420W"}));
    const Device database = deviceCalled(plan, "db-1");
    EXPECT_EQ((*database.record)->serial, "007");
    EXPECT_EQ(database.mass(), kilograms(28));
    EXPECT_EQ(deviceCalled(plan, "capped").cap->limit, watts(500));
    EXPECT_EQ(evaluate(plan).load.accelerators, 16);
    EXPECT_EQ(limitsOf(*findRack(siteOf(plan), {3}), plan.baseline.standards).feeds->circuit.rating, amperes(125));
    EXPECT_EQ(findPlant(siteOf(plan), PlantId{14})->addedModules, 1);
}

/// It fails when something new can be stored, which calls for a new format and a file of it.
TEST(ReleasedPlans, TheNewestUsesEveryColumnAndKey) {
    const Database database(releasedPlan(planFormat().newest()), Database::Access::ReadOnly);
    std::vector<std::string> unused;
    for (const QString& table : database.connection().tables()) {
        const QSqlRecord columns = database.connection().record(table);
        for (int index = 0; index < columns.count(); ++index) {
            if (!database.run("SELECT 1 FROM " + table + " WHERE length(" + columns.fieldName(index) + ") > 0")
                     .isValid()) {
                unused.push_back((table + "." + columns.fieldName(index)).toStdString());
            }
        }
    }
    std::vector<std::string> keys;
    addKeys(keys, siteFields());
    addKeys(keys, roomFields());
    addKeys(keys, rackFields());
    addKeys(keys, tenancyFields());
    addKeys(keys, plantRecordFields());
    addKeys(keys, clusterFields());
    for (const Named<PlantKind>& kind : namesOf<PlantKind>) {
        addKeys(keys, plantFields(kind.value));
    }
    for (const Named<WorkloadKind>& kind : namesOf<WorkloadKind>) {
        for (const WorkloadField& field : inputsOf(kind.value)) {
            keys.emplace_back(field.key);
        }
    }
    std::ranges::transform(cost::costFields(), std::back_inserter(keys), &cost::CostField::key);
    std::vector<std::string> stored = rowsOf(
        database, "SELECT key FROM setting UNION SELECT key FROM workload_input UNION SELECT key FROM cost_term");
    const Database internal(internalFileOf(releasedPlan(planFormat().newest())), Database::Access::ReadOnly);
    std::ranges::copy(rowsOf(internal, "SELECT key FROM cost_term"), std::back_inserter(stored));
    std::ranges::copy_if(keys, std::back_inserter(unused),
                         [&](const std::string& key) { return std::ranges::count(stored, key) == 0; });
    EXPECT_THAT(unused, IsEmpty());
}

class ReleasedCatalog : public testing::TestWithParam<int> {
protected:
    Scratch scratch;
    QString path = scratch.write("catalog.sqlite",
                                 contentsOf(sourcePath(QString("tests/formats/catalog-%1.sqlite").arg(GetParam()))));
};

INSTANTIATE_TEST_SUITE_P(Formats, ReleasedCatalog, testing::Values(1, 2));

TEST_P(ReleasedCatalog, OpensWithEveryItemAsItWasStored) {
    const Catalog catalog = must(loadUserCatalog(path));
    std::vector<std::string> items;
    for (const ItemInfo* item : catalog.list()) {
        items.push_back(catalogToJson(itemOf(catalog, item->id)));
    }
    EXPECT_THAT(items, testing::UnorderedElementsAreArray(
                           rowsOf(Database(path, Database::Access::ReadOnly), "SELECT json FROM item")));
    EXPECT_EQ(catalog.equipment.at("own-appliance")->draw.sustained, kilowatts(23));
    must(changeUserCatalog({}, itemOf(builtInCatalog(), "r760"), path));
    EXPECT_EQ(must(loadUserCatalog(path)), itemOf(builtInCatalog(), "r760").over(catalog));
}

TEST(ReleasedCatalogs, TheNewestUsesEveryKindAndKey) {
    const Database database(sourcePath("tests/formats/catalog-2.sqlite"), Database::Access::ReadOnly);
    const std::vector<std::string> stored = rowsOf(
        database, "SELECT DISTINCT key FROM item, json_each(item.json, '$.items[0]') UNION SELECT kind FROM item");
    auto expectStored = [&](const char* key, const auto&... /*member*/) { EXPECT_THAT(stored, Contains(key)); };
    const Accelerator accelerator;
    const Equipment equipment;
    fields::visitAccelerator(accelerator, expectStored);
    fields::visitEquipment(equipment, expectStored);
    for (const Named<ItemKind>& kind : namesOf<ItemKind>) {
        EXPECT_THAT(stored, Contains(kind.key));
    }
}

TEST(ReleasedFiles, NoneHasChanged) {
    std::string sums;
    for (const QFileInfo& file :
         QDir(sourcePath("tests/formats")).entryInfoList({"*-[0-9]*"}, QDir::Files, QDir::Name)) {
        const QByteArray sum = QCryptographicHash::hash(QByteArray::fromStdString(contentsOf(file.filePath())),
                                                        QCryptographicHash::Sha256);
        sums += sum.toHex().toStdString() + "  " + file.fileName().toStdString() + "\n";
    }
    EXPECT_EQ(sums, contentsOf(sourcePath("tests/formats/SHA256SUMS")));
}

TEST(ReleasedPriceBook, MeansWhatItMeantAndIsSharedWithEveryRow) {
    const QString released = sourcePath("tests/formats/prices-1.rackprices");
    const cost::CompanyBook book = must(loadCompanyBook(BookPart::Whole, released));
    EXPECT_EQ(book.currency, "EUR");
    const BookEntry& server = book.products.at("item:dgx-h100").entry;
    EXPECT_EQ(server.price, money(310'000.50));
    EXPECT_EQ(server.cost, money(240'000));
    EXPECT_EQ(server.tiers.at(10), money(295'000));
    const Scratch scratch;
    must(shareCompanyBook(book, scratch.path("again")));
    const Database before(released, Database::Access::ReadOnly);
    const Database again(scratch.path("again"), Database::Access::ReadOnly);
    for (const QString& table : again.connection().tables()) {
        const QString query = (table == "format" ? "SELECT needs_release FROM " : "SELECT * FROM ") + table;
        EXPECT_EQ(rowsOf(again, query), rowsOf(before, query)) << table.toStdString();
    }
}

TEST(ReleasedPlans, FormatOneKeepsItsPhases) {
    const Scratch scratch;
    const QString path = scratch.write("phased.rackplan", contentsOf(releasedPlan(1)));
    Database(path, Database::Access::Create).run("UPDATE device SET phase = 2 WHERE name = 'gpu-02'");
    const Plan plan = must(loadPlan(path));
    EXPECT_THAT(phasesOf(plan), IsSupersetOf({1, 2}));
    EXPECT_EQ(evaluatePhase(plan, 1).load.accelerators, 8);
}

} // namespace
} // namespace rackwright::test
