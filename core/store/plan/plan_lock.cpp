#include "core/store/plan/plan_lock.h"

#include <QDir>
#include <QFileInfo>

namespace rackwright {
namespace {

/// A plan that is opened through a link has the same lock.
QString lockPathOf(const QString& planPath) {
    const QFileInfo named(planPath);
    const QFileInfo plan(named.exists() ? named.canonicalFilePath() : named.absoluteFilePath());
    return plan.dir().filePath("." + plan.fileName() + ".lock");
}

} // namespace

PlanLock::PlanLock(const QString& planPath) : file_(lockPathOf(planPath)) {
    // However old it is, a lock holds for as long as its process lives.
    file_.setStaleLockTime(0);
}

std::optional<LockHolder> PlanLock::acquire() {
    if (file_.isLocked() || file_.tryLock() || file_.error() != QLockFile::LockFailedError) {
        return std::nullopt;
    }
    const QFileInfo lock(file_.fileName());
    LockHolder holder{lock.owner(), {}, lock.lastModified()};
    file_.getLockInfo(nullptr, &holder.machine, nullptr);
    return holder;
}

std::optional<FileStamp> stampOf(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? std::optional(FileStamp{file.size(), file.lastModified()}) : std::nullopt;
}

} // namespace rackwright
