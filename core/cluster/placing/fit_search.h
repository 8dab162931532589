#pragma once

#include "core/cluster/placing/fit.h"

// Private to core/cluster: the search behind fitOf.
namespace rackwright::fitting {

/// What one upgrade lifts: a resource in every rack, in every room, or in the plant.
struct Limit {
    enum class Level { Rack, Room, Plant };

    Resource resource;
    Level level;

    auto operator<=>(const Limit&) const = default;
};

Limit limitOf(const Finding& finding);

struct Outcome {
    /// With the devices in. Theirs are the ids below zero.
    RackAssessments racks;
    int count = 0;
    /// The error that one more would raise or worsen.
    Finding blocker;
    /// Errors that these devices raise or worsen, under limits that were lifted.
    Findings tolerated;
};

Outcome search(const Site& site, const RackAssessments& racks, const Shared<Equipment>& type,
               const std::set<Limit>& lifted, const std::stop_token& stop);

} // namespace rackwright::fitting
