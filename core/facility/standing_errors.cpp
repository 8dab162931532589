#include "core/facility/standing_errors.h"

#include <algorithm>

namespace rackwright {

StandingErrors::StandingErrors(const Findings& findings) {
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Error) {
            margins_[identityOf(finding)] = finding.margin().value_or(0);
        }
    }
}

Findings StandingErrors::worsenedIn(const Findings& findings) const {
    Findings worse;
    std::ranges::copy_if(findings, std::back_inserter(worse), [this](const Finding& finding) {
        if (finding.severity != Severity::Error) {
            return false;
        }
        const auto before = margins_.find(identityOf(finding));
        const auto isTried = [](const Subject& subject) { return subject.key() < 0; };
        return before == margins_.end() || exceeds(before->second, finding.margin().value_or(0)) ||
               std::ranges::any_of(finding.alike, isTried);
    });
    return worse;
}

std::optional<Finding> sharedObjection(const Site& site, const Facility& before,
                                       const std::map<RackId, Rack>& changed) {
    RackAssessments racks = before.chain.racks;
    for (auto& rack : racks) {
        if (const auto after = changed.find(rack->rack->id); after != changed.end()) {
            rack = assessRack(Shared(after->second), site.standards);
        }
    }
    const Findings worse = StandingErrors(before.findings).worsenedIn(assessFacility(site, std::move(racks)).findings);
    return worse.empty() ? std::nullopt : std::optional(worse.front());
}

} // namespace rackwright
