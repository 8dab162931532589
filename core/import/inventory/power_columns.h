#pragma once

#include "core/base/question.h"
#include "core/import/inventory/table.h"

// Private to this folder.
namespace rackwright::inventory {

/// Of all the columns that hold power, chooses those that give a device's maximum draw. The shares of its feeds are
/// added, and an average, an idle draw or that of one GPU is only a floor. Where two could be the maximum, the greater
/// holds.
void settlePower(SheetTable& table, Asker& asker);

/// Whether a column holds figures of power, by its heading or its unit.
bool looksLikePower(const SheetTable& table, int column);

} // namespace rackwright::inventory
