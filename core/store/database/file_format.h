#pragma once

#include "core/store/database/sqlite.h"

#include <functional>
#include <vector>

// How a kind of database is recognised, and brought from any released format to the newest.
namespace rackwright::sqlite {

/// One format after the first.
struct Upgrade {
    /// The first release that reads it.
    std::string_view release;
    /// Turns the format before into this one. It never changes once it is released.
    std::function<void(const Database&)> apply;
};

struct FileFormat {
    /// What users call such a file: "plan".
    std::string_view noun;
    /// SQLite's `application_id`.
    int applicationId = 0;

    /// The first makes format 2 from format 1.
    std::vector<Upgrade> upgrades;
    /// The release that brought format 1.
    std::string_view firstRelease = "1.0.0";

    /// The format that is written. It is SQLite's `user_version`.
    int newest() const { return 1 + static_cast<int>(upgrades.size()); }
};

/// Records in a database that it is of the newest format, and which release that needs.
void stamp(const Database& database, const FileFormat& format);

/// A first change that was cut short leaves such a database.
bool isBlank(const Database& database);

/// The same for a file that is changed in place. It lets SQLite roll back a change that a crash cut short.
bool isBlankFile(const QString& path);

/// Throws Unsupported for a file that this release cannot read, and Failure for a damaged one.
int checkedFormat(const Database& database, const FileFormat& format);

/// Brings a database to the newest format. The caller holds the transaction.
void upgrade(const Database& database, const FileFormat& format);

/// Gives `read` the file in the newest format. An older one is upgraded in a scratch copy, and is itself left alone.
void readUpgraded(const QString& path, const FileFormat& format, const std::function<void(const Database&)>& read);

/// None for a file that is not of this kind.
std::optional<int> formatOfFile(const QString& path, const FileFormat& format);

/// Where a file of another format is kept before it is overwritten: beside it, as NAME.format-N.SUFFIX, and never over
/// an earlier copy. None for any other file.
std::optional<QString> backupForOtherFormat(const QString& path, const FileFormat& format);
/// Makes that copy, if one is due.
Result<void> backUpOtherFormat(const QString& path, const FileFormat& format);

} // namespace rackwright::sqlite
