#include "ui/workspace/worker_failures.h"

#include "core/files/logging.h"

namespace rackwright {

WorkerFailures& WorkerFailures::instance() {
    static WorkerFailures failures;
    return failures;
}

bool WorkerFailures::guard(const std::function<void()>& work) {
    QString cause = tr("an unknown fault");
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        cause = tr("there is not enough memory");
    } catch (const std::exception& problem) {
        cause = problem.what();
    } catch (...) {
        logWarning("A worker threw something that is no exception");
    }
    logWarning("Work failed: " + cause.toStdString());
    emit instance().failed(tr("Rackwright could not finish a calculation (%1), so some figures may be out of date. "
                              "Your plan is intact. Save it, undo your last change, and try again.")
                               .arg(cause));
    return false;
}

} // namespace rackwright
