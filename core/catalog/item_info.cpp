#include "core/catalog/item_info.h"

#include <algorithm>

namespace rackwright {

Basis Provenance::basisOf(const std::string& key) const {
    if (estimates.contains(key)) {
        return Basis::Estimated;
    }
    if (std::ranges::find(unverified, key) != unverified.end()) {
        return Basis::Unverified;
    }
    return std::ranges::find(derived, key) != derived.end() ? Basis::Derived : Basis::Published;
}

std::string ItemInfo::name() const {
    return vendor.empty() || model.starts_with(vendor) ? model : vendor + " " + model;
}

} // namespace rackwright
