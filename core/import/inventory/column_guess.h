#pragma once

#include "core/import/inventory/table.h"
#include "core/plan/site.h"

namespace rackwright::inventory {

/// The fields that a table's headings name, less those that its cells contradict.
Columns guessFields(const SheetTable& table);

/// In an elevation whose names stand under "Front" and "Rear", the column of one face.
std::optional<int> columnOfFace(const SheetTable& table, Face face);

} // namespace rackwright::inventory
