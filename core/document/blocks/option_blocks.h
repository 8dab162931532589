#pragma once

#include "core/document/document.h"
#include "core/planner/options.h"
#include "core/planner/summary.h"

namespace rackwright {

/// Which option costs least, and how the others stand against it.
Headline optionsHeadline(const std::vector<OptionSummary>& options);

/// The options side by side, with the best of each row in bold. It holds nothing internal.
std::vector<Block> optionBlocks(const std::vector<OptionSummary>& options);

} // namespace rackwright
