#pragma once

#include "core/model/edits/draft.h"

// Private to core/cluster.
namespace rackwright {

/// Adds the rack PDUs, CDUs and blanking panels that the choices ask for. Refuses PDUs for feeds that are not stated.
Result<void> addFittings(Draft& draft, const Catalog& catalog);

} // namespace rackwright
