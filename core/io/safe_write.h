#pragma once

#include "core/model/base/result.h"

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

Result<void> copyWholeFile(const QString& source, const QString& path);

/// For a library that must be given a path: has `write` fill a scratch file, and copies that to `path`.
Result<void> replaceFile(const QString& path, const std::function<Result<void>(const QString& scratchPath)>& write);

} // namespace rackwright
