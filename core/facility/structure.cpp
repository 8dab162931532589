#include "core/facility/structure.h"

#include "core/facility/floor/floor_plan.h"

#include <algorithm>
#include <numbers>

namespace rackwright {
namespace {

/// Castors and the cabinet's base. An assumption.
constexpr Length plinth = millimetres(100);

/// Half of an aisle bears a rack's weight, up to 760 mm.
Length reachInto(Length aisle) {
    return std::min(aisle / 2, millimetres(760));
}

} // namespace

Bearing bearingOf(const Load& load, const RackLimits& limits) {
    constexpr double liveLoadInAisles = 75;
    constexpr double cablesAndRaisedFloor = 50;
    const std::optional<Mass> pdu = limits.pdu ? (*limits.pdu)->chassis.mass : std::nullopt;
    const int pdus = limits.feeds ? limits.feeds->sources * limits.feeds->circuitsPerSource : 0;
    Bearing bearing{.mass = load.mass + limits.cabinetMass.value_or(Mass{}) + limits.cableMass.value_or(Mass{}) +
                            pdu.value_or(Mass{}) * pdus,
                    .partial = load.unknownMasses > 0 || !limits.cabinetMass || limits.depth <= Length{},
                    .width = limits.width > Length{} ? *limits.width : usual::rackWidth,
                    .depth = limits.depth > Length{} ? *limits.depth : shallowRackDepth};
    const double footprint = inMetres(bearing.width) * inMetres(bearing.depth);
    const double aisles =
        inMetres(bearing.width) * inMetres(reachInto(limits.coldAisle.value_or(millimetres(usual::coldAisle))) +
                                           reachInto(limits.hotAisle.value_or(millimetres(usual::hotAisle))));
    bearing.kilogramsPerSquareMetre =
        (inKilograms(bearing.mass) + liveLoadInAisles * aisles) / (footprint + aisles) + cablesAndRaisedFloor;
    bearing.footprintKilogramsPerSquareMetre = inKilograms(bearing.mass) / footprint;
    return bearing;
}

std::optional<Stability> stabilityOf(const Rack& rack, const RackLimits& limits, const Bearing& bearing) {
    if (rack.devices.empty() || rack.wholeRackSystem() != nullptr || !(limits.cabinetMass > Mass{})) {
        return std::nullopt;
    }
    // Whatever has no slot, the cabinet included, is taken at half height.
    const double middle = limits.units.value_or(defaultRackUnits) / 2.0;
    double offset = 0;
    Stability stability;
    for (const Device& device : rack.devices) {
        if (!device.slot || !device.mass()) {
            continue;
        }
        offset += (inRackUnits(device.slot->bottom) + inRackUnits(device.height()) / 2 - middle) *
                  (*device.mass() / bearing.mass);
        // Pulled right out, its centre is half its depth beyond the front feet.
        const Length depth = device.type->chassis.outerDepth.value_or(Length{});
        const bool tips =
            depth * inKilograms(*device.mass()) > bearing.depth * inKilograms(bearing.mass - *device.mass());
        stability.tipsOut = tips ? &device : stability.tipsOut;
    }
    stability.centreOfGravity = plinth + rackUnitPitch * (middle + offset);
    stability.tippingDegrees = std::atan(bearing.width / 2 / stability.centreOfGravity) * 180 / std::numbers::pi;
    return stability;
}

} // namespace rackwright
