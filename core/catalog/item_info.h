#pragma once

#include "core/base/names.h"
#include "core/base/units.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rackwright {

enum class ItemKind {
    GpuServer,
    RackSystem,
    Appliance,
    Server,
    Storage,
    Switch,
    Panel,
    PowerShelf,
    Pdu,
    Ups,
    Cdu,
    Cooler,
    Rack,
    Cable,
    Optic,
    Accelerator,
    Model,
};

constexpr bool isItEquipment(ItemKind value) {
    using enum ItemKind;
    return isOneOf(value, {GpuServer, RackSystem, Appliance, Server, Storage, Switch});
}

template <>
inline constexpr auto namesOf<ItemKind> = std::to_array<Named<ItemKind>>({
    {ItemKind::GpuServer, "gpu-server", "GPU servers"},
    {ItemKind::RackSystem, "rack-system", "Rack-scale systems"},
    {ItemKind::Appliance, "appliance", "Appliances"},
    {ItemKind::Server, "server", "Servers"},
    {ItemKind::Storage, "storage", "Storage"},
    {ItemKind::Switch, "switch", "Network"},
    {ItemKind::Panel, "panel", "Panels"},
    {ItemKind::PowerShelf, "power-shelf", "Power shelves"},
    {ItemKind::Pdu, "pdu", "Rack PDUs"},
    {ItemKind::Ups, "ups", "UPSs"},
    {ItemKind::Cdu, "cdu", "Coolant distribution"},
    {ItemKind::Cooler, "cooler", "Coolers"},
    {ItemKind::Rack, "rack", "Racks"},
    {ItemKind::Cable, "cable", "Cables"},
    {ItemKind::Optic, "optic", "Optics"},
    {ItemKind::Accelerator, "accelerator", "Accelerators"},
    {ItemKind::Model, "model", "Models"},
});

enum class Availability { Shipping, Legacy, Consumer, Preliminary, CloudOnly };

template <>
inline constexpr auto namesOf<Availability> = std::to_array<Named<Availability>>({
    {Availability::Shipping, "shipping", "Shipping"},
    {Availability::Legacy, "legacy", "Legacy"},
    {Availability::Consumer, "consumer", "Consumer"},
    {Availability::Preliminary, "preliminary", "Preliminary"},
    {Availability::CloudOnly, "cloud-only", "Rented only"},
});

/// How far one figure can be trusted.
enum class Basis { Published, Derived, Unverified, Estimated };

template <>
inline constexpr auto namesOf<Basis> = std::to_array<Named<Basis>>({
    {Basis::Published, "published", "Published"},
    {Basis::Derived, "derived", "Derived"},
    {Basis::Unverified, "unverified", "Unverified"},
    {Basis::Estimated, "estimated", "Estimate"},
});

/// Where an item's figures come from. Figures are named by their catalog keys, such as "max_w".
struct Provenance {
    std::string date;
    std::vector<std::string> sources;
    std::vector<std::string> unverified;
    std::vector<std::string> derived;
    /// The method behind each estimated figure.
    std::map<std::string, std::string> estimates;

    Basis basisOf(const std::string& key) const;
    bool operator==(const Provenance&) const = default;
};

/// What every catalog item has.
struct ItemInfo {
    std::string id;
    ItemKind kind = ItemKind::Server;
    std::string vendor;
    std::string model;
    Availability status = Availability::Shipping;
    std::string notes;
    /// Indicative, in US dollars.
    std::optional<Money> price;
    std::string priceDate;
    std::optional<double> leadTimeWeeks;
    Provenance provenance;

    /// "NVIDIA DGX H100"
    std::string name() const;
    bool operator==(const ItemInfo&) const = default;
};

} // namespace rackwright
