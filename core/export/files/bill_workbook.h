#pragma once

#include "core/cost/bill.h"
#include "core/plan/plan.h"

#include <QString>

namespace rackwright {

/// The bill of materials as a workbook for a client. A Bill holds no internal cost or margin, so neither does this.
/// If anything fails, the file at `path` is as it was.
Result<void> writeBillWorkbook(const cost::Bill& bill, const Plan& plan, const QString& path);

} // namespace rackwright
