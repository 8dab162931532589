#pragma once

#include "ui/shell/file_commands.h"
#include "ui/shell/notice_bar.h"

namespace rackwright {

/// Says when the open plan is read-only, or its file has changed or gone.
class FileNotice : public NoticeBar {
    Q_OBJECT

public:
    FileNotice(Workspace& workspace, FileCommands& files);

    /// "USER on MACHINE, since 9 March 2026, 14:05"
    static QString describe(const LockHolder& holder);

private:
    void refresh();
    void takeOver();

    Workspace& workspace_;
    FileCommands& files_;
};

} // namespace rackwright
