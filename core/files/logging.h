#pragma once

#include <QString>

#include <string_view>

// spdlog stays behind these functions, since its headers are slow to compile.
namespace rackwright {

/// Sends the log, and Qt's own messages, to a rotating file in the user's data folder.
/// Where that cannot be written, they go to standard error.
void logToFile();

/// Sends the log, and Qt's own messages, to standard error. Unless `verbose`, only errors are shown.
void logToTerminal(bool verbose);

/// The file that logToFile writes.
QString logPath();

void logInfo(std::string_view message);
void logWarning(std::string_view message);

} // namespace rackwright
