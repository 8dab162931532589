#pragma once

#include "core/facility/facility.h"

// Something fits if it raises no error and worsens none. Everything that says whether something fits asks here.

namespace rackwright {

/// The errors of a site or a rack before a change.
class StandingErrors {
public:
    explicit StandingErrors(const Findings& findings);

    /// A device with an id below zero is one that is being tried.
    Findings worsenedIn(const Findings& findings) const;

private:
    std::map<FindingKey, double> margins_;
};

/// The first error of the rooms or the plant that would be raised or worsened, were some racks of the site as given.
std::optional<Finding> sharedObjection(const Site& site, const Facility& before, const std::map<RackId, Rack>& changed);

} // namespace rackwright
