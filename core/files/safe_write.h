#pragma once

#include "core/base/result.h"

#include <QString>

#include <functional>
#include <string_view>
#include <vector>

// The one way to write a user's file: beside its target, then synced, then renamed over it. If anything fails, or the
// program is killed, the target is as it was. Errors name the file.
namespace rackwright {

Result<void> writeWholeFile(const QString& path, std::string_view contents);

struct FileContents {
    QString path;
    std::string contents;
};

/// Every file is on the disk in full before any replaces an old one.
Result<void> writeWholeFiles(const std::vector<FileContents>& files);

struct FileCopy {
    QString source;
    QString path;
    /// The file whose group and permissions the copy gets, so that a backup is as private as its original.
    QString like;
};

/// Every source is read, and every copy on the disk in full, before any replaces an old file. The first is
/// put in place last.
Result<void> copyWholeFiles(const std::vector<FileCopy>& copies);

Result<void> copyWholeFile(const QString& source, const QString& path);

/// For a library that must be given a path: has `write` fill a scratch file, and copies that to `path`.
Result<void> replaceFile(const QString& path, const std::function<Result<void>(const QString& scratchPath)>& write);

} // namespace rackwright
