#pragma once

#include "core/document/blocks/alike_racks.h"

namespace rackwright {

/// Each rack against its limits.
Table rackSchedule(const std::vector<AlikeRacks>& groups);

/// What each rack asks of power and cooling: sustained, peak, apparent, air and liquid.
Table loadSchedule(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation);

/// Rows of elevations, each followed by its devices. A rack that changes is shown before and after.
std::vector<Block> elevationBlocks(const std::vector<AlikeRacks>& groups, const Standards& standards);

} // namespace rackwright
