#pragma once

#include <string_view>

namespace rackwright {

/// This release, such as "1.0.0".
std::string_view productVersion();

} // namespace rackwright
