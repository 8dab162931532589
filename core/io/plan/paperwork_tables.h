#pragma once

#include "core/io/database/sqlite.h"
#include "core/model/plan.h"

// Private to core/io: the tables of a plan that hold checklist answers, the brand and the proposal's wording.
namespace rackwright {

void writePaperwork(const sqlite::Database& database, const Paperwork& paperwork);
Paperwork readPaperwork(const sqlite::Database& database);

} // namespace rackwright
