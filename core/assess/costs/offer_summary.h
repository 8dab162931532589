#pragma once

#include "core/assess/summary.h"
#include "core/cost/offers.h"

// A hosting offer as its provider sees it. The margin is in both, so neither is for a client.
namespace rackwright {

/// "Colocation: $21,400 a month for 36 months"
Headline offerHeadline(const cost::Offer& offer, const Currency& currency);

Working offerFigures(const cost::Offer& offer, const Currency& currency, bool internal);

} // namespace rackwright
