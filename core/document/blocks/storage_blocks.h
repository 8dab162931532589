#pragma once

#include "core/document/document.h"
#include "core/network/cluster_review.h"

namespace rackwright {

/// The tiers against their needs, the GPU time that storage costs, and how long the data takes to bring.
std::vector<Block> storageBlocks(const ClusterReview& cluster);

} // namespace rackwright
