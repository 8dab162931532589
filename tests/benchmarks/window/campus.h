#pragma once

#include "core/plan/plan.h"

namespace rackwright {

/// One hall of existing racks in rows of 20, each rack with 20 devices and a stated place on the floor.
/// A single hall is the hardest case, since the Floor page shows a room at a time.
Plan campusOf(int racks, const Catalog& catalog);

} // namespace rackwright
