#pragma once

#include "core/findings/finding.h"
#include "core/network/jobs.h"
#include "core/plan/plan.h"
#include "core/plan/tally.h"

namespace rackwright {

/// Whether the hardware bought for each workload still meets it, and whether it suits it.
Findings checkWorkloads(const Plan& plan, const Tallies& systems, const Jobs& jobs);

/// Another of the plan's workloads whose GPUs have enough MIG slices free to hold this one too, or null.
const Workload* migHostOf(const Workload& guest, const Plan& plan, const Site& site, const Catalog& catalog);

} // namespace rackwright
