#pragma once

#include "core/cost/costing.h"
#include "core/document/document.h"

namespace rackwright {

/// Internal: a row for each offer, in their order, with its floor price, margin, payback and break-even occupancy.
std::vector<Block> offerEconomicsBlocks(const cost::Costing& costing);

/// For a client: what one offer costs in a month, and its terms.
std::vector<Block> quoteBlocks(const cost::Quote& quote, const cost::Terms& terms);

/// Every service level, side by side.
std::vector<Block> serviceLevelBlocks(const cost::Terms& terms);

/// For a client: the quote of every offer that is made, any metered energy, and the service levels that are quoted.
std::vector<Block> hostingQuoteBlocks(const cost::Costing& costing);

/// The rows of offerEconomicsBlocks with nothing that tells of the seller's costs.
std::vector<Block> offerPriceBlocks(const cost::Costing& costing);

} // namespace rackwright
