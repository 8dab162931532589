#pragma once

#include "core/export/files/grid.h"
#include "core/network/cables.h"

namespace rackwright::exports {

/// One row a link.
Grid scheduleGrid(const Cables& cables);

/// One row for each end of each link that has a cable, as a label printer merges them.
Grid labelGrid(const Cables& cables);

/// The schedule, or else the labels: as a workbook if the path ends in ".xlsx", and otherwise as CSV.
Result<void> writeCables(const Cables& cables, bool labels, const QString& path);

} // namespace rackwright::exports
