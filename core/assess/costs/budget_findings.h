#pragma once

#include "core/assess/evaluation.h"

namespace rackwright {

struct BillReview {
    Findings findings;
    /// The whole bill beside the deal's budget, if it has one.
    std::optional<Budget> bill;
};

/// The bill against the deal's budget and each workload's. A plan that states none is not priced.
BillReview reviewBill(const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
