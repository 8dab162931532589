#pragma once

#include <functional>
#include <string>

namespace rackwright {

/// Long work reports the share of it that is done, and stops when the answer is false. It may be empty.
using Progress = std::function<bool(double share)>;

/// Is told, a sentence at a time, what the user should know of a file that was read.
using Warn = std::function<void(const std::string&)>;

} // namespace rackwright
