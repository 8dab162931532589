#pragma once

#include "core/design/matrix/matrix.h"

#include <span>

namespace rackwright {

/// What one class of workload usually depends on: a row of the reference view, and the default weights.
struct Profile {
    std::string_view key;
    std::string_view name;
    std::string_view memory;
    std::string_view compute;
    std::string_view interconnect;
    std::string_view latency;
    std::string_view hosting;
    PerCriterion weights;
};

std::span<const Profile> allProfiles();

/// The one that the user chose, or else the one that suits the workload's kind and its model's size.
const Profile& profileOf(const Workload& workload, const Catalog& catalog);

/// The profile's weights with the user's changes.
PerCriterion weightsOf(const Workload& workload, const Catalog& catalog);

} // namespace rackwright
