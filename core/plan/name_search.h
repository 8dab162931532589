#pragma once

#include "core/findings/finding.h"
#include "core/plan/site.h"

namespace rackwright {

struct NameMatch {
    Subject subject;
    /// "A02 U10–17 · DGX H100"
    std::string where;
};

/// Racks, plant and devices whose name holds the query, whatever its case, and devices whose serial number or asset tag
/// does. Whole names come first, and then those that start with it.
std::vector<NameMatch> findByName(const Site& site, std::string_view query, std::size_t most);

} // namespace rackwright
