#pragma once

#include "core/base/result.h"
#include "core/catalog/equipment.h"

namespace rackwright {

/// The switches of a non-blocking compute fabric.
struct FabricSize {
    int leaf = 0;
    int spine = 0;
    int core = 0;

    int switches() const { return leaf + spine + core; }
    bool operator==(const FabricSize&) const = default;
};

/// The fabric that joins `count` systems. A single system needs none.
Result<FabricSize> sizeFabric(const Equipment& system, int count, const Equipment& fabricSwitch);

} // namespace rackwright
