#pragma once

#include "core/facility/power/pdu.h"
#include "core/plan/site.h"

#include <cstdint>

// Where each supply of a rack is plugged in. It is derived from placement, and only the user's choices are stored.
namespace rackwright {

struct Cord {
    /// For a circuit or a branch: the cord draws evenly from all of them.
    static constexpr int all = -1;

    int source = 0;
    int circuit = all;
    int branch = all;
    /// None for a three-phase cord, which goes straight to its circuit.
    std::optional<Outlet> outlet;
};

/// One powered device, or a DC busbar with its shelves and all that they supply.
struct Consumer {
    /// Into the rack's devices. For a busbar, its first shelf.
    std::size_t device = 0;
    bool busbar = false;
    /// How many devices stand or fall with it.
    int devices = 1;
    double watts = 0;
    double peakWatts = 0;
    /// Zero where they are not known. It then has one cord to each source, spread over everything.
    int supplies = 0;
    int neededForFullSpeed = 0;
    std::optional<int> neededToRun;
    std::size_t firstCord = 0;
    std::size_t cordCount = 0;
};

/// A rack's DC load beside what its power shelves convert.
struct Busbar {
    int shelves = 0;
    Power load;
    /// Of the smallest shelf.
    Power each;
};

struct Cording {
    Feeds feeds;
    CircuitLimits limits;
    double powerFactor = 1;
    std::vector<Consumer> consumers;
    std::vector<Cord> cords;
    /// None without both shelves and something for them to supply.
    std::optional<Busbar> busbar;
    /// By Outlet: cords for which the PDUs have none left.
    std::array<int, 2> outletsShort{};

    double wattsPerAmpere() const;
};

/// Keeps the user's choices, and plugs in the rest heaviest first: evenly over the sources, and each cord where it
/// worsens the worst failure least.
Cording cordUp(const std::vector<Device>& devices, const Feeds& feeds, const OptionalType& pdu,
               const Standards& standards);

/// Whether the rack has the feed, circuit and line that a choice names.
bool exists(const CordChoice& choice, const Feeds& feeds);

/// "A", or with several circuits to a feed "A2".
std::string circuitName(int source, int circuit, const Feeds& feeds);

/// "A2/L3", and with branch breakers "A2/L3/B6".
std::string cordName(const Cord& cord, const Cording& cording);

} // namespace rackwright
