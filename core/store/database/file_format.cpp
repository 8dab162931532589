#include "core/store/database/file_format.h"

#include "core/files/logging.h"
#include "core/files/safe_write.h"
#include "core/files/version.h"
#include "core/store/database/cells.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>

namespace rackwright::sqlite {
namespace {

/// A view, a virtual table or a generated column in a table's place could compute for ever.
void checkOnlyPlainTables(const Database& database) {
    const auto any = [&](const char* rows) { return database.run(QString("SELECT 1 FROM ") + rows).isValid(); };
    if (any("sqlite_master WHERE type NOT IN ('table', 'index') OR ifnull(rootpage, 0) = 0") ||
        any("sqlite_master AS entry, pragma_table_xinfo(entry.name) WHERE entry.type = 'table' AND hidden != 0")) {
        throw Failure{{"its database holds more than plain tables"}};
    }
}

std::string releaseNeeded(const Database& database) {
    try {
        checkOnlyPlainTables(database);
        const QString release = database.run("SELECT substr(needs_release, 1, 20) FROM format").toString().simplified();
        if (!release.isEmpty()) {
            return "Rackwright " + release.toStdString() + " or later";
        }
    } catch (const Failure& failure) {
        logInfo("The release that the file needs is not known: " + failure.error.message);
    }
    return "a later release of Rackwright";
}

} // namespace

void stamp(const Database& database, const FileFormat& format) {
    database.run(QString("PRAGMA application_id = %1").arg(format.applicationId));
    database.run(QString("PRAGMA user_version = %1").arg(format.newest()));
    // Every format keeps this table as it is, so that any release can say which later one a file needs.
    database.run("DROP TABLE IF EXISTS format");
    database.run("CREATE TABLE format (needs_release TEXT, written_by TEXT)");
    Inserter(database, "format")
        .add(cells(format.upgrades.empty() ? format.firstRelease : format.upgrades.back().release, productVersion()));
}

bool isBlank(const Database& database) {
    return database.run("PRAGMA application_id").toInt() == 0 &&
           database.run("SELECT count(*) FROM sqlite_master").toInt() == 0;
}

bool isBlankFile(const QString& path) {
    return isBlank(
        Database(path, QFileInfo(path).isWritable() ? Database::Access::Create : Database::Access::ReadOnly));
}

int checkedFormat(const Database& database, const FileFormat& format) {
    const std::string noun(format.noun);
    if (database.run("PRAGMA application_id").toInt() != format.applicationId) {
        throw Unsupported{{{"this is not a Rackwright " + noun + ": it is a database of another kind"}}};
    }
    const int number = database.run("PRAGMA user_version").toInt();
    if (number > format.newest()) {
        throw Unsupported{{{"the " + noun + " is in format " + std::to_string(number) + ", which needs " +
                            releaseNeeded(database) + "; this is Rackwright " + std::string(productVersion()) +
                            ", which reads up to format " + std::to_string(format.newest())}}};
    }
    if (number < 1) {
        throw Failure{{"it does not say which format it is in"}};
    }
    checkOnlyPlainTables(database);
    if (database.run("PRAGMA quick_check(1)").toString() != "ok") {
        throw Failure{{"its database fails the integrity check"}};
    }
    return number;
}

void upgrade(const Database& database, const FileFormat& format) {
    for (int from = checkedFormat(database, format); from < format.newest(); ++from) {
        logInfo("Upgrading a " + std::string(format.noun) + " from format " + std::to_string(from));
        format.upgrades[static_cast<std::size_t>(from) - 1].apply(database);
    }
    stamp(database, format);
}

void readUpgraded(const QString& path, const FileFormat& format, const std::function<void(const Database&)>& read) {
    if (const Database database(path, Database::Access::ReadOnly); checkedFormat(database, format) == format.newest()) {
        read(database);
        return;
    }
    const QTemporaryDir folder;
    const QString copy = folder.filePath("upgraded");
    if (const Result<void> copied = copyWholeFile(path, copy); !copied) {
        throw Unsupported{{copied.error().at("it must be upgraded in a scratch copy")}};
    }
    const Database database(copy, Database::Access::Create);
    database.run("BEGIN");
    upgrade(database, format);
    database.run("COMMIT");
    read(database);
}

std::optional<int> formatOfFile(const QString& path, const FileFormat& format) {
    try {
        const Database database(path, Database::Access::ReadOnly);
        const bool ours = database.run("PRAGMA application_id").toInt() == format.applicationId;
        return ours ? std::optional(database.run("PRAGMA user_version").toInt()) : std::nullopt;
    } catch (const Failure&) {
        return std::nullopt;
    }
}

std::optional<QString> backupForOtherFormat(const QString& path, const FileFormat& format) {
    const QFileInfo file(path);
    const std::optional<int> number = file.isFile() ? formatOfFile(path, format) : std::nullopt;
    if (!number || number == format.newest()) {
        return std::nullopt;
    }
    const QString stem = file.dir().filePath(file.completeBaseName() + ".format-" + QString::number(*number));
    QString backup = stem + "." + file.suffix();
    for (int copy = 2; QFileInfo::exists(backup); ++copy) {
        backup = stem + "-" + QString::number(copy) + "." + file.suffix();
    }
    logInfo("Keeping " + path.toStdString() + " as " + backup.toStdString());
    return backup;
}

Result<void> backUpOtherFormat(const QString& path, const FileFormat& format) {
    if (const std::optional<QString> backup = backupForOtherFormat(path, format)) {
        return copyWholeFiles({{path, *backup, path}});
    }
    return {};
}

} // namespace rackwright::sqlite
