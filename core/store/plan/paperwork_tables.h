#pragma once

#include "core/plan/plan.h"
#include "core/store/database/sqlite.h"

// Private to this folder: the tables of a plan that hold checklist answers, the brand and the proposal's wording.
namespace rackwright {

void writePaperwork(const sqlite::Database& database, const Paperwork& paperwork);
Paperwork readPaperwork(const sqlite::Database& database);

} // namespace rackwright
