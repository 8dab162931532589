#pragma once

#include "core/io/database/sqlite.h"
#include "core/model/cost_basis.h"

// Private to core/io: the tables of a plan that hold its costs.
namespace rackwright {

void writeCosts(const sqlite::Database& database, const CostBasis& costs);
CostBasis readCosts(const sqlite::Database& database);

} // namespace rackwright
