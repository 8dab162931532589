#include "core/store/catalog/user_catalog.h"

#include "core/files/user_folder.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/database/cells.h"
#include "core/store/database/file_format.h"

#include <QDir>
#include <QFileInfo>

namespace rackwright {
namespace {

using sqlite::Database;

/// Its items may have more keys, which format 1 would refuse. Nothing stored changes.
void toCatalogFormat2(const Database& /*database*/) {}

/// docs/file-formats.md describes it, and how to change it.
const sqlite::FileFormat& catalogFormat() {
    // The id spells "RKCT".
    static const sqlite::FileFormat format{
        .noun = "catalog", .applicationId = 0x524B4354, .upgrades = {{"1.1.0", toCatalogFormat2}}};
    return format;
}

Catalog read(const QString& path) {
    Catalog catalog;
    if (!sqlite::isBlankFile(path)) {
        readUpgraded(path, catalogFormat(), [&](const Database& database) {
            for (sqlite::Rows row(database, "item"); row.next();) {
                addItems(catalog, row.accept("json", parseCatalog(row.text("json"))));
            }
        });
    }
    return catalog;
}

void write(const QString& path, const Catalog& removed, const Catalog& stored) {
    const Database database(path, Database::Access::Create);
    const auto outdated = [&] {
        return !isBlank(database) && checkedFormat(database, catalogFormat()) < catalogFormat().newest();
    };
    // Copying the file would drop a transaction's locks on it, so this comes first.
    if (const Result<void> kept = outdated() ? backUpOtherFormat(path, catalogFormat()) : Result<void>(); !kept) {
        throw sqlite::Failure{kept.error()};
    }
    database.run("BEGIN IMMEDIATE");
    if (isBlank(database)) {
        stamp(database, catalogFormat());
        database.run("CREATE TABLE item (id TEXT PRIMARY KEY ON CONFLICT REPLACE, kind TEXT, name TEXT, json TEXT)");
    } else if (outdated()) {
        upgrade(database, catalogFormat());
    }
    database.run("CREATE TEMP TABLE removed (id TEXT)");
    sqlite::Inserter leaving(database, "removed");
    for (const ItemInfo* item : removed.list()) {
        leaving.add(sqlite::cells(item->id));
    }
    database.run("DELETE FROM item WHERE id IN (SELECT id FROM removed)");
    sqlite::Inserter items(database, "item");
    for (const ItemInfo* item : stored.list()) {
        items.add(sqlite::cells(item->id, item->kind, item->name(), catalogToJson(itemOf(stored, item->id))));
    }
    database.run("COMMIT");
}

} // namespace

QString userCatalogPath() {
    return userFile("catalog.sqlite");
}

Result<Catalog> loadUserCatalog(const QString& path) {
    try {
        return QFileInfo::exists(path) ? read(path) : Catalog();
    } catch (const sqlite::Unsupported& refusal) {
        return fail(refusal.error.at("your catalog cannot be read").at(path.toStdString()));
    } catch (const sqlite::Failure& failure) {
        const Error problem{failure.error.message +
                            ". It has been left as it is. Put a backup in its place, or rename it to start an empty "
                            "catalog; your plans hold their own copies of the items that they use"};
        return fail(problem.at("your catalog cannot be read").at(path.toStdString()));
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
