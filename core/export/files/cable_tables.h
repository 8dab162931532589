#pragma once

#include "core/export/files/spreadsheet.h"
#include "core/network/cables.h"

namespace rackwright::exports {

/// One row a link. The cables must outlive this table and the next.
Table cableSchedule(const Cables& cables);

/// One row for each end of each link that has a cable, as a label printer merges them.
Table cableLabels(const Cables& cables);

/// The schedule, or else the labels: as a workbook if the path ends in ".xlsx", and otherwise as CSV.
Result<void> writeCables(const Cables& cables, bool labels, const QString& path);

} // namespace rackwright::exports
