#pragma once

#include "core/import/inventory/import.h"
#include "core/import/inventory/open_site.h"

// Private to this folder.
namespace rackwright::inventory {

/// Pairs the devices of an inventory with those that the plan held, and returns all that it is to hold now.
/// New devices get their ids, and every difference goes into `result`.
std::vector<Held> reconcile(std::vector<Held> arriving, OpenSite& site, Missing missing, Import& result);

} // namespace rackwright::inventory
