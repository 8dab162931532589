#pragma once

#include "core/document/blocks/works_blocks.h"
#include "core/document/document.h"

// Private to this folder: the chapters of the audit that have files of their own.
namespace rackwright {

/// The first page: the decision, the verdict, how much fits today, the budgets and the works.
std::vector<Block> auditSummary(const Plan& plan, const Evaluation& evaluation, const WorksAccount& works);

/// Each input, marked as stated or assumed, and the method.
std::vector<Block> basisBlocks(const Evaluation& evaluation, const Catalog& catalog);

/// Each type with its figures, and what they rest on.
std::vector<Block> equipmentBlocks(const Evaluation& evaluation);

/// The appendix that says where each maker's figures were read. Empty if all were read at first hand.
std::vector<Block> intermediaryBlocks(const Evaluation& evaluation);

} // namespace rackwright
