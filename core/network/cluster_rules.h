#pragma once

#include "core/network/cluster_review.h"

// Private to this folder.
namespace rackwright {

/// The `network.*` and `storage.*` findings, from the rest of the review.
Findings checkCluster(const ClusterReview& review, const Members& members, const ClusterChoices& choices,
                      const Plan& plan);

} // namespace rackwright
