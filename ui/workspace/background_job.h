#pragma once

#include "ui/workspace/worker_failures.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <memory>

namespace rackwright {

/// Runs work off the window's thread, one piece at a time. Starting new work drops the result of any older.
class BackgroundJob : public QObject {
public:
    BackgroundJob() { pool_.setMaxThreadCount(1); }
    ~BackgroundJob() override {
        ++latest_;
        pool_.waitForDone();
    }
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;

    /// `work` must own what it reads. `done` gets its result on this object's thread.
    template <class Work, class Done>
    void start(const Work& work, const Done& done) {
        const int revision = ++latest_;
        pool_.start([=, this] {
            if (revision != latest_) {
                return;
            }
            std::shared_ptr<decltype(work())> result;
            // After a failure it stays busy, so that an older result is not taken for this one.
            if (!WorkerFailures::guard([&] { result = std::make_shared<decltype(work())>(work()); })) {
                return;
            }
            const auto deliver = [=, this] {
                if (revision == latest_) {
                    delivered_ = revision;
                    done(std::move(*result));
                }
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    }

    /// Drops whatever is under way.
    void cancel() { delivered_ = ++latest_; }
    bool busy() const { return delivered_ != latest_; }

private:
    std::atomic<int> latest_ = 0;
    int delivered_ = 0;
    QThreadPool pool_;
};

} // namespace rackwright
