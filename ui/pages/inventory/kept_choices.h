#pragma once

#include "core/import/inventory/inventory.h"

// Columns and answers that the user corrected, kept in their settings for files with the same headings.
namespace rackwright {

/// What was kept for the tables of these workbooks.
inventory::Choices keptChoicesFor(const Workbooks& books);

/// Empty choices forget what was kept.
void keepChoices(const std::vector<inventory::SheetTable>& tables, const inventory::Choices& choices);

} // namespace rackwright
