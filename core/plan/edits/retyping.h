#pragma once

#include "core/plan/plan.h"

// Changing the types that a plan's equipment is of, in its baseline and in every option.
namespace rackwright {

/// The style of a type that stands in for a model known only from an inventory.
inline constexpr std::string_view standInStyle = "inventory";
/// The estimate that marks a stand-in's height as a guess.
inline constexpr const char* assumedUnitsKey = "assumed_units";

inline bool isStandIn(const Equipment& type) {
    return type.style == standInStyle;
}

/// Records that the user gave a figure, so that it is no longer estimated, derived or unverified.
void markAsStated(Provenance& provenance, const std::string& key);
/// The keys that a source of that making names. None for any other source.
std::vector<std::string> keysStatedIn(std::string_view source);
bool isStatedByUser(const Provenance& provenance, const std::string& key);

/// The catalog item that the user has said a stand-in is, if they have.
OptionalType confirmedAs(const Equipment& standIn, const Catalog& catalog);

/// Applies `change` to every device of the plan.
void changeEveryDevice(Plan& plan, const std::function<void(Device&)>& change);

/// Replaces the plan's copy of each of these items, and points everything that used the old copy to the new one.
Plan withItems(Plan plan, const Catalog& items);

} // namespace rackwright
