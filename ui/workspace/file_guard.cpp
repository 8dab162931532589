#include "ui/workspace/file_guard.h"

#include <QFileInfo>

namespace rackwright {

FileGuard::FileGuard(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::fileChanged, this, &FileGuard::follow);
    turn_.callOnTimeout(this, [this] { look(); });
    turn_.start(std::chrono::seconds(2));
}

void FileGuard::follow() {
    if (!isOwnFile(workspace_.path())) {
        lock_ = workspace_.path().isEmpty() ? nullptr : std::make_unique<PlanLock>(workspace_.path());
    }
    path_ = workspace_.path();
    stamp_ = stampOf(path_);
    look();
}

const FileGuard::State& FileGuard::look() {
    State found;
    if (lock_) {
        const QFileInfo file(path_);
        const std::optional<FileStamp> stamp = stampOf(path_);
        found = {.holder = lock_->acquire(),
                 .writeProtected = stamp && !(file.isWritable() && QFileInfo(file.path()).isWritable()),
                 .changed = stamp && stamp != stamp_ ? std::optional(stamp->modified) : std::nullopt,
                 .gone = !stamp};
    }
    if (found.gone || found.changed) {
        // The window now holds the only copy, so closing it must ask.
        workspace_.undoStack().resetClean();
    }
    if (found != state_) {
        state_ = found;
        emit stateChanged();
    }
    return state_;
}

std::optional<LockHolder> FileGuard::holderOf(const QString& path) {
    return isOwnFile(path) ? look().holder : PlanLock(path).acquire();
}

bool FileGuard::isOwnFile(const QString& path) const {
    const QFileInfo other(path);
    return lock_ && !path.isEmpty() &&
           (other.absoluteFilePath() == path_ || (other.exists() && other == QFileInfo(path_)));
}

void FileGuard::breakLock() {
    lock_->breakOpen();
    look();
}

} // namespace rackwright
