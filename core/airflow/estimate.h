#pragma once

#include "core/airflow/room_model.h"
#include "core/airflow/solver/solver.h"
#include "core/base/names.h"

// A room's temperatures against its equipment's limits. It screens, and never enters the verdict.
namespace rackwright::air {

/// What it is called wherever it appears.
inline constexpr std::string_view screeningLabel = "Screening estimate, not CFD";

/// Worst first.
enum class InletState { OverLimit, OverRecommended, Within, Empty };

constexpr bool isTooWarm(InletState value) {
    using enum InletState;
    return isOneOf(value, {OverLimit, OverRecommended});
}

struct RackInlet {
    std::string name;
    RackFacts facts;
    /// From the bottom.
    std::array<std::optional<double>, bandCount> celsius;
    /// Over its height.
    std::optional<double> meanCelsius;
    /// Of those that hold equipment, the band that is nearest to its limit, or furthest over it.
    std::size_t worstBand = 0;
    /// How much of that band's temperature comes back through the rack's own open units.
    double backflowKelvin = 0;
    InletState state = InletState::Empty;

    bool isHotSpot() const { return isTooWarm(state); }
    std::optional<double> worstCelsius() const { return celsius[worstBand]; }
    const std::optional<InletLimit>& limit() const { return facts.limits[worstBand]; }
};

struct RoomEstimate {
    RoomModel model;
    Solution solution;
    /// In the order of the model's. With no map they have no temperatures.
    std::vector<RackInlet> racks;
    /// The rack cooling index, in percent: 100 when no inlet is above, or below, the recommended range.
    std::optional<double> rciHigh;
    std::optional<double> rciLow;
    /// The return temperature index, in percent: above 100 air recirculates, and below it air passes the racks by.
    std::optional<double> rti;
    /// The grid is coarser than was asked for, to keep its cells few enough.
    bool coarsened = false;

    const RackInlet* find(RackId id) const;
    /// Hot spots first, by how near they are to their limits.
    std::vector<const RackInlet*> worstFirst() const;
};

RoomEstimate estimateAir(RoomModel model, const SolveOptions& options = {});

} // namespace rackwright::air

template <>
inline constexpr auto rackwright::namesOf<rackwright::air::InletState> = std::to_array<Named<air::InletState>>({
    {air::InletState::OverLimit, "over-limit", "Over its limit"},
    {air::InletState::OverRecommended, "over-recommended", "Warm"},
    {air::InletState::Within, "within", "Within"},
    {air::InletState::Empty, "empty", "Empty"},
});
