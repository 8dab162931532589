#pragma once

#include "core/plan/site.h"

namespace rackwright {

/// A device's role and tier in one cell of an inventory: "compute leaf", "in-band spine", "hot". Empty for neither.
std::string roleText(const Device& device);

/// The reverse. Words that name neither are passed over, and a tier alone is of the compute fabric.
void readRole(std::string_view text, Device& device);

} // namespace rackwright
