#include "core/network/cables.h"

#include "core/network/media.h"
#include "core/network/routes.h"
#include "core/plan/occupancy.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <unordered_map>

namespace rackwright {
namespace {

using Counts = std::map<std::pair<const Equipment*, Length>, int>;

/// A socket for one optic, or for one end of a cable.
struct Cage {
    int ports = 1;
    /// Another that shares a link with it; the first of a bundle is its own.
    std::size_t joined = 0;
    Length longest;
    const Equipment* optic = nullptr;
    bool counted = false;
};

/// The links of one bundle: all that are tied together by the cages that they share.
using Bundle = std::span<const std::size_t>;

class MediaChooser {
public:
    MediaChooser(const Network& network, const Cables& cables, const Routes& routes)
        : network_(network), media_(network.linking, cables.catalog), runs_(network.links.size()) {
        for (std::size_t index = 0; index < runs_.size(); ++index) {
            const Link& link = network.links[index];
            runs_[index].routed = routes.between(cables.members[static_cast<std::size_t>(link.from)],
                                                 cables.members[static_cast<std::size_t>(link.to)]);
            const std::array ends{cageAt(link.from, link.fromPort, portsInLowerCage(network, index, cables.members)),
                                  cageAt(link.to, link.toPort, network.linking.portsInCage)};
            ends_.push_back(ends);
            const std::size_t one = firstOf(ends[0]);
            const std::size_t other = firstOf(ends[1]);
            cages_[std::max(one, other)].joined = std::min(one, other);
        }
    }

    std::vector<CableRun> choose(Counts& counts, int& lastNumber) && {
        std::vector<std::size_t> order;
        std::vector<std::size_t> bundleOf(runs_.size());
        for (std::size_t link = 0; link < runs_.size(); ++link) {
            if (isCarried(link)) {
                order.push_back(link);
                bundleOf[link] = firstOf(ends_[link][0]);
                for (const std::size_t cage : ends_[link]) {
                    cages_[cage].longest = std::max(cages_[cage].longest, *runs_[link].routed);
                }
            }
        }
        std::ranges::stable_sort(order, {}, [&](std::size_t link) { return bundleOf[link]; });
        for (auto first = order.begin(); first != order.end();) {
            const auto end =
                std::find_if(first, order.end(), [&](std::size_t link) { return bundleOf[link] != bundleOf[*first]; });
            carry({first, end}, counts, lastNumber);
            first = end;
        }
        return std::move(runs_);
    }

private:
    std::size_t cageAt(int member, int port, int ports) {
        const std::int64_t key = std::int64_t{member} << 20 | port / ports;
        const auto [entry, isNew] = indexes_.try_emplace(key, cages_.size());
        if (isNew) {
            cages_.push_back({ports, cages_.size()});
        }
        return entry->second;
    }

    std::size_t firstOf(std::size_t cage) {
        while (cages_[cage].joined != cage) {
            cage = cages_[cage].joined = cages_[cages_[cage].joined].joined;
        }
        return cage;
    }

    bool isCarried(std::size_t link) {
        const int ports = cages_[ends_[link][0]].ports;
        if (!reaches_.contains(ports)) {
            reaches_[ports] = media_.reach(ports, network_.linking.portsInCage);
        }
        return runs_[link].routed && !exceeds(*runs_[link].routed, reaches_[ports]);
    }

    /// A cable with its ends fitted joins one cage to another like it, or splits to single ports.
    const Equipment* assemblyFor(Bundle bundle) const {
        const auto& [lower, upper] = ends_[bundle.front()];
        const auto suits = [&](std::size_t link) {
            const int ports = cages_[ends_[link][0]].ports;
            return ends_[link][1] == upper && (ports == 1 || (ends_[link][0] == lower && ports == cages_[upper].ports));
        };
        return std::ranges::all_of(bundle, suits) ? media_.assembly(cages_[upper].ports, cages_[upper].longest)
                                                  : nullptr;
    }

    /// A twin optic that serves a single port still takes a fibre for each of its halves.
    int fibresOf(std::size_t link) const {
        const Cage& cage = cages_[ends_[link][1]];
        return cage.ports == 1 && cage.optic->network.connector.starts_with("twin") ? 2 : 1;
    }

    /// Gives every cage its optic for that fibre. Returns the price of it all; none if some link is out of reach.
    std::optional<double> tryFibre(const Equipment& fibre, Bundle bundle) {
        for (const std::size_t link : bundle) {
            cages_[ends_[link][0]].optic = cages_[ends_[link][1]].optic = nullptr;
        }
        double price = 0;
        for (const std::size_t link : bundle) {
            for (const std::size_t end : ends_[link]) {
                if (Cage& cage = cages_[end]; cage.optic == nullptr) {
                    cage.optic = media_.optic(fibre, cage.ports, cage.longest);
                    if (cage.optic == nullptr) {
                        return std::nullopt;
                    }
                    price += rankingPriceOf(*cage.optic);
                }
            }
            price += rankingPriceOf(fibre) * fibresOf(link);
        }
        return price;
    }

    static Length stockOf(const Equipment& cable, Length routed) {
        return std::min(stockLength(routed), cable.network.reach.value_or(routed));
    }

