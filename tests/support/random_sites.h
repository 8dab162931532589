// Whole sites made at random, and every edit that a plan can undergo.
#pragma once

#include "core/plan/plan.h"

#include <random>

namespace rackwright::test {

/// A site with zones, a power chain, cooling, tenants and phases, of which any part may be missing or too small.
Plan randomSite(std::mt19937& random);

/// Any one edit of the window or the command line, which may be refused.
Result<Plan> anyEdit(const Plan& plan, std::mt19937& random);

} // namespace rackwright::test
