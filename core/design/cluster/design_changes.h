#pragma once

#include "core/design/cluster/cluster_design.h"
#include "core/findings/finding.h"

namespace rackwright {

/// What an edit of the whole cluster would do, for its preview.
struct DesignChanges {
    struct Line {
        /// "Compute fabric", or the kind of the item.
        std::string purpose;
        std::string item;
        int before = 0;
        int after = 0;
    };
    struct Unplaced {
        std::string item;
        int count = 0;
        Finding obstacle;
    };

    /// Only those whose number changes, racks among them.
    std::vector<Line> lines;
    /// Devices that get another place, or their first; and those that get another build phase.
    int moved = 0;
    int rephased = 0;
    /// Of racked devices.
    Power addedPower;
    std::vector<Unplaced> unplaced;

    bool empty() const { return lines.empty() && moved == 0 && rephased == 0; }
};

DesignChanges changesBetween(const Site& before, const Site& after, std::string_view tenant = {});

/// What designCluster would do, or its refusal.
Result<DesignChanges> previewDesign(const Plan& plan, const Catalog& catalog, Placed placed);

} // namespace rackwright
