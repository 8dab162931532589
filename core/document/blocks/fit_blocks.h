#pragma once

#include "core/cluster/placing/fit.h"
#include "core/document/document.h"

namespace rackwright {

/// The answer to "how many more fit?", for the window and the terminal.
std::vector<Block> fitBlocks(const Fit& fit, const Equipment& type);

} // namespace rackwright
