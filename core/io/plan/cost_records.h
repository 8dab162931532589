#pragma once

#include "core/io/plan/sqlite.h"
#include "core/model/cost_basis.h"

// Private to core/io: the tables of a plan that hold its costs.
namespace rackwright {

/// Creates its tables.
void writeCosts(const sqlite::Database& database, const CostBasis& costs);
CostBasis readCosts(const sqlite::Database& database);

} // namespace rackwright
