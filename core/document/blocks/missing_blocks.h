#pragma once

#include "core/assess/summary.h"
#include "core/design/missing_data.h"
#include "core/document/document.h"

namespace rackwright {

Tone toneOf(Stake stake);

/// How many figures are missing, and how many of them could change the verdict.
Headline headlineOf(const std::vector<MissingFigure>& figures);

/// Empty if none is missing. Figures that wait for the same check share a row.
std::vector<Block> missingBlocks(const std::vector<MissingFigure>& figures);

} // namespace rackwright
