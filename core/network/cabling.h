#pragma once

#include "core/catalog/catalog.h"
#include "core/plan/site.h"

namespace rackwright {

/// All the cables, or all the optics, of one catalog item.
struct CablingLine {
    Shared<Equipment> type;
    int quantity = 0;
};

/// What must be bought to cable a site's planned equipment. None of it is a device of the plan, so it is counted
/// nowhere else. Its power is within the draw of the switches and servers that it plugs into.
struct CablingBill {
    /// In order of catalog id, each id once.
    std::vector<CablingLine> lines;
    /// Links that have no length, or no medium that reaches. With any, the lines are incomplete.
    int unresolvedLinks = 0;
};

/// `catalog` is the plan's own. It routes every link, so ask once for each plan and keep the answer.
CablingBill cablingBillOf(const Site& site, const Catalog& catalog);

} // namespace rackwright
