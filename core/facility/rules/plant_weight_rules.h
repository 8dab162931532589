#pragma once

#include "core/model/finding.h"
#include "core/model/site.h"

namespace rackwright {

/// Each unit that stands in a room, against the floor's ratings; and each planned one against the lift's.
Findings checkPlantWeights(const Site& site);

} // namespace rackwright
