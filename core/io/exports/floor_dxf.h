#pragma once

#include "core/facility/floor/floor_plan.h"
#include "core/model/base/result.h"

#include <QString>

namespace rackwright::exports {

/// The floors side by side in millimetres, with a layer for each kind of thing. If anything fails, the file at `path`
/// is as it was.
Result<void> writeDxf(const std::vector<FloorPlan>& floors, const QString& path);

} // namespace rackwright::exports
