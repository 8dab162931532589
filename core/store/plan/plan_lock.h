#pragma once

#include <QDateTime>
#include <QLockFile>

#include <optional>

// What tells a window that someone else has, or has changed, its plan's file.
namespace rackwright {

/// The user and the machine are empty where they cannot be told.
struct LockHolder {
    QString user;
    QString machine;
    QDateTime since;

    bool operator==(const LockHolder&) const = default;
};

/// A hidden file beside a plan, for as long as someone has it open. One left by a crash on this machine is ignored.
class PlanLock {
public:
    explicit PlanLock(const QString& planPath);

    /// Takes the lock, or says who has it. Where no lock can be written, as in a read-only folder, nobody has it.
    std::optional<LockHolder> acquire();
    /// Removes a lock that another machine left behind. One whose program is known to be running stays.
    void breakOpen() { file_.removeStaleLockFile(); }

private:
    QLockFile file_;
};

/// It differs once a file has been written.
struct FileStamp {
    qint64 size = 0;
    QDateTime modified;

    bool operator==(const FileStamp&) const = default;
};

/// None if there is no such file.
std::optional<FileStamp> stampOf(const QString& path);

} // namespace rackwright
