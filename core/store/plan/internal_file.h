#pragma once

#include "core/plan/cost_basis.h"
#include "core/store/database/sqlite.h"

// Private to this folder: the file beside a plan that holds the seller's costs and margins, so that the plan can be
// sent.

namespace rackwright {

QString internalFileOf(const QString& planPath);

/// Only the currency, and what a client must not see.
CostBasis internalPartOf(const CostBasis& costs);
bool holdsInternalFigures(const CostBasis& costs);
/// Refuses figures in another currency than the plan's.
Result<void> addInternalPart(CostBasis& costs, const CostBasis& internal);

/// Makes a new file. Throws sqlite::Failure.
void writeInternalFile(const CostBasis& internal, const QString& path);
Result<CostBasis> readInternalFile(const QString& path);
/// What a plan of format 1 holds itself; nothing for any other file. Throws sqlite::Failure.
CostBasis internalPartOfFormat1(const QString& planPath);

} // namespace rackwright
