#pragma once

#include "core/plan/plan.h"

namespace rackwright {

/// The networks, traffic, storage, cables and build phases of the option in view.
std::string networkToJson(const Plan& plan);
std::string networkToText(const Plan& plan);

} // namespace rackwright
