#include "core/import/catalog/catalog_listing.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/catalog/item_text.h"
#include "core/import/catalog/netbox_types.h"
#include "core/plan/edits/retyping.h"
#include "core/store/catalog/catalog_json.h"

#include <algorithm>
#include <sstream>

namespace rackwright {
namespace {

bool holds(const Catalog& catalog, const std::string& id) {
    return catalog.equipment.contains(id) || catalog.accelerators.contains(id) || catalog.models.contains(id);
}

ItemOrigin originOf(const ItemInfo& item, const Catalog& library, const Catalog& own) {
    if (!holds(own, item.id)) {
        return holds(library, item.id) ? ItemOrigin::BuiltIn : ItemOrigin::PlanOnly;
    }
    if (holds(builtInCatalog(), item.id)) {
        return ItemOrigin::Corrected;
    }
    return isFromNetbox(item) ? ItemOrigin::Netbox : ItemOrigin::Own;
}

bool isIn(ItemScope scope, const ListedItem& item) {
    switch (scope) {
    case ItemScope::Own: return item.origin != ItemOrigin::BuiltIn && item.origin != ItemOrigin::PlanOnly;
    case ItemScope::InPlan: return item.inPlan;
    case ItemScope::ToReview: return item.toReview;
    default: return true;
    }
}

} // namespace

CatalogListing::CatalogListing(const Catalog& library, const Catalog& own, const Catalog& inPlan)
    : catalog_(library.over(inPlan)) {
    std::erase_if(catalog_.equipment,
                  [](const auto& entry) { return isStandIn(*entry.second) || entry.second->isReservation(); });
    for (const ItemInfo* item : catalog_.list()) {
        const auto equipment = catalog_.equipment.find(item->id);
        const std::string chip = equipment == catalog_.equipment.end() ? "" : equipment->second->compute.accelerator;
        items_.push_back(
            {item, originOf(*item, library, own), holds(inPlan, item->id), needsPowerReview(*item),
             lowered(item->name() + " " + item->id + " " + std::string(labelOf(item->kind)) + " " + chip)});
    }
    std::ranges::sort(items_, {},
                      [](const ListedItem& item) { return std::tie(item.origin, item.info->kind, item.words); });
}

std::vector<const ListedItem*> CatalogListing::search(std::string_view query, ItemScope scope,
                                                      std::optional<ItemKind> kind) const {
    std::vector<std::string> wanted;
    std::istringstream words(lowered(query));
    for (std::string word; words >> word;) {
        wanted.push_back(word);
    }
    std::vector<const ListedItem*> found;
    for (const ListedItem& item : items_) {
        const auto has = [&](const std::string& word) { return item.words.find(word) != std::string::npos; };
        if (isIn(scope, item) && (!kind || item.info->kind == kind) && std::ranges::all_of(wanted, has)) {
            found.push_back(&item);
        }
    }
    return found;
}

const ListedItem* CatalogListing::find(std::string_view id) const {
    const auto found = std::ranges::find_if(items_, [&](const ListedItem& item) { return item.info->id == id; });
    return found == items_.end() ? nullptr : &*found;
}

std::string CatalogListing::summary() const {
    std::vector<std::string> parts;
    for (const auto& [origin, words] : {std::pair(ItemOrigin::BuiltIn, " built in"),
                                        {ItemOrigin::Own, " of your own"},
                                        {ItemOrigin::Corrected, " changed by you"},
                                        {ItemOrigin::Netbox, " from NetBox"},
                                        {ItemOrigin::PlanOnly, " only in this plan"}}) {
        if (const auto count = std::ranges::count(items_, origin, &ListedItem::origin); count > 0) {
            parts.push_back(formatNumber(static_cast<double>(count)) + words);
        }
    }
    return formatCount(static_cast<double>(items_.size()), "item") +
           (parts.size() > 1 ? ": " + listed(parts) : ", all built in");
}

std::string figuresOf(const ItemInfo& item, const Catalog& catalog, Units units) {
    switch (item.kind) {
    case ItemKind::Accelerator: return briefOf(*catalog.accelerators.at(item.id));
    case ItemKind::Model:
        return formatScaled(static_cast<double>(parameterCount(catalog.models.at(item.id)->shape))) + " parameters";
    default: return briefOf(*catalog.equipment.at(item.id), units);
    }
}

std::string_view singularOf(ItemKind kind) {
    constexpr std::array<std::string_view, namesOf<ItemKind>.size()> names{
        "GPU server",  "Rack-scale system", "Appliance", "Server", "Storage", "Switch", "Panel",
        "Power shelf", "Rack PDU",          "UPS",       "CDU",    "Cooler",  "Rack",   "Cable",
        "Optic",       "Accelerator",       "Model"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string doubtAbout(const ItemInfo& item, const std::string& key) {
    switch (item.provenance.basisOf(key)) {
    case Basis::Estimated: return "Estimate. " + item.provenance.estimates.at(key);
    case Basis::Unverified: return "Not seen in any source.";
    case Basis::Derived: return "Derived from other figures.";
    default: return {};
    }
}

std::string sourcesOf(const ItemInfo& item) {
    std::string text = item.provenance.date.empty() ? "" : "As of " + item.provenance.date;
    for (const std::string& source : item.provenance.sources) {
        text += (text.empty() ? "" : "\n") + source;
    }
    return text;
}

} // namespace rackwright
