#pragma once

#include "core/model/finding.h"
#include "core/model/site.h"

#include <string>

namespace rackwright {

/// How many of something fit, and what stops the next one.
struct Capacity {
    int count = 0;
    Resource limit = Resource::Space;
    /// A sentence without its full stop: "14.3 kW needed with a feed lost, 8.2 kW available".
    std::string reason;
};

/// How many of a type one empty rack of the site's standard takes without an error.
Capacity capacityOfEmptyRack(const Shared<Equipment>& type, const Standards& standards);

/// What it would mean to add some devices of one type to a site.
struct Trial {
    /// Racks that would hold at least one of them.
    int racks = 0;
    /// Why they would not all be racked, or which of the rooms' budgets they would break. None if they fit.
    std::optional<Capacity> shortfall;
};

/// Counts only, and places nothing, so it is quick for any number. Rack limits are tried before the rooms'.
Trial tryAdding(const Site& site, const Shared<Equipment>& type, int count);

} // namespace rackwright
