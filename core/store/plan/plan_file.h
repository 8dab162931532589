#pragma once

#include "core/base/progress.h"
#include "core/plan/plan.h"

#include <QString>

namespace rackwright {

/// Writes a valid plan as a `.rackplan`, and its costs and margins in a file beside it. What was there is kept as a
/// backup. If anything fails, the files are as they were.
Result<void> savePlan(const Plan& plan, const QString& path, const Progress& progress = {});
/// Where savePlan keeps the plan that it replaces, unless that is of another format.
QString backupOf(const QString& path);

/// The same with no backup, for a file that is the program's own.
Result<void> saveWorkingCopy(const Plan& plan, const QString& path);
/// With its costs and margins.
bool removePlanFile(const QString& path);

/// Reads a plan whole, trusting nothing in it. A refusal names the file, the place and the cause.
/// `warn` is told of each repair, and of costs and margins that are not where they belong.
Result<Plan> loadPlan(const QString& path, const Progress& progress = {}, const Warn& warn = {});

/// The name of the plan in a file, without reading the rest. None if it cannot be read.
std::optional<std::string> nameOfPlanFile(const QString& path);

/// Whether a file is to be read as a plan rather than as a brief, by its name or its first bytes.
bool isPlanFile(const QString& path);

} // namespace rackwright
