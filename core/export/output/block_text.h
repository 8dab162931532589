#pragma once

#include "core/document/document.h"

namespace rackwright {

/// Lined up for a terminal, each row indented by two spaces.
std::string textTable(const Table& table);

/// Blocks as text for a terminal. Figures and bars are left out.
std::string blocksToText(const std::vector<Block>& blocks);

} // namespace rackwright
