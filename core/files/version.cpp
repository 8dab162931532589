#include "core/files/version.h"

namespace rackwright {

std::string_view productVersion() {
    return RACKWRIGHT_VERSION;
}

} // namespace rackwright
