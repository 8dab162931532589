#include "core/network/role_text.h"

namespace rackwright {

std::string roleText(const Device& device) {
    const std::string role(device.role ? keyOf(*device.role) : "");
    return device.tier ? role + (device.role ? " " : "") + std::string(keyOf(*device.tier)) : role;
}

void readRole(std::string_view text, Device& device) {
    const std::size_t space = text.find(' ');
    device.tier = fromKey<FabricTier>(space == std::string_view::npos ? text : text.substr(space + 1));
    device.role = fromKey<Role>(text.substr(0, space));
}

} // namespace rackwright
