#pragma once

#include "ui/workspace/workspace.h"

// The pages as the steps of a job.

namespace rackwright {

/// The plan's own; or, for one that states none, the job that its contents suggest.
Purpose purposeOf(const Plan& plan);

/// In the order of work.
std::vector<PageId> stepsOf(Purpose purpose);

/// Whether the plan holds what that page is there to give it. None for a page that only shows results.
std::optional<bool> isDone(PageId step, const Plan& plan, const Evaluation& evaluation);

} // namespace rackwright
