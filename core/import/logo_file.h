#pragma once

#include "core/base/result.h"

#include <QString>

namespace rackwright {

/// The bytes of a PNG or JPEG file that is small enough to keep in a plan. Errors name the file.
Result<std::string> readLogo(const QString& path);

} // namespace rackwright
