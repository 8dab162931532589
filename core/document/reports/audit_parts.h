#pragma once

#include "core/document/document.h"

// Private to this folder: the chapters of the audit that have files of their own.
namespace rackwright {

/// The first page: the verdict, how much fits today, the budgets and the works.
std::vector<Block> auditSummary(const Plan& plan, const Evaluation& evaluation, const std::vector<Block>& worksCost);

/// Each input, marked as stated or assumed, and the method.
std::vector<Block> basisBlocks(const Evaluation& evaluation, const Catalog& catalog);

/// Each type with its figures, and what they rest on.
std::vector<Block> equipmentBlocks(const Evaluation& evaluation);

} // namespace rackwright
