#pragma once

#include "core/import/inventory/table.h"

namespace rackwright::inventory {

/// What a table with those columns lists.
TableKind kindOf(const SheetTable& table);

/// Gives its columns the meanings that they have in a table of its kind, and drops those that have none there.
void suitColumnsToKind(SheetTable& table);

} // namespace rackwright::inventory
