#pragma once

#include "core/findings/finding.h"

#include <map>

namespace rackwright {

/// A finding as it stood when someone accepted it.
struct Waiver {
    Acceptance acceptance;
    /// How far required was above available. A finding with no figures is known by its message instead.
    std::optional<double> shortfall;
    std::string message;

    bool operator==(const Waiver&) const = default;
};

/// By rule and by Subject::key.
using Waivers = std::multimap<std::pair<std::string, std::int64_t>, Waiver>;

/// Marks what is waived, and what has worsened since. Subjects that fare differently get findings of their own.
Findings withWaivers(Findings findings, const Waivers& waivers);

/// Replaces the waivers of every subject of the group; with no acceptance, withdraws them.
Waivers waived(Waivers waivers, const FindingGroup& group, const std::optional<Acceptance>& acceptance);

} // namespace rackwright
