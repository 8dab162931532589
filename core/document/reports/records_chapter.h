#pragma once

#include "core/document/document.h"
#include "core/records/readings_review.h"

namespace rackwright {

Tone toneOf(ReadingResult result);

/// The audit's chapter on the inventories and the logs that a plan rests on. Empty for a plan with neither.
/// Where there is only a sentence to say, it has no heading, and closes the chapter before.
std::vector<Block> recordsChapter(const Plan& plan);

} // namespace rackwright
