#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <functional>
#include <utility>

// ThreadSanitizer cannot see the locks inside Qt's libraries, and would take each hand-over between threads for a race.
// The linker sends the three calls that hand work over through here, where the same order is stated with atomics.
namespace rackwright::test {
namespace {

std::atomic<int> started;
std::atomic<int> finished;
std::atomic<int> posted;

[[maybe_unused]] const bool watchingEvents =
    QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** call) {
        if (static_cast<QEvent*>(call[1])->type() == QEvent::MetaCall) {
            static_cast<void>(posted.load());
        }
        return false;
    });

} // namespace

#define START "_ZN11QThreadPool5startESt8functionIFvvEEi"
#define WAIT "_ZN11QThreadPool11waitForDoneEi"
#define INVOKE "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"

void seenStart(QThreadPool* pool, std::function<void()> work, int priority) asm("__wrap_" START);
bool realWait(QThreadPool* pool, int milliseconds) asm("__real_" WAIT);
bool seenWait(QThreadPool* pool, int milliseconds) asm("__wrap_" WAIT);
bool realInvoke(QObject* receiver, void* slot, Qt::ConnectionType type, void* result) asm("__real_" INVOKE);
bool seenInvoke(QObject* receiver, void* slot, Qt::ConnectionType type, void* result) asm("__wrap_" INVOKE);

namespace {

/// It is made before its hand-over is stated, and read only after that has been seen.
class SeenWork : public QRunnable {
public:
    explicit SeenWork(std::function<void()> work) : work_(std::move(work)) {}

    void run() override {
        static_cast<void>(started.load());
        std::exchange(work_, {})();
        ++finished;
    }

private:
    std::function<void()> work_;
};

} // namespace

void seenStart(QThreadPool* pool, std::function<void()> work, int priority) {
    auto* seen = new SeenWork(std::move(work));
    ++started;
    pool->start(seen, priority);
}

bool seenWait(QThreadPool* pool, int milliseconds) {
    const bool done = realWait(pool, milliseconds);
    static_cast<void>(finished.load());
    return done;
}

bool seenInvoke(QObject* receiver, void* slot, Qt::ConnectionType type, void* result) {
    ++posted;
    return realInvoke(receiver, slot, type, result);
}

} // namespace rackwright::test
