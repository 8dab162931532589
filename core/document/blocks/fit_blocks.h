#pragma once

#include "core/document/document.h"
#include "core/placement/fit.h"

namespace rackwright {

/// The answer to "how many more fit?", for the window and the terminal.
std::vector<Block> fitBlocks(const Fit& fit, const Equipment& type);

} // namespace rackwright
