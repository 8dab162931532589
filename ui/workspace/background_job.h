#pragma once

#include "core/base/progress.h"
#include "ui/workspace/worker_failures.h"

#include <QObject>
#include <QThreadPool>

#include <memory>

namespace rackwright {

/// Runs work off the window's thread, one piece at a time. Starting new work drops the result of any older.
class BackgroundJob : public QObject {
public:
    BackgroundJob() { pool_.setMaxThreadCount(1); }
    ~BackgroundJob() override {
        cancel();
        pool_.waitForDone();
    }
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;

    /// `work` must own what it reads, and may take a Progress. `done` gets its result on this object's thread.
    template <class Work, class Done>
    void start(const Work& work, const Done& done) {
        cancel();
        stop_ = {};
        busy_ = true;
        pool_.start([=, this, progress = Progress{stop_.get_token()}] {
            std::shared_ptr<decltype(run(work, progress))> result;
            const auto attempt = [&] { result = std::make_shared<decltype(run(work, progress))>(run(work, progress)); };
            // After a failure it stays busy, so that an older result is not taken for this one.
            if (progress.cancelled() || !WorkerFailures::guard(attempt)) {
                return;
            }
            const auto deliver = [=, this] {
                if (!progress.cancelled()) {
                    busy_ = false;
                    done(std::move(*result));
                }
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    }

    /// Drops whatever is under way.
    void cancel() {
        stop_.request_stop();
        busy_ = false;
    }
    bool busy() const { return busy_; }

private:
    template <class Work>
    static auto run(const Work& work, const Progress& progress) {
        if constexpr (std::is_invocable_v<Work, Progress>) {
            return work(progress);
        } else {
            return work();
        }
    }

    std::stop_source stop_;
    bool busy_ = false;
    QThreadPool pool_;
};

} // namespace rackwright
