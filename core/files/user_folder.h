#pragma once

#include <QString>

namespace rackwright {

/// Where a file of the user's own is kept: their catalog, their price book, the log and recovery copies.
QString userFile(const QString& name);

} // namespace rackwright
