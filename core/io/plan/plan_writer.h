#pragma once

#include "core/io/progress.h"
#include "core/model/plan.h"

#include <QString>

namespace rackwright {

/// Private to core/io: fills a new scratch file with a plan. Throws sqlite::Failure.
void writePlanDatabase(const Plan& plan, const QString& path, const Progress& progress);

} // namespace rackwright
