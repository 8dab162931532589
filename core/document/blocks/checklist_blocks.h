#pragma once

#include "core/assess/checklist.h"
#include "core/document/document.h"

namespace rackwright {

Tone toneOf(const ChecklistItem& item);
std::string statusOf(const ChecklistItem& item);

/// How many are confirmed, unless a blocker outweighs that.
Banner checklistBanner(const Checklist& items);

/// The banner, and the items area by area.
std::vector<Block> checklistBlocks(const Checklist& items);

/// For a client: the open items that have an owner or a date, soonest first. Their evidence is internal, and left out.
std::vector<Block> assignedItemBlocks(Checklist items);

} // namespace rackwright
