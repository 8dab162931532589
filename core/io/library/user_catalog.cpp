#include "core/io/library/user_catalog.h"

#include "core/io/catalog/catalog_json.h"
#include "core/io/library/item_editing.h"
#include "core/io/plan/sqlite.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace rackwright {
namespace {

using sqlite::Database;

/// Whether the file has its tables yet. One of another program, or of a later release, is refused.
bool isSetUp(const Database& database) {
    const int application = database.run("PRAGMA application_id").toInt();
    if (application == 0 && database.run("SELECT count(*) FROM sqlite_master").toInt() == 0) {
        return false;
    }
    if (application != userCatalogApplicationId) {
        throw sqlite::Failure{{"this is not a Rackwright catalog"}};
    }
    if (const int format = database.run("PRAGMA user_version").toInt(); format != userCatalogFormat) {
        throw sqlite::Failure{{"the catalog is in format " + std::to_string(format) +
                               ", and this release reads format " + std::to_string(userCatalogFormat) +
                               "; update Rackwright"}};
    }
    return true;
}

Catalog read(const QString& path) {
    // Opened for writing, so that SQLite can roll back a change that a crash cut short.
    const Database database(path, QFileInfo(path).isWritable() ? Database::Access::Create : Database::Access::ReadOnly);
    Catalog catalog;
    if (isSetUp(database)) {
        for (sqlite::Rows row(database, "item"); row.next();) {
            addItems(catalog, row.accept("json", parseCatalog(row.text("json"))));
        }
    }
    return catalog;
}

void write(const QString& path, const Catalog& removed, const Catalog& stored) {
    const Database database(path, Database::Access::Create);
    database.run("BEGIN IMMEDIATE");
    if (!isSetUp(database)) {
        database.run(QString("PRAGMA application_id = %1").arg(userCatalogApplicationId));
        database.run(QString("PRAGMA user_version = %1").arg(userCatalogFormat));
        database.run("CREATE TABLE item (id TEXT PRIMARY KEY ON CONFLICT REPLACE, kind TEXT, name TEXT, json TEXT)");
    }
    database.run("CREATE TEMP TABLE removed (id TEXT)");
    sqlite::Inserter leaving(database, "removed");
    for (const ItemInfo* item : removed.list()) {
        leaving.add({QString::fromStdString(item->id)});
    }
    database.run("DELETE FROM item WHERE id IN (SELECT id FROM removed)");
    sqlite::Inserter items(database, "item");
    for (const ItemInfo* item : stored.list()) {
        items.add({QString::fromStdString(item->id), QString::fromStdString(std::string(keyOf(item->kind))),
                   QString::fromStdString(item->name()),
                   QString::fromStdString(catalogToJson(itemOf(stored, item->id)))});
    }
    database.run("COMMIT");
}

} // namespace

QString userCatalogPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rackwright/catalog.sqlite";
}

Result<Catalog> loadUserCatalog(const QString& path) {
    try {
        return QFileInfo::exists(path) ? read(path) : Catalog();
    } catch (const sqlite::Failure& failure) {
        return fail(failure.error.at("your catalog cannot be read").at(path.toStdString()));
    }
}

Result<void> changeUserCatalog(const Catalog& removed, const Catalog& stored, const QString& path) {
    try {
        QDir().mkpath(QFileInfo(path).path());
        write(path, removed, stored);
        return {};
    } catch (const sqlite::Failure& failure) {
        return fail(failure.error.at("your catalog cannot be written").at(path.toStdString()));
    }
}

Result<Catalog> loadLibrary() {
    return loadUserCatalog().map([](const Catalog& own) { return own.over(builtInCatalog()); });
}

} // namespace rackwright
