#pragma once

#include "core/plan/plan.h"

#include <set>

// Whose equipment is whose, in a site that several tenants share.

namespace rackwright {

/// The tenant that a plan is for, to whom its equipment belongs unless it names another: the one that its client's name
/// matches; or else the only one with planned equipment; or else the client; or with no client, the site's only tenant.
std::string tenantOf(const Project& project, const Site& site);

/// Every tenant that some device names.
std::vector<std::string> tenantsIn(const Site& site);

bool belongsToAnother(const Device& device, std::string_view tenant);

/// The racks that hold another tenant's equipment and nothing that the plan buys. A site's operator, whose `tenant`
/// is empty, answers for every rack.
std::set<RackId> racksOfOthers(const Site& site, std::string_view tenant);

/// Whether a device may be put in a rack unasked. `tenant` is whose it is if it does not say.
bool mayShare(const Device& device, const Rack& rack, std::string_view tenant);

} // namespace rackwright
