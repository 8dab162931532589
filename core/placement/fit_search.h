#pragma once

#include "core/findings/waiver.h"
#include "core/placement/fit.h"

// Private to this folder: the search behind fitOf.
namespace rackwright::fitting {

/// What one upgrade lifts: a resource in every rack, in every room, or in the plant.
struct Limit {
    enum class Level { Rack, Room, Plant };

    Resource resource;
    Level level;

    auto operator<=>(const Limit&) const = default;
};

Limit limitOf(const Finding& finding);

/// For each rack, where each device goes in it.
using Slots = std::vector<std::vector<std::optional<Slot>>>;

struct Outcome {
    /// With the devices in. Theirs are the ids below zero.
    RackAssessments racks;
    int count = 0;
    /// The error that one more would raise or worsen.
    Finding blocker;
    /// Errors that these devices raise or worsen, under limits that were lifted.
    Findings tolerated;
};

/// As many like `sample` as the site's racks take, spread evenly. It names its tenant, if it has one.
Outcome search(const Site& site, const RackAssessments& racks, const Device& sample, const std::set<Limit>& lifted,
               const Progress& progress);

struct Seating {
    /// For the site's racks, and then for any new ones.
    Slots slots;
    int count = 0;
    /// They fill the racks one after another, as placing them would without asking.
    bool inTurn = true;
    /// What the racks' own limits alone allow: so many devices, in so many racks.
    int countByRacks = 0;
    int racksByRacks = 0;
    /// What stops the rest, if not all have a place.
    Finding blocker;
};

/// Places for `wanted` of them, with new racks if the site allows. It finds as many as `search` would.
/// With `allOrNone`, it may give none where it cannot give all.
Seating seat(const Site& site, const RackAssessments& racks, const Device& sample, int wanted, bool allOrNone = false,
             const Waivers& waivers = {});

} // namespace rackwright::fitting
