#include "core/plan/name_search.h"

#include "core/base/text.h"
#include "core/plan/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

/// Matches by how well they do: whole, at the start, and anywhere.
class Ranking {
public:
    Ranking(std::string_view query, std::size_t most) : query_(lowered(trimmed(query))), most_(most) {}

    template <class Describe>
    bool consider(std::string_view name, const Describe& describe) {
        const std::string lower = lowered(name);
        if (query_.empty() || lower.find(query_) == std::string::npos) {
            return false;
        }
        std::vector<NameMatch>& rank = ranks_.at((lower == query_ ? 0 : 1) + (lower.starts_with(query_) ? 0 : 1));
        if (rank.size() < most_) {
            rank.push_back(describe());
        }
        return true;
    }

    std::vector<NameMatch> best() && {
        std::vector<NameMatch> all;
        for (std::vector<NameMatch>& rank : ranks_) {
            std::ranges::move(rank, std::back_inserter(all));
        }
        all.resize(std::min(all.size(), most_));
        return all;
    }

private:
    std::string query_;
    std::size_t most_;
    std::array<std::vector<NameMatch>, 3> ranks_;
};

} // namespace

std::vector<NameMatch> findByName(const Site& site, std::string_view query, std::size_t most) {
    Ranking ranking(query, most);
    for (const Room& room : site.rooms) {
        for (const Shared<Rack>& rack : room.racks) {
            ranking.consider(rack->name, [&] { return NameMatch{{rack->name, rack->id}, "Rack in " + room.name}; });
        }
    }
    for (const Plant& unit : site.plant) {
        ranking.consider(unit.name, [&] {
            return NameMatch{{.name = unit.name, .plant = unit.id}, std::string(labelOf(unit.kind))};
        });
    }
    for (const Located& found : allDevices(site)) {
        const Device& device = *found.device;
        const auto describe = [&] {
            const std::string place =
                found.rack == nullptr
                    ? "Not racked"
                    : found.rack->name + " " + spanText(device, rulerOf(limitsOf(*found.rack, site.standards)));
            return NameMatch{{.name = device.name, .device = device.id}, place + " · " + device.type->info.model};
        };
        if (!ranking.consider(device.name, describe) && device.record &&
            !ranking.consider((*device.record)->serial, describe)) {
            ranking.consider((*device.record)->assetTag, describe);
        }
    }
    return std::move(ranking).best();
}

} // namespace rackwright
