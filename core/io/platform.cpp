#include "core/io/platform.h"

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rackwright {

std::error_code syncToDisk(int descriptor) {
#ifdef _WIN32
    // Qt opens a file by its Windows handle, and may have no descriptor for it.
    const bool synced = descriptor < 0 || _commit(descriptor) == 0;
#else
    // Some file systems cannot sync at all, which is no reason not to save on them.
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
#endif
    return synced ? std::error_code() : std::error_code(errno, std::generic_category());
}

} // namespace rackwright
