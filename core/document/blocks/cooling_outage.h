#pragma once

#include "core/document/document.h"
#include "core/facility/cooling/cooling_pools.h"

namespace rackwright {

/// Whether the coolers and CDUs that still run carry the heat and the flow. None if none of them is out.
std::optional<Banner> coolingOutageBanner(const CoolingPools& cooling, const Outages& outages);

} // namespace rackwright
