#include "core/catalog/item_text.h"

#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/base/text.h"

#include <algorithm>
#include <sstream>

namespace rackwright {
namespace {

std::string marked(const ItemInfo& info, const char* key, const std::string& figure) {
    return (info.provenance.basisOf(key) == Basis::Estimated ? "~" : "") + figure;
}

std::string sizeOf(const Equipment& item) {
    const Chassis& chassis = item.chassis;
    const bool byHeight = chassis.height && (chassis.mounting == Mounting::Rack || item.info.kind == ItemKind::Rack);
    return byHeight ? formatHeight(*chassis.height) : std::string(labelOf(chassis.mounting));
}

} // namespace

std::string briefOf(const Equipment& item, Units units) {
    std::vector<std::string> parts{sizeOf(item)};
    if (item.network.ports && item.network.portGbps) {
        parts.push_back(formatNumber(*item.network.ports) + " × " + formatNumber(*item.network.portGbps) + "G");
    }
    if (item.rating.capacity) {
        parts.push_back("rated " + marked(item.info, "capacity_kw", formatPower(*item.rating.capacity)));
    } else if (item.draw.sustained != Power{}) {
        parts.push_back(item.draw.sustained ? marked(item.info, "max_w", formatPower(*item.draw.sustained))
                                            : "draw unknown");
    }
    if (item.chassis.mass && item.goesInRack() && !item.fillsRack()) {
        parts.push_back(marked(item.info, "weight_kg", units.mass(*item.chassis.mass)));
    }
    if (item.accelerators() > 0) {
        parts.emplace_back(item.cooling.method == CoolingMethod::Liquid ? "liquid" : "air");
    }
    return joined(parts, " · ");
}

std::string briefOf(const Accelerator& item) {
    std::vector<std::string> parts;
    if (item.labelGigabytes) {
        parts.push_back(marked(item.info, "memory_gb", formatUpTo(*item.labelGigabytes, 1) + " GB"));
    }
    if (item.memoryGigabytesPerSecond) {
        parts.push_back(marked(item.info, "mem_bw_gb_s", formatNumber(*item.memoryGigabytesPerSecond) + " GB/s"));
    }
    parts.push_back(item.tdp ? marked(item.info, "tdp_w", formatPower(*item.tdp)) : "draw unknown");
    return joined(parts, " · ");
}

Working factsOf(const Equipment& item, Units units) {
    Working facts{
        {"Size",
         sizeOf(item) + (item.chassis.mounting == Mounting::Rack && !item.chassis.fullDepth ? ", shallow" : "")}};
    const auto add = [&](const char* label, const char* key, const auto& figure, const auto& format) {
        const Basis basis = item.info.provenance.basisOf(key);
        const bool doubtful = basis == Basis::Estimated || basis == Basis::Unverified;
        facts.push_back(
            {label, figure ? format(*figure) + (doubtful ? " (" + lowered(labelOf(basis)) + ")" : "") : "Unknown"});
    };
    if (item.accelerators() > 0) {
        facts.push_back({"Accelerators", formatNumber(item.accelerators())});
    }
    add("Maximum draw", "max_w", item.draw.sustained, formatPower);
    if (item.draw.peak) {
        add("Transient peak", "peak_w", item.draw.peak, formatPower);
    }
    if (item.draw.sustained != Power{}) {
        add("Supplies", "psus_needed", item.supplies.count, [&](int count) {
            return item.supplies.neededForFullSpeed
                       ? formatNumber(*item.supplies.neededForFullSpeed) + " of " + formatNumber(count)
                       : formatNumber(count);
        });
        facts.push_back({"Cooled by", std::string(labelOf(item.cooling.method))});
    }
    if (item.cooling.method == CoolingMethod::Liquid) {
        add("Heat to liquid", "liquid_fraction", item.cooling.liquidFraction, formatPercent);
    }
    add("Weight", "weight_kg", item.chassis.mass, [units](Mass mass) { return units.mass(mass); });
    add("Price", "price_usd", item.info.price, formatDollars);
    add("Lead time", "lead_time_weeks", item.info.leadTimeWeeks,
        [](double weeks) { return formatCount(weeks, "week"); });
    return facts;
}

bool matchesSearch(const Equipment& item, std::string_view query) {
    const std::string haystack =
        lowered(item.info.name() + " " + item.info.id + " " + std::string(labelOf(item.info.kind)) + " " +
                std::string(keyOf(item.info.kind)) + " " + item.compute.accelerator + " " + item.style + " " +
                item.network.fabric + (item.cooling.method == CoolingMethod::Liquid ? " liquid" : ""));
    std::istringstream words(lowered(query));
    for (std::string word; words >> word;) {
        if (haystack.find(word) == std::string::npos) {
            return false;
        }
    }
    return true;
}

std::vector<const Equipment*> searchRackable(const Catalog& catalog, std::string_view query) {
    std::vector<const Equipment*> found;
    for (const auto& [id, item] : catalog.equipment) {
        if (item->goesInRack() && (query.empty() || matchesSearch(*item, query))) {
            found.push_back(&*item);
        }
    }
    std::ranges::stable_sort(found, {}, [](const Equipment* item) {
        return std::tuple(item->info.kind, item->info.status, item->info.vendor == "Generic",
                          std::string_view(item->info.vendor), std::string_view(item->info.model));
    });
    return found;
}

} // namespace rackwright
