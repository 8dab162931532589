#pragma once

#include "core/assess/costs/plan_takeoff.h"

namespace rackwright {

/// The assigned chips themselves, and then as many of every other chip with an hourly rate as do the same work.
std::vector<cost::Rental> rentalsFor(const std::vector<Assignment>& assignments, const Catalog& catalog);

/// A server to size a rented chip in: the catalog's largest of at most eight, or else a plain host of eight.
Equipment hostFor(const Accelerator& chip, const Catalog& catalog);

} // namespace rackwright
