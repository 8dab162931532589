#pragma once

#include "core/design/matrix/matrix.h"

#include <algorithm>

namespace rackwright {

/// One matrix for each of the plan's workloads, over its own catalog items and then the library's.
inline std::vector<Matrix> rankForEachWorkload(const Plan& plan, const Catalog& library) {
    const Catalog catalog = plan.catalog.over(library);
    std::vector<Matrix> matrices;
    std::ranges::transform(plan.workloads, std::back_inserter(matrices),
                           [&](const Workload& workload) { return rankSystems(plan, workload, catalog); });
    return matrices;
}

} // namespace rackwright
