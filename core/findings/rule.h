#pragma once

#include "core/base/names.h"

#include <optional>
#include <vector>

namespace rackwright {

/// Worst first.
enum class Severity { Error, Warning, NotAssessed };
template <>
inline constexpr auto namesOf<Severity> = std::to_array<Named<Severity>>({
    {Severity::Error, "error", "Error"},
    {Severity::Warning, "warning", "Warning"},
    {Severity::NotAssessed, "not-assessed", "Not assessed"},
});

enum class Resource { Space, Power, AirCooling, LiquidCooling, Weight, Network, Storage, Other };

template <>
inline constexpr auto namesOf<Resource> = std::to_array<Named<Resource>>({
    {Resource::Space, "space", "Space"},
    {Resource::Power, "power", "Power"},
    {Resource::AirCooling, "air-cooling", "Air cooling"},
    {Resource::LiquidCooling, "liquid-cooling", "Liquid cooling"},
    {Resource::Weight, "weight", "Weight"},
    {Resource::Network, "network", "Network"},
    {Resource::Storage, "storage", "Storage"},
    {Resource::Other, "other", "Other"},
});

/// An ordinary edit that would clear a finding.
enum class Fix { AddFeeds, LargerCircuits, RebalanceCords, MoveDevice, PlaceUnracked, AddModule, AddCooler, AddCdu };

template <>
inline constexpr auto namesOf<Fix> = std::to_array<Named<Fix>>({
    {Fix::AddFeeds, "add-feeds", "Add feeds"},
    {Fix::LargerCircuits, "larger-circuits", "Use larger circuits"},
    {Fix::RebalanceCords, "rebalance-cords", "Rebalance cords"},
    {Fix::MoveDevice, "move-device", "Move equipment"},
    {Fix::PlaceUnracked, "place-unracked", "Rack the device"},
    {Fix::AddModule, "add-module", "Add modules"},
    {Fix::AddCooler, "add-cooler", "Add a cooler"},
    {Fix::AddCdu, "add-cdu", "Add a CDU"},
});

/// The checklist is answered topic by topic.
enum class Topic { Power, Air, Liquid, Weight, Space, Floor, Network, Storage, Workload, Cost, Checklist, Other };
template <>
inline constexpr auto namesOf<Topic> = std::to_array<Named<Topic>>({
    {Topic::Power, "power", "Power"},
    {Topic::Air, "air", "Air cooling"},
    {Topic::Liquid, "liquid", "Liquid cooling"},
    {Topic::Weight, "weight", "Weight"},
    {Topic::Space, "space", "Space"},
    {Topic::Floor, "floor", "Floor plan"},
    {Topic::Network, "network", "Networks"},
    {Topic::Storage, "storage", "Storage"},
    {Topic::Workload, "workload", "Workloads"},
    {Topic::Cost, "cost", "Costs"},
    {Topic::Checklist, "checklist", "Checklist"},
    {Topic::Other, "other", "Other"},
});

/// Who acts on a finding.
enum class Trade { Electrical, Mechanical, Structural, It, Facilities };
template <>
inline constexpr auto namesOf<Trade> = std::to_array<Named<Trade>>({
    {Trade::Electrical, "electrical", "Electrical"},
    {Trade::Mechanical, "mechanical", "Mechanical"},
    {Trade::Structural, "structural", "Structural"},
    {Trade::It, "it", "IT"},
    {Trade::Facilities, "facilities", "Facilities"},
});

/// Where a finding is mended. With OfSubject, that is wherever its rack, unit or room is edited.
enum class RulePage { OfSubject, Inventory, Floor, Cooling, Network, Matrix, Checklist };

/// What the rules of one group share.
struct RuleGroup {
    Topic topic;
    Resource resource;
    Trade trade;
    RulePage page = RulePage::OfSubject;
};

/// What sets a rule's findings apart in verdicts and in the works.
enum class RuleNature {
    Plain,
    /// Only brief peaks break it.
    Transient,
    /// A limit of the site is not stated, so more equipment seems to fit than may.
    UnstatedLimit,
    /// A room lacks so many kW, which can be priced without a design.
    RoomShortfall,
};

/// How much rests on a figure that is missing.
enum class Stake { Low, Medium, High };

template <>
inline constexpr auto namesOf<Stake> = std::to_array<Named<Stake>>({
    {Stake::Low, "low", "Low"},
    {Stake::Medium, "medium", "Medium"},
    {Stake::High, "high", "High"},
});

struct RuleDetails {
    /// Its authority.
    std::string_view source;
    /// The better first.
    std::vector<Fix> fixes;
    /// The keys of the fields that answer it.
    std::vector<std::string_view> fields;
    Stake stake = Stake::Medium;
    /// Its severity where the limit is only advised, or where the user chose the risk.
    std::optional<Severity> milder;
    RuleNature nature = RuleNature::Plain;
    /// How the verdict's headline words it, where no budget does.
    std::string_view cause;
};

/// One check. Each is declared once, in rules.h, and is known by its address.
struct Rule : RuleGroup, RuleDetails {
    Rule(const RuleGroup& group, std::string_view name, Severity usual, RuleDetails details = {});
    Rule(const Rule&) = delete;
    Rule& operator=(const Rule&) = delete;

    /// As in the JSON and in waivers, so it never changes.
    std::string_view id;
    Severity severity;
};

/// In the order of rules.h.
const std::vector<const Rule*>& allRules();

} // namespace rackwright
