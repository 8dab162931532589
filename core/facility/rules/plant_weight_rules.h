#pragma once

#include "core/findings/finding.h"
#include "core/plan/site.h"

namespace rackwright {

/// Each unit that stands in a room, against the floor's ratings; and each planned one against the lift's.
Findings checkPlantWeights(const Site& site);

} // namespace rackwright
