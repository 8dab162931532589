#pragma once

#include "core/plan/site.h"

namespace rackwright {

/// What equipment draws over a year. The audit and the costs both rest on it.
struct MeanDraw {
    /// With no work to do, and what full use adds to that.
    Power resting;
    Power working;
};

/// Of one device that draws at most `most`.
MeanDraw meanDrawOf(const Equipment& type, Power most);

/// What some devices ask of a rack or a room. Each sum covers the known figures; the counts say how many are not.
struct Load {
    /// At each device's sustained maximum.
    Power power;
    /// With each device at its transient peak, where it has one.
    Power peak;
    /// A device with no typical draw counts at its sustained maximum.
    Power typical;
    Power idle;
    /// As in MeanDraw.
    Power resting;
    Power working;
    Power heatToAir;
    Power heatToLiquid;
    /// The part of heatToLiquid that rear doors take from the air.
    Power heatToDoors;
    /// The part that needs the room's CDUs, and its coolant.
    Power heatToCdus;
    /// The draw of liquid-cooled devices whose share is not known.
    Power drawOfUnknownShare;
    Flow coolantFlow;
    /// Of room air.
    Flow airflow;
    Mass mass;
    int devices = 0;
    int accelerators = 0;
    /// Devices that rely on facility liquid.
    int liquidCooled = 0;
    /// Those of them whose heat to liquid is unknown, for want of a draw or of a share. Any draw is budgeted to air.
    int unknownLiquidShares = 0;
    int unknownDraws = 0;
    int unknownTypicals = 0;
    int unknownIdles = 0;
    int unknownMasses = 0;

    Load& operator+=(const Load& other);
    Load operator*(int count) const;
};

/// Whether the device is plumbed in, where it stands.
bool runsOnLiquid(const Device& device, const RackLimits& limits);

/// With no limits given: in open aisles at sea level.
Load loadOf(const Device& device, const RackLimits& limits = {}, Length altitude = {});

/// What a rack's manifold, rear door, tank or own CDUs remove.
std::optional<Power> liquidLimitOf(const std::vector<Device>& devices, const RackLimits& limits);

/// Of one rack, after what its rear door takes.
Load loadOf(const std::vector<Device>& devices, const RackLimits& limits = {}, Length altitude = {});

/// Of the coolant that leaves a rack for the CDUs. None where it has none, or its supply or its heat is not known.
std::optional<double> returnCelsius(const Load& load, const RackLimits& limits);

} // namespace rackwright
