#pragma once

#include "core/document/drawings/drawing.h"
#include "core/network/wiring.h"

namespace rackwright {

/// A network's tiers and their real links. A large one shows its first and last switches, and says how many lie
/// between.
Drawing drawTopology(const Network& network);

/// Of the ports of one tier's switches.
struct PortUse {
    int switches = 0;
    int used = 0;
    int ports = 0;

    double share() const { return ports > 0 ? static_cast<double>(used) / ports : 0; }
};

PortUse portUseOf(const Network& network, FabricTier tier);

} // namespace rackwright
