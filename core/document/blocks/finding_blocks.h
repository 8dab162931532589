#pragma once

#include "core/assess/evaluation.h"
#include "core/base/working.h"
#include "core/document/document.h"

// Findings in words, the same for the window, the terminal and the audit.
namespace rackwright {

/// Its severity, or that it is waived.
std::string statusOf(const Finding& finding);
Tone toneOf(const Finding& finding);

/// "Add modules to UPS A"
std::string titleOf(Fix fix, const FindingGroup& group);

/// "33.6 / 32 A". Empty for a finding without figures.
std::string figuresOf(const Finding& finding, Units units = {});

/// Required, available and margin; the formula and its source; the waiver. What it lacks is left out.
Working workingOf(const Finding& finding, Units units = {});

/// All but those that only lack a figure, which missingBlocks lists.
std::vector<Block> findingsBlocks(const Evaluation& evaluation);

} // namespace rackwright
