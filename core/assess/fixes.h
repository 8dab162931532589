#pragma once

#include "core/assess/evaluation.h"

namespace rackwright {

/// Whether a fix that cannot clear a finding for all its subjects is refused, or made for the rest.
enum class Reach { All, AsManyAsCan };

/// The least edit of that kind which clears a finding, or why there is none. One that would raise another error is
/// refused. `evaluation` is of this plan, and holds the group, whose parts need only be of one rule.
Result<Plan> applyFix(const Plan& plan, const Evaluation& evaluation, const FindingGroup& group, Fix fix,
                      Reach reach = Reach::All);

} // namespace rackwright
