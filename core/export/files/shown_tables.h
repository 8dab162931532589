#pragma once

#include "core/document/document.h"

namespace rackwright::exports {

/// The tables among the blocks, as sheets. A column's figures become numbers, with their unit in its heading; a cell
/// that says more, such as "≥ 3 kW", stays text. Notes get columns of their own.
std::vector<Table> sheetsOf(const std::vector<Block>& blocks);

} // namespace rackwright::exports
