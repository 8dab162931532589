#pragma once

#include "core/facility/rules/rack_rules.h"

namespace rackwright {

/// What would follow from letting go of a device over a rack, by the same rules that check the plan.
struct DropPreview {
    enum class Outcome {
        Fits,
        /// There is space, but some limit or load is unknown.
        NotAssessed,
        /// It raises no error, but placement would never put it there.
        Unwise,
        /// It may be dropped, and raises an error.
        OverBudget,
        /// Something is in the way.
        Blocked,
    };
    Outcome outcome = Outcome::Fits;
    /// The rack's budgets with the device in it.
    RackBudgets after;
    std::string headline;
    std::string detail;
};

/// `device` carries the slot that is aimed at, and may be in the rack already.
DropPreview previewDrop(const Device& device, const Rack& rack, const Standards& standards);

} // namespace rackwright
