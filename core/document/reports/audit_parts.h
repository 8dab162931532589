#pragma once

#include "core/document/document.h"

// Private to core/document: the chapters of the audit that have files of their own.
namespace rackwright {

/// The first page: the verdict, how much fits today, the budgets and the works.
std::vector<Block> auditSummary(const Plan& plan, const Evaluation& evaluation, const std::vector<Block>& worksCost);

/// The inputs, the method, the estimates and the sources.
void addBasisChapter(Document& document, const Evaluation& evaluation, const Catalog& catalog);

} // namespace rackwright
