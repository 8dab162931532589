#pragma once

#include "core/catalog/catalog.h"
#include "core/workload/workload.h"

#include <span>

namespace rackwright {

/// What the decision matrix scores.
enum class Criterion { Cost, Memory, Bandwidth, Compute, Latency, Interconnect, Storage, Software, Energy, LeadTime };

template <>
inline constexpr auto namesOf<Criterion> = std::to_array<Named<Criterion>>({
    {Criterion::Cost, "cost", "Cost"},
    {Criterion::Memory, "memory", "Memory"},
    {Criterion::Bandwidth, "bandwidth", "Memory bandwidth"},
    {Criterion::Compute, "compute", "Compute"},
    {Criterion::Latency, "latency", "Latency"},
    {Criterion::Interconnect, "interconnect", "Interconnect"},
    {Criterion::Storage, "storage", "Storage throughput"},
    {Criterion::Software, "software", "Software"},
    {Criterion::Energy, "power", "Power"},
    {Criterion::LeadTime, "lead_time", "Lead time"},
});

/// One number for each criterion.
struct PerCriterion {
    std::array<double, namesOf<Criterion>.size()> values{};

    double& operator[](Criterion criterion) { return values.at(static_cast<std::size_t>(criterion)); }
    double operator[](Criterion criterion) const { return values.at(static_cast<std::size_t>(criterion)); }
    /// Each as a share of their sum; equal shares when all are zero.
    PerCriterion shares() const;
    bool operator==(const PerCriterion&) const = default;
};

/// What one class of workload usually depends on: a row of the reference view, and the default weights.
struct Profile {
    std::string_view key;
    std::string_view name;
    std::string_view memory;
    std::string_view compute;
    std::string_view interconnect;
    std::string_view latency;
    std::string_view hosting;
    PerCriterion weights;
};

std::span<const Profile> allProfiles();
/// The one that the user chose, or else the one that suits the workload's kind and its model's size.
const Profile& profileOf(const Workload& workload, const Catalog& catalog);
/// The profile's weights with the user's changes.
PerCriterion weightsOf(const Workload& workload, const Catalog& catalog);

} // namespace rackwright
