#pragma once

#include "core/facility/rack_assessment.h"
#include "core/findings/waiver.h"

#include <string>

namespace rackwright {

/// How many of something fit, and what stops the next one.
struct Capacity {
    int count = 0;
    Resource limit = Resource::Space;
    /// A sentence without its full stop: "14.3 kW needed with a feed lost, 8.2 kW available".
    std::string reason;
};

/// How many like `sample` one empty rack of the site's standard takes without an error.
Capacity capacityOfEmptyRack(const Device& sample, const Standards& standards);

/// What it would mean to add some devices of one type to a site.
struct Trial {
    /// Racks that would hold at least one of them.
    int racks = 0;
    /// Why they would not all be racked, or what they would overload in the rooms or the plant. None if they fit.
    std::optional<Capacity> shortfall;
};

/// It gives the answer of fitOf, with new racks where the site allows them. `racks` are the site's.
/// With `allOrNone`, a shortfall's count may be left at 0, which is quicker. An error stops nothing as far as
/// it is waived.
Trial tryAdding(const Site& site, const RackAssessments& racks, const Device& sample, int count, bool allOrNone = false,
                const Waivers& waivers = {});

} // namespace rackwright
