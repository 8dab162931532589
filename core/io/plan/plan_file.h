#pragma once

#include "core/io/progress.h"
#include "core/model/plan.h"

#include <QString>

namespace rackwright {

/// Writes a `.rackplan`. If anything fails, the file at `path` is as it was.
/// A plan of another format that is there is first kept as a backup.
Result<void> savePlan(const Plan& plan, const QString& path, const Progress& progress = {});

/// Reads a plan whole, trusting nothing in it. A refusal names the file, the place and the cause.
Result<Plan> loadPlan(const QString& path, const Progress& progress = {});

/// The name of the plan in a file, without reading the rest. None if it cannot be read.
std::optional<std::string> nameOfPlanFile(const QString& path);

/// Whether a file is to be read as a plan rather than as a brief, by its name or its first bytes.
bool isPlanFile(const QString& path);

} // namespace rackwright
