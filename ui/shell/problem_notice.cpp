#include "ui/shell/problem_notice.h"

namespace rackwright {

ProblemNotice::ProblemNotice(Workspace& workspace) {
    connect(&workspace, &Workspace::planReplaced, this, &QWidget::hide);
    connect(&workspace, &Workspace::noted, this, &ProblemNotice::showNotes);
    connect(&WorkerFailures::instance(), &WorkerFailures::failed, this,
            [this](const QString& message) { showNotes({message}); });
}

void ProblemNotice::showNotes(const QStringList& notes) {
    constexpr int atOnce = 3;
    const QStringList rest = notes.mid(atOnce);
    std::vector<Offer> offers;
    if (!rest.isEmpty()) {
        // Queued, since the next notes replace the button that asked for them.
        offers.push_back({tr("Show more (%1)").arg(rest.size()), [this, rest] {
                              QMetaObject::invokeMethod(this, [this, rest] { showNotes(rest); }, Qt::QueuedConnection);
                          }});
    }
    offers.push_back({tr("Dismiss"), [this] { hide(); }});
    say(notes.mid(0, atOnce).join('\n'), offers);
}

} // namespace rackwright
