#pragma once

#include "ui/workspace/file_guard.h"

#include <QCoreApplication>

class QWidget;

namespace rackwright {

/// New, open and save, with the questions and the messages that go with them.
class FileCommands {
    Q_DECLARE_TR_FUNCTIONS(FileCommands)

public:
    FileCommands(Workspace& workspace, QWidget* window) : workspace_(workspace), window_(window) {}

    /// Goes to the first step of its job.
    void startNew(const Plan& plan);
    void open(const QString& path);
    /// Reads the plan's file again, and stays on the page.
    void reload();
    /// Each says whether the plan was saved. A read-only one is saved under another name.
    bool save();
    bool saveAs();

    /// Offers to save a changed plan, and says whether it may now be closed.
    bool mayDiscard();

    /// Each is empty if the user cancels.
    QString askWhatToOpen();
    QString askWhereToSave(const QString& title, const QString& filter, const QString& suffix,
                           const QString& nameEnding);
    void showProblem(const QString& title, const Error& error);

    FileGuard& guard() { return guard_; }

private:
    bool read(const QString& path);
    bool saveOverChanges();
    bool saveTo(const QString& path);

    Workspace& workspace_;
    QWidget* window_;
    FileGuard guard_{workspace_};
};

} // namespace rackwright
