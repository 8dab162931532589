#pragma once

#include "core/store/plan/plan_lock.h"
#include "ui/workspace/workspace.h"

#include <QTimer>

namespace rackwright {

/// Holds the lock on the open plan's file, and watches what others do to that file.
class FileGuard : public QObject {
    Q_OBJECT

public:
    struct State {
        /// Whoever had the plan open first.
        std::optional<LockHolder> holder;
        bool writeProtected = false;
        /// When something else wrote the file, if that was after this window last read or wrote it.
        std::optional<QDateTime> changed;
        bool gone = false;

        bool readOnly() const { return holder || writeProtected; }
        bool operator==(const State&) const = default;
    };

    explicit FileGuard(Workspace& workspace);

    const State& state() const { return state_; }
    /// Without waiting for the next turn.
    const State& look();
    /// Whoever else has that file open, which may be another than the plan's own.
    std::optional<LockHolder> holderOf(const QString& path);
    bool isOwnFile(const QString& path) const;

    /// The file as it was just before it was read, so that a change during the reading is noticed.
    void setStamp(const std::optional<FileStamp>& stamp) { stamp_ = stamp; }
    void breakLock();

signals:
    void stateChanged();

private:
    void follow();

    Workspace& workspace_;
    QString path_;
    std::unique_ptr<PlanLock> lock_;
    std::optional<FileStamp> stamp_;
    State state_;
    /// A network drive sends no word of changes, so the file is looked at in turns.
    QTimer turn_;
};

} // namespace rackwright
