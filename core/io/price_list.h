#pragma once

#include "core/model/catalog/catalog.h"
#include "core/model/cost_basis.h"

#include <QString>

namespace rackwright {

struct PriceList {
    /// With the list's figures over the price book's.
    CostBasis costs;
    int taken = 0;
    /// A sentence for each row whose item is not known.
    std::vector<std::string> skipped;

    /// "12 prices were taken, and 2 rows were skipped."
    std::string summary() const;
};

/// Reads CSV or XLSX with a column of items, by id or by name, and any of price, discount, cost and lead time.
/// A figure that is wrong refuses the whole list, naming its cell.
Result<PriceList> readPriceList(const QString& path, CostBasis costs, const Catalog& catalog);

} // namespace rackwright
