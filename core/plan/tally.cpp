#include "core/plan/tally.h"

#include <algorithm>

namespace rackwright {
namespace {

void addOne(Tallies& tallies, const Tally& more) {
    const auto same = std::ranges::find_if(tallies, [&](const Tally& tally) {
        return tally.workload == more.workload && tally.tier == more.tier && tally.planned == more.planned &&
               tally.capped == more.capped &&
               (tally.type.sameAs(more.type) || tally.type->info.id == more.type->info.id);
    });
    if (same == tallies.end()) {
        tallies.push_back(more);
    } else {
        same->count += more.count;
    }
}

} // namespace

void addTo(Tallies& tallies, const Tallies& more) {
    for (const Tally& tally : more) {
        addOne(tallies, tally);
    }
}

Tallies talliesOf(const std::vector<Device>& devices) {
    Tallies tallies;
    for (const Device& device : devices) {
        if (device.tier || device.type->accelerators() > 0) {
            addOne(tallies, {device.type, device.workload, device.tier, device.planned(), device.cap.has_value(), 1});
        }
    }
    return tallies;
}

Tallies talliesOf(const Site& site) {
    Tallies tallies;
    for (const Shared<Rack>& rack : allRacks(site)) {
        addTo(tallies, talliesOf(rack->devices));
    }
    addTo(tallies, talliesOf(site.unracked));
    return tallies;
}

} // namespace rackwright
