#pragma once

#include "core/document/drawings/floor_drawing.h"

#include <unordered_map>

// Colouring devices and racks by a figure. An unknown figure has a colour of its own, and is never in the lowest band.
namespace rackwright {

struct LegendEntry {
    Ink ink = Ink::None;
    std::string label;

    bool operator==(const LegendEntry&) const = default;
};

using Legend = std::vector<LegendEntry>;

enum class ColourBy { Role, Power, Heat, Weight, Tenant, Workload, Status, Finding };

template <>
inline constexpr auto namesOf<ColourBy> = std::to_array<Named<ColourBy>>({
    {ColourBy::Role, "role", "Role"},
    {ColourBy::Power, "power", "Power"},
    {ColourBy::Heat, "heat", "Heat to air"},
    {ColourBy::Weight, "weight", "Weight"},
    {ColourBy::Tenant, "tenant", "Tenant or pool"},
    {ColourBy::Workload, "workload", "Workload"},
    {ColourBy::Status, "status", "Existing or planned"},
    {ColourBy::Finding, "finding", "Finding"},
});

/// The colours of devices in an elevation.
struct DeviceShading {
    Legend legend;
    /// Gives the colours of one rack's devices.
    std::function<std::function<Ink(const Device&)>(const Rack&)> inksOf;
};

/// It keeps the evaluation alive.
DeviceShading shadingOf(ColourBy by, const Plan& plan, const Site& site,
                        const std::shared_ptr<const Evaluation>& evaluation);

enum class Overlay { Status, Density, PowerLeft, Cooling, FloorLoad, Findings, Fit, Phase };

template <>
inline constexpr auto namesOf<Overlay> = std::to_array<Named<Overlay>>({
    {Overlay::Status, "status", "Existing or planned"},
    {Overlay::Density, "density", "Density"},
    {Overlay::PowerLeft, "power-left", "Power left"},
    {Overlay::Cooling, "cooling", "Air cooling used"},
    {Overlay::FloorLoad, "floor-load", "Floor load"},
    {Overlay::Findings, "findings", "Findings"},
    {Overlay::Fit, "fit", "Where does this fit?"},
    {Overlay::Phase, "phase", "Build phase"},
});

/// Phases beyond the sixth share its colour.
Ink inkOfPhase(int phase);

/// The colours and figures of racks on a floor.
struct RackShading {
    Legend legend;
    std::function<RackShade(RackId)> shadeOf;
};

/// `candidate` is what Overlay::Fit finds places for. It keeps the evaluation alive.
RackShading shadingOf(Overlay overlay, const std::shared_ptr<const Evaluation>& evaluation,
                      const OptionalType& candidate);

} // namespace rackwright
