#pragma once

#include "core/plan/plan.h"

namespace rackwright {

/// The plan as its client may see it: other tenants' equipment is only occupied space and load, and every check
/// comes out the same. A plan that names no client is the site operator's own, and hides nothing
/// unless it is `sentOut` all the same.
Plan asSeenByClient(Plan plan, bool sentOut);

} // namespace rackwright