    void carry(Bundle bundle, Counts& counts, int& lastNumber) {
        const Equipment* assembly = assemblyFor(bundle);
        const Equipment* cheapest = assembly;
        double lowest = assembly != nullptr ? rankingPriceOf(*assembly) : HUGE_VAL;
        for (const Equipment* fibre : media_.fibres()) {
            if (const std::optional<double> price = tryFibre(*fibre, bundle); price && *price < lowest) {
                lowest = *price;
                cheapest = fibre;
            }
        }
        if (cheapest == nullptr) {
            return;
        }
        if (cheapest == assembly) {
            const Length stock = stockOf(*assembly, cages_[ends_[bundle.front()][1]].longest);
            ++counts[{assembly, stock}];
            ++lastNumber;
            for (const std::size_t link : bundle) {
                runs_[link] = {.routed = runs_[link].routed, .stock = stock, .cable = assembly, .number = lastNumber};
            }
            return;
        }
        tryFibre(*cheapest, bundle);
        for (const std::size_t link : bundle) {
            const auto& [lower, upper] = ends_[link];
            CableRun& run = runs_[link];
            run = {run.routed,  stockOf(*cheapest, *run.routed), cheapest, cages_[lower].optic, cages_[upper].optic,
                   ++lastNumber};
            counts[{cheapest, run.stock}] += fibresOf(link);
            for (const std::size_t end : ends_[link]) {
                counts[{cages_[end].optic, {}}] += std::exchange(cages_[end].counted, true) ? 0 : 1;
            }
        }
    }

    const Network& network_;
    Media media_;
    std::vector<CableRun> runs_;
    std::vector<std::array<std::size_t, 2>> ends_;
    std::vector<Cage> cages_;
    std::unordered_map<std::int64_t, std::size_t> indexes_;
    std::map<int, Length> reaches_;
};

CableRow::End endAt(const Cables& cables, int index, std::string port, const Equipment* optic) {
    const Member& member = cables.members[static_cast<std::size_t>(index)];
    CableRow::End end{.device = member.device->name, .port = std::move(port)};
    if (member.rack != nullptr) {
        const bool usual = !member.rack->zone && member.rack->ownLimits == RackLimits{} &&
                           !cables.site->standards.rack.numbering && !cables.site->standards.rack.cabinet;
        end.rack = member.rack->name;
        // Working out a rack's limits for each of many thousand links is slow, and seldom changes a label.
        end.place = spanText(*member.device, usual ? Ruler{} : rulerOf(limitsOf(*member.rack, cables.site->standards)));
    }
    end.optic = optic != nullptr ? optic->info.model : "";
    return end;
}

} // namespace

Cables routeCables(const Site& site, const Catalog& catalog) {
    Cables cables{.site = std::make_shared<const Site>(site), .catalog = catalog};
    cables.members = membersOf(*cables.site);
    cables.wiring = wire(cables.members, *site.cluster);
    if (cables.wiring.empty()) {
        return cables;
    }
    const Routes routes(site);
    Counts counts;
    int lastNumber = 0;
    for (const Network& network : cables.wiring) {
        cables.runs.push_back(MediaChooser(network, cables, routes).choose(counts, lastNumber));
        cables.unresolvedLinks += static_cast<int>(std::ranges::count(cables.runs.back(), nullptr, &CableRun::cable));
    }
    for (const auto& [item, quantity] : counts) {
        const Equipment& type = *item.first;
        cables.quantities[{type.info.id, item.second}] = quantity;
        // A cable's draw is that of each end.
        cables.power += type.draw.sustained.value_or(Power{}) * quantity * (type.info.kind == ItemKind::Cable ? 2 : 1);
    }
    return cables;
}

CableRow rowOf(const Cables& cables, std::size_t network, std::size_t link) {
    const Network& owner = cables.wiring[network];
    const Link& ends = owner.links[link];
    const CableRun& run = cables.runs[network][link];
    const bool carried = run.cable != nullptr;
    return {.label = carried ? fmt::format("C{:05}", run.number) : "",
            .network = owner.key.role,
            .gbps = owner.linking.gbps,
            .from = endAt(cables, ends.from, lowerPortName(owner, link, cables.members), run.fromOptic),
            .to = endAt(cables, ends.to, switchPortName(owner, ends.toPort), run.toOptic),
            .cable = carried      ? run.cable->info.model
                     : run.routed ? "Out of reach"
                                  : "Not routed",
            .routed = run.routed,
            .stock = carried ? std::optional(run.stock) : std::nullopt};
}

std::vector<CableRow> cablesOf(const Cables& cables, DeviceId device) {
    const auto member = std::ranges::find(cables.members, device, [](const Member& one) { return one.device->id; }) -
                        cables.members.begin();
    std::vector<CableRow> rows;
    for (std::size_t network = 0; network < cables.wiring.size(); ++network) {
        const std::vector<Link>& links = cables.wiring[network].links;
        for (std::size_t link = 0; link < links.size(); ++link) {
            if (links[link].from == member || links[link].to == member) {
                rows.push_back(rowOf(cables, network, link));
            }
            if (links[link].to == member) {
                std::swap(rows.back().from, rows.back().to);
            }
        }
    }
    return rows;
}

} // namespace rackwright
