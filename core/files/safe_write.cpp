#include "core/files/safe_write.h"

#include "core/files/platform.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryDir>

#include <list>
#include <ranges>

namespace rackwright {
namespace {

Error cannotWrite(const QString& path, const QString& cause) {
    return Error{"cannot be written: " + cause.toStdString()}.at(QDir::toNativeSeparators(path).toStdString());
}

class StagedFile {
public:
    /// It gets the group and the permissions of `like`, or else keeps those of the file that it replaces.
    explicit StagedFile(const QString& path, const QString& like = {})
        : file_(path), sound_(file_.open(QIODevice::WriteOnly)) {
        if (const QString model = QFileInfo::exists(like) ? like : path; sound_ && QFileInfo::exists(model)) {
            copyGroup(model, file_.handle());
            file_.setPermissions(QFile::permissions(model));
        }
    }

    Result<void> fillFrom(const QString& source) {
        constexpr qint64 chunk = 1 << 20;
        QFile original(source);
        bool readable = original.open(QIODevice::ReadOnly);
        while (readable && !original.atEnd()) {
            const QByteArray part = original.read(chunk);
            readable = !part.isEmpty();
            append({part.constData(), static_cast<std::size_t>(part.size())});
        }
        return readable ? finish() : fail(cannotWrite(file_.fileName(), original.errorString()));
    }

    void append(std::string_view bytes) {
        const auto size = static_cast<qint64>(bytes.size());
        sound_ = sound_ && file_.write(bytes.data(), size) == size;
    }

    /// QSaveFile::commit overlooks a failure to flush or to sync, and would put a short file in a good one's place.
    Result<void> finish() {
        if (!sound_ || !file_.flush()) {
            return fail(cannotWrite(file_.fileName(), file_.errorString()));
        }
        if (isHeldOpen(file_.fileName())) {
            return fail(cannotWrite(file_.fileName(), "it is open in another program, such as Excel or a PDF viewer. "
                                                      "Close it there and try again, or choose another name"));
        }
        const std::error_code problem = syncToDisk(file_.handle());
        return problem ? fail(cannotWrite(file_.fileName(), QString::fromStdString(problem.message())))
                       : Result<void>();
    }

    Result<void> commit() {
        if (!file_.commit()) {
            return fail(cannotWrite(file_.fileName(), file_.errorString()));
        }
        syncFolder(QFileInfo(file_.fileName()).canonicalPath());
        return {};
    }

private:
    QSaveFile file_;
    bool sound_;
};

} // namespace

Result<void> writeWholeFile(const QString& path, std::string_view contents) {
    StagedFile file(path);
    file.append(contents);
    return file.finish().and_then([&] { return file.commit(); });
}

Result<void> writeWholeFiles(const std::vector<FileContents>& files) {
    std::list<StagedFile> staged;
    Result<void> done;
    for (const auto& [path, contents] : files) {
        staged.emplace_back(path).append(contents);
        done = done.and_then([&] { return staged.back().finish(); });
    }
    for (StagedFile& file : staged) {
        done = done.and_then([&] { return file.commit(); });
    }
    return done;
}

Result<void> copyWholeFiles(const std::vector<FileCopy>& copies) {
    std::list<StagedFile> staged;
    Result<void> done;
    for (const FileCopy& copy : copies) {
        done = done.and_then([&] { return staged.emplace_back(copy.path, copy.like).fillFrom(copy.source); });
    }
    for (StagedFile& file : staged | std::views::reverse) {
        done = done.and_then([&] { return file.commit(); });
    }
    return done;
}

Result<void> copyWholeFile(const QString& source, const QString& path) {
    return copyWholeFiles({{source, path}});
}

Result<void> replaceFile(const QString& path, const std::function<Result<void>(const QString&)>& write) {
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return fail(cannotWrite(path, folder.errorString()));
    }
    const QString scratchPath = folder.filePath("scratch");
    return write(scratchPath).map_error([&](const Error& error) { return error.at(path.toStdString()); }).and_then([&] {
        return copyWholeFile(scratchPath, path);
    });
}

} // namespace rackwright
