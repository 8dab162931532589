#pragma once

#include "core/document/document.h"

namespace rackwright {

/// Blocks as text for a terminal. Figures and bars are left out.
std::string blocksToText(const std::vector<Block>& blocks);

} // namespace rackwright
