#pragma once

#include "core/base/progress.h"
#include "core/plan/plan.h"

#include <QString>

namespace rackwright {

/// Private to this folder: fills a new scratch file with a plan. Throws sqlite::Failure.
void writePlanDatabase(const Plan& plan, const QString& path, const Progress& progress);

} // namespace rackwright
