#pragma once

#include "core/base/measures.h"
#include "core/catalog/catalog.h"

// Every item that a user can see, with where it comes from.
namespace rackwright {

enum class ItemOrigin { Own, Corrected, PlanOnly, BuiltIn, Netbox };

template <>
inline constexpr auto namesOf<ItemOrigin> = std::to_array<Named<ItemOrigin>>({
    {ItemOrigin::Own, "own", "Yours"},
    {ItemOrigin::Corrected, "corrected", "Changed by you"},
    {ItemOrigin::PlanOnly, "plan-only", "Only in this plan"},
    {ItemOrigin::BuiltIn, "built-in", "Built in"},
    {ItemOrigin::Netbox, "netbox", "NetBox"},
});

enum class ItemScope { All, Own, InPlan, ToReview };

struct ListedItem {
    /// It points into the listing's catalogs.
    const ItemInfo* info = nullptr;
    ItemOrigin origin = ItemOrigin::BuiltIn;
    bool inPlan = false;
    bool toReview = false;
    /// What a search looks in.
    std::string words;
};

class CatalogListing {
public:
    CatalogListing() = default;
    /// `library` is `own` over the built-in items.
    CatalogListing(const Catalog& library, const Catalog& own, const Catalog& inPlan);

    /// Those with every word of the query, the user's first and NetBox's last.
    std::vector<const ListedItem*> search(std::string_view query, ItemScope scope, std::optional<ItemKind> kind) const;
    /// Null if there is none.
    const ListedItem* find(std::string_view id) const;
    const Catalog& catalog() const { return catalog_; }
    /// "4,600 items: 151 built in and 4,449 from NetBox"
    std::string summary() const;

private:
    Catalog catalog_;
    std::vector<ListedItem> items_;
};

/// "8U · 10.2 kW · 130 kg · air", for an item of `catalog`.
std::string figuresOf(const ItemInfo& item, const Catalog& catalog, Units units = {});

/// "GPU server"
std::string_view singularOf(ItemKind kind);

/// Why a figure is not to be taken as published; empty if it is.
std::string doubtAbout(const ItemInfo& item, const std::string& key);

/// An item's date and sources, a line each.
std::string sourcesOf(const ItemInfo& item);

} // namespace rackwright
