#pragma once

#include "core/cost/bill.h"
#include "core/plan/site.h"

namespace rackwright {

/// "Add two modules to each UPS and one cooler: $181,000, 32 weeks". It covers the works that are planned or that
/// clear errors, which turn `before` into `after`. Empty if there are none.
std::string decisionOn(const cost::Bill& works, const Site& before, const Site& after);

} // namespace rackwright
