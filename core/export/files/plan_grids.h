#pragma once

#include "core/export/files/grid.h"
#include "core/plan/plan.h"

namespace rackwright::exports {

/// A row for each device of the active option, and one for each empty rack. An import reads all of it back.
Grid inventoryGrid(const Plan& plan);

/// That, and then the racks' loads, the site's budgets and the findings.
std::vector<Grid> workbookGrids(const Plan& plan);

} // namespace rackwright::exports
