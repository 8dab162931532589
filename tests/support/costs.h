#pragma once

#include "core/cost/costing.h"
#include "core/plan/plan.h"

namespace rackwright::test {

using StatedTerms = std::vector<std::pair<std::string, std::string>>;

CostBasis withTerms(CostBasis costs, const StatedTerms& terms);

/// The active option priced, with these terms over the plan's own, starting on 1 March 2027.
cost::Costing costed(const Plan& plan, const StatedTerms& terms = {});

/// Of every line for that item.
int quantityOf(const cost::Bill& bill, std::string_view id);

/// Sixteen DGX H100 with a fabric, in new racks on three feeds.
Plan smallCluster();

} // namespace rackwright::test
