#include "ui/shell/file_notice.h"

#include <QFileInfo>

namespace rackwright {

FileNotice::FileNotice(Workspace& workspace, FileCommands& files) : workspace_(workspace), files_(files) {
    connect(&files.guard(), &FileGuard::stateChanged, this, &FileNotice::refresh);
}

QString FileNotice::describe(const LockHolder& holder) {
    return tr("%1 on %2, since %3")
        .arg(holder.user.isEmpty() ? tr("someone") : holder.user,
             holder.machine.isEmpty() ? tr("another machine") : holder.machine, momentText(holder.since));
}

void FileNotice::refresh() {
    const FileGuard::State& state = files_.guard().state();
    const QString name = QFileInfo(workspace_.path()).fileName();
    const Offer copy{tr("Save as…"), [this] { files_.saveAs(); }};
    const Offer reload{tr("Reload"), [this] { files_.reload(); }};
    if (state.gone) {
        say(tr("“%1” has been moved or deleted. This window still holds the plan.").arg(name),
            {{tr("Save it again"), [this] { files_.save(); }}, copy});
    } else if (state.changed) {
        say(tr("“%1” was changed outside this window on %2.").arg(name, momentText(*state.changed)), {reload, copy});
    } else if (state.holder) {
        say(tr("Read-only: “%1” is open elsewhere (%2). Changes can be saved under another name.")
                .arg(name, describe(*state.holder)),
            {copy, {tr("Take it over"), [this] { takeOver(); }}});
    } else if (state.writeProtected) {
        say(tr("Read-only: you may not write “%1” or its folder. Changes can be saved under another name.").arg(name),
            {copy});
    } else {
        hide();
    }
}

void FileNotice::takeOver() {
    files_.guard().breakLock();
    if (files_.guard().state().holder) {
        workspace_.complain(tr("The other window is still running. Close the plan there first."));
    }
}

} // namespace rackwright
