#pragma once

#include "core/document/blocks/alike_racks.h"

namespace rackwright {

/// What each rack asks of power, cooling and the floor, beside its limits. There must be a rack.
std::vector<Block> loadScheduleBlocks(const std::vector<AlikeRacks>& groups, const Evaluation& evaluation);

/// Rows of elevations, each followed by its devices. A rack that changes is shown before and after.
std::vector<Block> elevationBlocks(const std::vector<AlikeRacks>& groups, const Standards& standards);

} // namespace rackwright
