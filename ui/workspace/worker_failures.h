#pragma once

#include <QObject>

#include <functional>

namespace rackwright {

/// Turns an exception on a worker thread into a message, where it would otherwise end the program.
class WorkerFailures : public QObject {
    Q_OBJECT

public:
    static WorkerFailures& instance();

    /// Says whether the work ran to its end.
    static bool guard(const std::function<void()>& work);

signals:
    void failed(const QString& message);
};

} // namespace rackwright
