#pragma once

#include "core/import/inventory/table.h"

// Private to this folder: choosing among whole readings of a list of devices.
namespace rackwright::inventory {

/// How often its first rows contradict themselves or one another, as its columns are read: overlaps, impossible
/// heights, a rack whose height changes, and a rack to each device on a sheet that is named for one rack.
int contradictionsIn(const SheetTable& table);

/// Where the headings allow another reading that contradicts itself far less, takes that. Tables with the same headings
/// are weighed together, and read alike.
void weighReadings(const std::vector<SheetTable*>& tables);

} // namespace rackwright::inventory
