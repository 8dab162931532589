#include "ui/shell/recovery.h"

#include "core/files/logging.h"
#include "core/files/user_folder.h"
#include "core/store/plan/plan_file.h"
#include "ui/render/qt_text.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QUuid>

namespace rackwright {
namespace {

constexpr std::chrono::seconds betweenCopies{30};

QString lockOf(const QString& copy) {
    return copy + ".lock";
}

} // namespace

Recovery::Recovery(Workspace& workspace, FileCommands& files)
    : workspace_(workspace), files_(files),
      path_(folder() + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".rackplan"), lock_(lockOf(path_)) {
    turn_.setSingleShot(true);
    turn_.callOnTimeout(this, [this] { workspace_.modified() ? keepCopy() : dropCopy(); });
    connect(&workspace, &Workspace::planChanged, this, [this] {
        if (!turn_.isActive()) {
            turn_.start(betweenCopies);
        }
    });
    connect(&workspace, &Workspace::fileChanged, this, &Recovery::dropCopy);
    offerNewest();
}

Recovery::~Recovery() {
    writer_.reset();
    removePlanFile(path_);
}

QString Recovery::folder() {
    return userFile("recovery");
}

void Recovery::keepCopy(const std::function<void()>& kept) {
    if (!lock_.isLocked() && QDir().mkpath(folder())) {
        lock_.tryLock();
    }
    writer_->start([plan = workspace_.plan(), path = path_] { return saveWorkingCopy(plan, path); },
                   [this, kept](const Result<void>& saved) {
                       if (saved && kept) {
                           kept();
                       }
                       if (!std::exchange(failing_, !saved) && !saved) {
                           logWarning(saved.error().message);
                           workspace_.complain(tr("No recovery copy of your changes can be kept, so save often. %1")
                                                   .arg(qs(saved.error().message)));
                       }
                   });
}

void Recovery::dropCopy() {
    // On the writer, so that it follows any copy that is being written.
    writer_->start([path = path_] { return removePlanFile(path); }, [](bool) {});
}

void Recovery::offerNewest() {
    offeredLock_.reset();
    for (const QFileInfo& copy : QDir(folder()).entryInfoList({"*.rackplan"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockOf(copy.filePath()));
        // However old it is, a lock holds for as long as its process lives.
        lock->setStaleLockTime(0);
        if (copy.filePath() != path_ && lock->tryLock()) {
            offered_ = copy.filePath();
            offeredLock_ = std::move(lock);
            say(tr("Rackwright closed with unsaved changes to “%1”. A copy of them was kept on %2.")
                    .arg(qs(nameOfPlanFile(offered_).value_or(tr("a plan").toStdString())),
                         momentText(copy.lastModified())),
                {{tr("Open the copy"), [this] { restore(); }},
                 {tr("Delete the copy"), [this] { discardOffered(); }},
                 {tr("Not now"), [this] { hide(); }}});
            return;
        }
    }
    hide();
}

void Recovery::restore() {
    Result<Plan> plan;
    if (!files_.mayDiscard() || !workspace_.waitFor(tr("Open the copy"), [&](const Progress& progress) {
            plan = loadPlan(offered_, progress);
        })) {
        return;
    }
    if (!plan) {
        workspace_.complain(qs(plan.error().message));
        return;
    }
    workspace_.reset(std::move(*plan));
    workspace_.undoStack().resetClean();
    workspace_.showPage(PageId::Racks);
    hide();
    keepCopy([this] { discardOffered(); });
}

void Recovery::discardOffered() {
    removePlanFile(offered_);
    offerNewest();
}

} // namespace rackwright
