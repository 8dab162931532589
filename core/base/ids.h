#pragma once

#include <compare>
#include <cstdint>

namespace rackwright {

/// Names one thing in a plan for as long as the plan lives, through edits, undo and saving.
template <class Thing>
struct Id {
    std::int64_t value = 0;
    auto operator<=>(const Id&) const = default;
};

using RoomId = Id<struct Room>;
using RackId = Id<struct Rack>;
using DeviceId = Id<struct Device>;
using PlantId = Id<struct Plant>;
using ZoneId = Id<struct Zone>;
using OptionId = Id<struct Option>;
using WorkloadId = Id<struct Workload>;
/// Anything that stands on a floor. A rack or a unit of plant keeps the value of its own id.
using ThingId = Id<struct FloorThing>;

} // namespace rackwright
