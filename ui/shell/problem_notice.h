#pragma once

#include "ui/shell/notice_bar.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

/// Says what was repaired or left out when a file was read, and when work in the background has failed.
class ProblemNotice : public NoticeBar {
    Q_OBJECT

public:
    explicit ProblemNotice(Workspace& workspace);

private:
    void showNotes(const QStringList& notes);
};

} // namespace rackwright
