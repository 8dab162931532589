#include "core/io/safe_write.h"

#include "core/io/platform.h"

#include <QSaveFile>
#include <QTemporaryDir>

#include <list>

namespace rackwright {
namespace {

Error cannotWrite(const QString& path, const QString& cause) {
    return Error{"cannot be written: " + cause.toStdString()}.at(path.toStdString());
}

class StagedFile {
public:
    explicit StagedFile(const QString& path) : file_(path), sound_(file_.open(QIODevice::WriteOnly)) {}

    void append(std::string_view bytes) {
        const auto size = static_cast<qint64>(bytes.size());
        sound_ = sound_ && file_.write(bytes.data(), size) == size;
    }

    /// QSaveFile::commit overlooks a failure to flush or to sync, and would put a short file in a good one's place.
    Result<void> finish() {
        if (!sound_ || !file_.flush()) {
            return fail(cannotWrite(file_.fileName(), file_.errorString()));
        }
        const std::error_code problem = syncToDisk(file_.handle());
        return problem ? fail(cannotWrite(file_.fileName(), QString::fromStdString(problem.message())))
                       : Result<void>();
    }

    Result<void> commit() {
        return file_.commit() ? Result<void>() : fail(cannotWrite(file_.fileName(), file_.errorString()));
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

Result<void> copyWholeFile(const QString& source, const QString& path) {
    constexpr qint64 chunk = 1 << 20;
    QFile original(source);
    StagedFile copy(path);
    bool readable = original.open(QIODevice::ReadOnly);
    while (readable && !original.atEnd()) {
        const QByteArray part = original.read(chunk);
        readable = !part.isEmpty();
        copy.append({part.constData(), static_cast<std::size_t>(part.size())});
    }
    return readable ? copy.finish().and_then([&] { return copy.commit(); })
                    : fail(cannotWrite(path, original.errorString()));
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
