#pragma once

#include "core/plan/site.h"

namespace rackwright {

/// How many accelerator systems, or fabric switches, are alike in all that the site-wide rules ask of them.
struct Tally {
    Shared<Equipment> type;
    std::optional<WorkloadId> workload;
    std::optional<FabricTier> tier;
    bool planned = false;
    bool capped = false;
    int count = 0;

    bool operator==(const Tally&) const = default;
};

using Tallies = std::vector<Tally>;

void addTo(Tallies& tallies, const Tallies& more);
Tallies talliesOf(const std::vector<Device>& devices);
/// Racked or not.
Tallies talliesOf(const Site& site);

} // namespace rackwright
