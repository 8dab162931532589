#pragma once

#include "core/catalog/catalog.h"
#include "core/network/wiring.h"

#include <map>
#include <memory>

namespace rackwright {

/// What carries one link. The items are null where it has no length, or nothing reaches.
struct CableRun {
    std::optional<Length> routed;
    Length stock;
    const Equipment* cable = nullptr;
    /// Null for a cable that has its ends fitted.
    const Equipment* fromOptic = nullptr;
    const Equipment* toOptic = nullptr;
    /// From 1, through the whole plan. The links of a twin or split cable have the same one.
    int number = 0;
};

/// Every link of a site, routed and given its medium.
struct Cables {
    /// What the rest points into.
    std::shared_ptr<const Site> site;
    Catalog catalog;
    Members members;
    Networks wiring;
    /// As the links of each network.
    std::vector<std::vector<CableRun>> runs;
    /// By catalog id and stock length, which is zero for an optic.
    std::map<std::pair<std::string, Length>, int> quantities;
    int unresolvedLinks = 0;
    /// Of all optics and active cables. It is within the draw of what they plug into.
    Power power;

    Units shownIn() const { return site->standards.shownIn; }
};

/// Links that share a cage take one medium: the cheapest that reaches for all of them.
Cables routeCables(const Site& site, const Catalog& catalog);

/// One link in words, for schedules and labels.
struct CableRow {
    struct End {
        std::string rack;
        /// "U18–25"
        std::string place;
        std::string device;
        std::string port;
        std::string optic;
    };

    /// "C00017"; empty for a link that has no cable.
    std::string label;
    Role network = Role::ComputeFabric;
    double gbps = 0;
    End from;
    End to;
    std::string cable;
    std::optional<Length> routed;
    std::optional<Length> stock;
};

CableRow rowOf(const Cables& cables, std::size_t network, std::size_t link);

/// The links of one device, each with that device as `from`.
std::vector<CableRow> cablesOf(const Cables& cables, DeviceId device);

} // namespace rackwright
