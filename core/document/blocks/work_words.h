#pragma once

#include "core/assess/costs/works.h"
#include "core/cost/bill.h"

namespace rackwright {

/// "Add one cooler and two modules to each UPS: $181,000, 32 weeks". It covers the works that are planned or that
/// clear errors, and says what they leave. Empty if there are none.
std::string decisionOn(const cost::Bill& works, const Site& before, const Works& changes);

} // namespace rackwright
