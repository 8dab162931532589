#pragma once

#include "core/document/document.h"
#include "core/model/base/working.h"

namespace rackwright {

/// Required, available, a bar and the margin. Add its rows with addBudgetRow.
Table emptyBudgetTable(std::string subject = "Resource");
void addBudgetRow(Table& table, const Budget& budget, std::string note = {});

/// Two columns: what each figure is, and the figure.
Table factsTable(const Working& facts);

/// Nothing is added for no blocks. A first heading that repeats the title is dropped.
void addChapter(Document& document, std::string title, std::vector<Block> blocks);

void append(std::vector<Block>& blocks, std::vector<Block> more);

} // namespace rackwright
