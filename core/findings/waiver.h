#pragma once

#include "core/findings/finding.h"

#include <map>

namespace rackwright {

/// A finding as it stood when someone accepted it.
struct Waiver {
    Acceptance acceptance;
    /// How far required was above available, or the finding's extent.
    std::optional<double> shortfall;
    /// The finding's. With none, it holds for all that the rule finds in its subject.
    std::optional<std::string> instance;

    bool operator==(const Waiver&) const = default;
};

/// By rule and by Subject::key.
using Waivers = std::multimap<std::pair<std::string, std::int64_t>, Waiver>;

/// Marks what is waived, and what has worsened since. Subjects that fare differently get findings of their own.
Findings withWaivers(Findings findings, const Waivers& waivers);

/// Replaces the waivers of every subject of the group; with no acceptance, withdraws them.
Waivers waived(Waivers waivers, const FindingGroup& group, const std::optional<Acceptance>& acceptance);

} // namespace rackwright
