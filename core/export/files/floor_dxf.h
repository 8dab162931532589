#pragma once

#include "core/base/result.h"
#include "core/facility/floor/floor_plan.h"

#include <QString>

namespace rackwright::exports {

/// The floors side by side in millimetres, with a layer for each kind of thing. If anything fails, the file at `path`
/// is as it was.
Result<void> writeDxf(const std::vector<FloorPlan>& floors, const QString& path);

} // namespace rackwright::exports
