#pragma once

#include <QString>

#include <system_error>

// The only calls to the operating system that neither Qt nor the standard library makes for us.
namespace rackwright {

/// Waits until an open file's bytes are on the disk. A network drive may report a full disk only now.
std::error_code syncToDisk(int descriptor);

/// Makes a rename in a folder last through a power cut, where the system can.
void syncFolder(const QString& folder);

/// Gives an open file the group of another, where there are groups and the user may.
void copyGroup(const QString& from, int descriptor);

/// Whether another program has the file open in a way that keeps it from being replaced. Only Windows allows that.
bool isHeldOpen(const QString& path);

/// Makes the standard streams carry the same bytes on every system, and a console show them as UTF-8.
void useUtf8Streams();

} // namespace rackwright
