#pragma once

#include "core/plan/plan.h"

// The one judge of whether a plan holds together. Every edit satisfies it, and so does all that is saved or opened.
// It says nothing of whether the design is any good: that is for the checks.

namespace rackwright {

/// Racks that `sound`, a valid plan, shares with this one are not looked at again.
Result<void> validate(const Plan& plan, const Plan* sound = nullptr);

/// Mends what can be mended without lowering a load or losing equipment. Returns a sentence for each repair.
std::vector<std::string> repair(Plan& plan);

} // namespace rackwright
