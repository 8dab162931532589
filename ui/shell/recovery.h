#pragma once

#include "ui/shell/file_commands.h"
#include "ui/shell/notice_bar.h"

#include <QLockFile>
#include <QTimer>

namespace rackwright {

/// Keeps a copy of unsaved work, and as a bar across the window offers any copy that an earlier run left behind.
/// The user's own file is never written, and a copy is never opened unasked.
class Recovery : public NoticeBar {
    Q_OBJECT

public:
    Recovery(Workspace& workspace, FileCommands& files);
    ~Recovery() override;

    static QString folder();
    /// Without waiting for the next turn. `kept` is called once the copy is on the disk.
    void keepCopy(const std::function<void()>& kept = {});

private:
    void dropCopy();
    void offerNewest();
    void restore();
    void discardOffered();

    Workspace& workspace_;
    FileCommands& files_;
    QString path_;
    /// Tells other windows that this copy is not abandoned.
    QLockFile lock_;
    bool failing_ = false;
    QTimer turn_;
    QString offered_;
    std::unique_ptr<QLockFile> offeredLock_;
    std::unique_ptr<BackgroundJob> writer_ = std::make_unique<BackgroundJob>();
};

} // namespace rackwright
