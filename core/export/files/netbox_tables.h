#pragma once

#include "core/export/files/spreadsheet.h"
#include "core/plan/plan.h"

namespace rackwright::exports {

struct NetboxFiles {
    /// In the order in which NetBox must load them, each named as its file. Some may have no rows.
    std::vector<Table> tables;
    /// What had to change for NetBox to take it.
    std::vector<std::string> notes;
};

/// The active option as NetBox's bulk-import files.
NetboxFiles netboxFiles(const Plan& plan);

} // namespace rackwright::exports
