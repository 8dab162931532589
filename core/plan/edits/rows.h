#pragma once

#include "core/plan/site.h"

namespace rackwright {

/// Racks whose names differ only in their last number, such as A01 to A10. They point into the room.
struct RackRow {
    /// "A". It is empty for the racks whose names match no other's.
    std::string name;
    std::vector<const Rack*> racks;
};

/// In the order in which each row first appears, with its racks in order of their numbers.
std::vector<RackRow> rowsOf(const Room& room);

/// The same, with each row of more than `most` racks cut into even parts.
std::vector<RackRow> rowsOf(const Room& room, std::size_t most);

/// A name without the digits that end it.
std::string_view stemOf(std::string_view name);

/// Orders names as people do: "r2" before "r10", whatever their case.
bool naturallyBefore(std::string_view one, std::string_view other);

} // namespace rackwright
