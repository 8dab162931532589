#pragma once

#include "core/plan/edits/draft.h"

// What a cluster needs besides its equipment, chosen from the catalog.
namespace rackwright {

/// Plans the cheapest set of in-row CDUs that carries the heat to liquid, and its flow, with any one CDU out.
/// Refuses if none is needed.
Result<Plan> chooseCdus(const Plan& plan, const Catalog& catalog);

/// Adds the rack PDUs, CDUs and blanking panels that the choices ask for. Refuses PDUs for feeds that are not stated.
Result<void> addFittings(Draft& draft, const Catalog& catalog);

} // namespace rackwright
