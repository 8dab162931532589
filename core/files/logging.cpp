#include "core/files/logging.h"

#include "core/files/user_folder.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace rackwright {
namespace {

/// Not spdlog's default logger, which belongs to whatever program links the library. It is silent until it has a sink.
spdlog::logger& theLog() {
    // Never destroyed, since Qt may still speak while the program ends.
    static auto* const logger = new spdlog::logger("rackwright");
    return *logger;
}

void forwardQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        // The program is about to stop, and its user may never look in the log.
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
    theLog().log(type == QtDebugMsg || type == QtInfoMsg ? spdlog::level::info : spdlog::level::warn, "Qt: {}",
                 message.toStdString());
}

void logTo(spdlog::sink_ptr sink, spdlog::level::level_enum level) {
    theLog().sinks() = {std::move(sink)};
    theLog().set_level(level);
    theLog().flush_on(spdlog::level::info);
    qInstallMessageHandler(forwardQtMessage);
}

} // namespace

void logToFile() {
    constexpr std::size_t bytesInFile = 1 << 20;
    constexpr std::size_t olderFiles = 3;
    try {
        logTo(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(logPath().toStdString(), bytesInFile, olderFiles),
              spdlog::level::info);
    } catch (const spdlog::spdlog_ex& problem) {
        logToTerminal(true);
        logWarning(problem.what());
    }
}

void logToTerminal(bool verbose) {
    logTo(std::make_shared<spdlog::sinks::stderr_sink_mt>(), verbose ? spdlog::level::info : spdlog::level::err);
}

QString logPath() {
    return userFile("rackwright.log");
}

void logInfo(std::string_view message) {
    theLog().info("{}", message);
}

void logWarning(std::string_view message) {
    theLog().warn("{}", message);
}

} // namespace rackwright
