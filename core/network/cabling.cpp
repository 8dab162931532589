#include "core/network/cabling.h"

#include "core/network/cables.h"

namespace rackwright {

CablingBill cablingBillOf(const Site& site, const Catalog& catalog) {
    const Cables cables = routeCables(site, catalog);
    CablingBill bill{.unresolvedLinks = cables.unresolvedLinks};
    for (const auto& [item, quantity] : cables.quantities) {
        if (bill.lines.empty() || bill.lines.back().type->info.id != item.first) {
            bill.lines.push_back({catalog.equipment.at(item.first)});
        }
        bill.lines.back().quantity += quantity;
    }
    return bill;
}

} // namespace rackwright
