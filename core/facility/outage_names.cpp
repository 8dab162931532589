#include "core/base/text.h"
#include "core/facility/failures.h"

#include <algorithm>

namespace rackwright {
namespace {

std::string unitName(PlantId id, const PowerChain& chain, const CoolingPools& cooling) {
    if (const MaybeIndex index = chain.find(id)) {
        return chain.units[*index].plant.name;
    }
    for (const CoolingPool& pool : cooling.pools) {
        if (const auto found = std::ranges::find(pool.units, id, &Plant::id); found != pool.units.end()) {
            return found->name;
        }
    }
    return {};
}

/// Everything that `text` could name. Rack PDUs are many, so only those of a rack that it mentions.
std::vector<Outage> candidatesFor(const std::string& text, const PowerChain& chain, const CoolingPools& cooling) {
    std::vector<Outage> outages;
    for (const ChainUnit& unit : chain.units) {
        outages.push_back({Outage::Kind::Unit, unit.plant.id});
        outages.push_back({Outage::Kind::Module, unit.plant.id});
    }
    for (const CoolingPool& pool : cooling.pools) {
        for (const Plant& unit : pool.units) {
            outages.push_back({Outage::Kind::Unit, unit.id});
        }
    }
    for (const RackGroup& group : chain.groups) {
        for (int feed = 0; feed < group.sources; ++feed) {
            outages.push_back({.kind = Outage::Kind::Feed, .room = chain.rooms[group.room].first, .feed = feed});
        }
    }
    for (const auto& rack : chain.racks) {
        const bool named = rack->budgets.cording && text.ends_with(lowered(rack->rack->name));
        const int circuits = named ? rack->budgets.cording->feeds.circuitsPerSource : 0;
        for (int pdu = 0; pdu < rack->sources() * circuits; ++pdu) {
            outages.push_back(
                {.kind = Outage::Kind::Pdu, .rack = rack->rack->id, .feed = pdu / circuits, .circuit = pdu % circuits});
        }
    }
    return outages;
}

} // namespace

std::string outageName(const Outage& outage, const PowerChain& chain, const CoolingPools& cooling) {
    if (outage.kind == Outage::Kind::Feed) {
        const auto room =
            std::ranges::find_if(chain.rooms, [&](const auto& other) { return other.first == outage.room; });
        return room == chain.rooms.end()
                   ? ""
                   : "Feed " + sourceName(outage.feed) + (chain.rooms.size() > 1 ? " of " + room->second : "");
    }
    if (outage.kind == Outage::Kind::Pdu) {
        const auto rack =
            std::ranges::find(chain.racks, outage.rack, [](const auto& other) { return other->rack->id; });
        return rack == chain.racks.end() || !(*rack)->budgets.cording
                   ? ""
                   : "PDU " + circuitName(outage.feed, outage.circuit, (*rack)->budgets.cording->feeds) + " of " +
                         (*rack)->rack->name;
    }
    const std::string name = unitName(outage.unit, chain, cooling);
    return outage.kind == Outage::Kind::Module && !name.empty() ? "One module of " + name : name;
}

Result<Outage> parseOutage(std::string_view text, const PowerChain& chain, const CoolingPools& cooling) {
    const std::string wanted = lowered(trimmed(text));
    std::vector<std::string> names;
    for (const Outage& outage : candidatesFor(wanted, chain, cooling)) {
        if (lowered(names.emplace_back(outageName(outage, chain, cooling))) == wanted) {
            return outage;
        }
    }
    return fail("no unit, module, feed or rack PDU is named " + inQuotes(text) +
                suggestion(text, {names.begin(), names.end()}));
}

} // namespace rackwright
