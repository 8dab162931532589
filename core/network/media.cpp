#include "core/network/media.h"

#include <algorithm>

namespace rackwright {
namespace {

bool isFibre(const Equipment& item) {
    return item.style.ends_with("mode");
}

/// XDR signals at twice the rate of everything before it, and its parts do not slow down.
bool carries(const Equipment& item, const Linking& linking) {
    const std::string& fabric = item.network.fabric;
    const bool xdr = linking.infiniband && linking.gbps >= 800;
    return (fabric == "any" || (fabric == "infiniband") == linking.infiniband) &&
           xdr == (item.info.model.find("XDR") != std::string::npos);
}

Length reachOf(const Equipment& item) {
    return item.network.reach.value_or(Length{});
}

} // namespace

double rankingPriceOf(const Equipment& item) {
    return item.info.price ? inWholeUnits(*item.info.price) : 1e12;
}

Media::Media(const Linking& linking, const Catalog& catalog) : gbps_(linking.gbps) {
    for (const auto& [id, item] : catalog.equipment) {
        if (item->info.kind == ItemKind::Cable && isFibre(*item)) {
            fibres_.push_back(&*item);
        } else if (item->info.kind == ItemKind::Cable && carries(*item, linking)) {
            assemblies_.push_back(&*item);
        } else if (item->info.kind == ItemKind::Optic && carries(*item, linking)) {
            optics_.push_back(&*item);
        }
    }
    for (std::vector<const Equipment*>* items : {&assemblies_, &optics_, &fibres_}) {
        std::ranges::stable_sort(*items, {}, [](const Equipment* item) { return rankingPriceOf(*item); });
    }
}

bool Media::fills(const Equipment& item, int portsInCage) const {
    const double rated = item.network.portGbps.value_or(0);
    // Twisted pair runs at any speed up to its own.
    return item.network.connector == "RJ45" ? gbps_ <= rated : gbps_ * portsInCage == rated;
}

const Equipment* Media::assembly(int portsInCage, Length length) const {
    const auto found = std::ranges::find_if(assemblies_, [&](const Equipment* item) {
        return fills(*item, portsInCage) && !exceeds(length, reachOf(*item));
    });
    return found == assemblies_.end() ? nullptr : *found;
}

const Equipment* Media::optic(const Equipment& fibre, int portsInCage, Length length) const {
    const auto found = std::ranges::find_if(optics_, [&](const Equipment* item) {
        return fills(*item, portsInCage) && !exceeds(length, std::min(reachOf(*item), reachOf(fibre))) &&
               item->style == fibre.style;
    });
    return found == optics_.end() ? nullptr : *found;
}

Length Media::reach(int portsInOneCage, int portsInOtherCage) const {
    Length longest;
    for (const Equipment* item : assemblies_) {
        if (fills(*item, std::max(portsInOneCage, portsInOtherCage))) {
            longest = std::max(longest, reachOf(*item));
        }
    }
    for (const Equipment* fibre : fibres_) {
        for (const Equipment* item : optics_) {
            const Length length = std::min(reachOf(*item), reachOf(*fibre));
            if (length > longest && optic(*fibre, portsInOneCage, length) != nullptr &&
                optic(*fibre, portsInOtherCage, length) != nullptr) {
                longest = length;
            }
        }
    }
    return longest;
}

} // namespace rackwright
