#pragma once

#include "core/export/files/spreadsheet.h"
#include "core/plan/plan.h"

namespace rackwright::exports {

/// A row for each device of the active option, and one for each empty rack. An import reads all of it back.
Table inventoryTable(const Plan& plan);

/// That, and then the racks' loads, the site's budgets and the findings.
std::vector<Table> workbookTables(const Plan& plan);

} // namespace rackwright::exports
