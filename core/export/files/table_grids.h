#pragma once

#include "core/document/document.h"
#include "core/export/files/grid.h"

namespace rackwright::exports {

/// The tables among the blocks. A column of figures in one unit becomes numbers, with the unit in its heading; a cell
/// that says more, such as "≥ 3 kW", stays text. Notes get columns of their own.
std::vector<Grid> gridsOf(const std::vector<Block>& blocks);

} // namespace rackwright::exports
