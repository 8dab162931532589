#pragma once

#include "core/facility/load.h"

namespace rackwright {

/// For the floor's area only. It is the shallowest usual cabinet, and so errs high.
inline constexpr Length shallowRackDepth = millimetres(1070);

/// What a loaded rack does to the floor.
struct Bearing {
    /// Cabinet, equipment, PDUs, cables and coolant.
    Mass mass;
    /// It leaves out the cabinet or a device, or rests on an assumed depth.
    bool partial = false;
    Length width;
    Length depth;
    /// Over its footprint and its share of the aisles, with people and services, by IBM's method.
    double kilogramsPerSquareMetre = 0;
    /// Over its footprint alone. This is not what a slab's rating means.
    double footprintKilogramsPerSquareMetre = 0;
    /// A standing rack may rest on three feet, and a moving one on two castors.
    Mass pointLoad() const { return mass / 3; }
    Mass rollingPointLoad() const { return mass / 2; }
};

Bearing bearingOf(const Load& load, const RackLimits& limits);

/// A metre of tray with that many fibre cables in it, at the 9 g a metre that NVIDIA gives for each.
inline Mass trayLoad(int cables) {
    return kilograms(0.009) * cables;
}

/// How readily a rack falls over.
struct Stability {
    /// Above the floor.
    Length centreOfGravity;
    /// Sideways.
    double tippingDegrees = 0;
    /// The device that would tip it when pulled out on its rails, if any.
    const Device* tipsOut = nullptr;
};

/// None for an empty rack, a rack-scale system, or a cabinet of unknown weight.
std::optional<Stability> stabilityOf(const Rack& rack, const RackLimits& limits, const Bearing& bearing);

} // namespace rackwright
