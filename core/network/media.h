#pragma once

#include "core/catalog/catalog.h"
#include "core/network/topology.h"

namespace rackwright {

/// The cables and optics of a catalog that can carry one network's links. It points into the catalog.
class Media {
public:
    Media(const Linking& linking, const Catalog& catalog);

    /// The cheapest cable with its ends fitted, for a cage of so many ports. Null if none reaches.
    const Equipment* assembly(int portsInCage, Length length) const;

    /// One of each kind. Optics work together only over the same kind of fibre.
    const std::vector<const Equipment*>& fibres() const { return fibres_; }
    /// The cheapest that reaches over that fibre; null if none does.
    const Equipment* optic(const Equipment& fibre, int portsInCage, Length length) const;

    /// The longest link between two cages, on whatever medium. Zero if the catalog has none for it.
    Length reach(int portsInOneCage, int portsInOtherCage) const;

private:
    bool fills(const Equipment& item, int portsInCage) const;

    double gbps_;
    // Each with the cheapest first.
    std::vector<const Equipment*> assemblies_;
    std::vector<const Equipment*> optics_;
    std::vector<const Equipment*> fibres_;
};

/// In dollars. An unknown price is higher than any other.
double rankingPriceOf(const Equipment& item);

} // namespace rackwright
