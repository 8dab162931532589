#pragma once

#include <system_error>

// The only calls to the operating system that neither Qt nor the standard library makes for us.
namespace rackwright {

/// Waits until an open file's bytes are on the disk. A network drive may report a full disk only now.
std::error_code syncToDisk(int descriptor);

} // namespace rackwright
