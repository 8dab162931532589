#pragma once

#include "core/base/question.h"
#include "core/import/inventory/table.h"

// Private to this folder.
namespace rackwright::inventory {

/// Reads as the quantity a column that can count nothing but each row's own equipment.
void adoptCount(SheetTable& table);

/// Asks about what the columns of a table leave open, and reads them as the answers say: columns that were told by
/// their cells alone, and unused ones that look like power, a position or a count.
void askAboutColumns(SheetTable& table, Asker& asker);

} // namespace rackwright::inventory
