#pragma once

#include "core/assess/evaluation.h"

namespace rackwright {

/// How much of the planned equipment the site takes without any works.
struct FitToday {
    /// The planned accelerator system that draws most in all. Other planned equipment is left where it is.
    Shared<Equipment> type;
    int planned = 0;
    int count = 0;
    /// How many of those keep full speed with a feed lost. None where that is not known.
    std::optional<int> fullSpeed;
    /// What stops the next, where not all fit.
    std::optional<Resource> limit;
    /// Some limits are not stated, and so could not hold the count.
    bool partial = false;
};

/// None where no accelerator system is planned.
std::optional<FitToday> fitToday(const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
