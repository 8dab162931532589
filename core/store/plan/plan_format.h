#pragma once

#include "core/store/database/file_format.h"

// Private to this folder: what a plan's database is. docs/file-formats.md describes it, and how to change it.
namespace rackwright {

const sqlite::FileFormat& planFormat();

void createPlanTables(const sqlite::Database& database);

/// Format 1 held the seller's costs and margins in the plan itself.
void dropInternalFiguresOfFormat1(const sqlite::Database& database);

} // namespace rackwright
