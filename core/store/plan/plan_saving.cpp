#include "core/files/safe_write.h"
#include "core/plan/validity.h"
#include "core/store/plan/internal_file.h"
#include "core/store/plan/plan_file.h"
#include "core/store/plan/plan_format.h"
#include "core/store/plan/plan_writer.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace rackwright {
namespace {

/// The files that one save writes and removes. None is touched until all are ready.
class Saving {
public:
    explicit Saving(QString path) : path_(std::move(path)), internal_(internalFileOf(path_)) {
        if (!scratch_.isValid()) {
            throw sqlite::Failure{{scratch_.errorString().toStdString()}};
        }
    }

    void keepWhatIsThere() {
        if (const std::optional<QString> older = backupForOtherFormat(path_, planFormat())) {
            keepOtherFormat(*older);
        } else if (const QFileInfo old(path_); old.isFile() && old.size() > 0) {
            const QString backup = backupOf(path_);
            copies_.push_back({path_, backup, path_});
            keepInternalFileFor(backup);
        } else if (QFileInfo::exists(internal_)) {
            keepInternalFileFor(backupOf(path_));
        }
    }

    void add(const Plan& plan, const Progress& progress) {
        if (holdsInternalFigures(plan.costs)) {
            addInternalFile(internalPartOf(plan.costs), internal_);
        } else {
            outdated_.push_back(internal_);
        }
        const QString file = scratchFile();
        writePlanDatabase(plan, file, progress);
        copies_.push_back({file, path_});
    }

    Result<void> finish() const {
        // Backups are put in place before what they back up.
        return copyWholeFiles({copies_.rbegin(), copies_.rend()}).map([&] {
            for (const QString& path : outdated_) {
                QFile::remove(path);
            }
        });
    }

private:
    QString scratchFile() { return scratch_.filePath(QString::number(++scratchFiles_)); }

    void addInternalFile(const CostBasis& internal, const QString& path) {
        const QString file = scratchFile();
        writeInternalFile(internal, file);
        copies_.push_back({file, path, QFileInfo::exists(internal_) ? internal_ : path_});
    }

    void keepInternalFileFor(const QString& backup) {
        QString kept = internalFileOf(backup);
        if (!QFileInfo::exists(internal_)) {
            outdated_.push_back(kept);
            return;
        }
        // Figures that were never read are not in the plan, so the next save must not replace their only copy.
        if (!readInternalFile(internal_)) {
            kept = internal_ + ".unread";
            for (int copy = 2; QFileInfo::exists(kept); ++copy) {
                kept = internal_ + ".unread-" + QString::number(copy);
            }
        }
        copies_.push_back({internal_, kept, internal_});
    }

    /// The copy is a `.rackplan` too, so it may hold no costs either.
    void keepOtherFormat(const QString& backup) {
        const CostBasis internal = internalFiguresOfOldFile();
        if (!holdsInternalFigures(internal)) {
            copies_.push_back({path_, backup, path_});
            keepInternalFileFor(backup);
            return;
        }
        const QString file = scratchFile();
        if (const Result<void> copied = copyWholeFile(path_, file); !copied) {
            throw sqlite::Failure{copied.error()};
        }
        const sqlite::Database database(file, sqlite::Database::Access::Create);
        dropInternalFiguresOfFormat1(database);
        database.run("VACUUM");
        copies_.push_back({file, backup, path_});
        addInternalFile(internal, internalFileOf(backup));
        keepInternalFileFor(backupOf(path_));
    }

    /// A damaged file has none that can be told apart, and is kept as it is.
    CostBasis internalFiguresOfOldFile() const {
        try {
            return internalPartOfFormat1(path_);
        } catch (const sqlite::Failure&) {
            return {};
        }
    }

    QString path_;
    QString internal_;
    QTemporaryDir scratch_;
    int scratchFiles_ = 0;
    std::vector<FileCopy> copies_;
    QStringList outdated_;
};

Result<void> saveWith(const Plan& plan, const QString& path, const Progress& progress, bool backup) {
    const auto refusal = [&](const Error& cause) { return fail(cause.at("cannot be written").at(path.toStdString())); };
    if (const Result<void> valid = validate(plan); !valid) {
        return refusal(valid.error());
    }
    try {
        Saving saving(path);
        if (backup) {
            saving.keepWhatIsThere();
        }
        saving.add(plan, progress);
        return saving.finish();
    } catch (const sqlite::Failure& failure) {
        return refusal(failure.error);
    }
}

} // namespace

QString backupOf(const QString& path) {
    return path + ".bak";
}

Result<void> savePlan(const Plan& plan, const QString& path, const Progress& progress) {
    return saveWith(plan, path, progress, true);
}

Result<void> saveWorkingCopy(const Plan& plan, const QString& path) {
    return saveWith(plan, path, {}, false);
}

bool removePlanFile(const QString& path) {
    QFile::remove(internalFileOf(path));
    return QFile::remove(path);
}

} // namespace rackwright
