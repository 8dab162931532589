// Private to this folder: the layouts that one copy of a served model may have, and what each of them holds.
#pragma once

#include "core/sizing/serving_targets.h"
#include "core/workload/workload_search.h"

namespace rackwright::search {

/// One copy of the model on one kind of hardware.
struct Server {
    ModelShape shape;
    Hardware hardware;
    ServingTargets targets;
    Demand demand;

    InferenceEstimate at(InferenceQuery query, double requests) const;
    double mostWithinTargets(const InferenceQuery& query, Outlook outlook) const;
    /// What a copy with so many requests in flight gives, in the demand's own terms.
    double yieldOf(const InferenceQuery& query, double requests, Outlook outlook) const;
    double capacity(const InferenceQuery& query, Outlook outlook) const {
        return yieldOf(query, mostWithinTargets(query, outlook), outlook);
    }
    Bytes weightsOf(const InferenceQuery& query) const;
};

struct Layout {
    InferenceQuery query;
    /// With the margin; 0 if it misses a target even alone.
    double capacity = 0;
};

/// The workload on one GPU, before any layout. A tuning other than its own leaves out the choices that go with that.
InferenceQuery baseQuery(const Workload& workload, const Server& server, Tuning tuning);

/// Every way worth trying to lay out one copy. It does not depend on the demand.
std::vector<Layout> layoutsOf(const Job& job, const Server& server, const InferenceQuery& base);

/// Only those that the user measured, each calibrated on its own points.
Result<std::vector<Layout>> measuredLayouts(const Job& job, const Server& server, const InferenceQuery& base);

} // namespace rackwright::search
