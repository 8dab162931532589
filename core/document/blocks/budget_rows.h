#pragma once

#include "core/base/working.h"
#include "core/document/document.h"

namespace rackwright {

/// Required, available, a bar and the margin. Add its rows with addBudgetRow.
Table emptyBudgetTable(std::string subject = "Resource");
void addBudgetRow(Table& table, const Budget& budget, std::string note = {});

/// Two columns: what each figure is, and the figure.
Table factsTable(const Working& facts, double labelWidth = 48);
/// Two such lists side by side, read downwards.
Table pairedFactsTable(Working facts, double labelWidth);

} // namespace rackwright
