#pragma once

#include "core/io/database/sqlite.h"
#include "core/model/cost_basis.h"

// Private to core/io: the tables of a plan that hold its costs.
namespace rackwright {

std::optional<Money> centsIn(const sqlite::Rows& row, const char* column);

/// All but the internal figures, which internal_file.h keeps.
void writeCosts(const sqlite::Database& database, const CostBasis& costs);
CostBasis readCosts(const sqlite::Database& database);

} // namespace rackwright
