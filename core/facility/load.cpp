#include "core/facility/load.h"

#include "core/facility/cooling/thermal.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr std::array powers{&Load::power,       &Load::peak,       &Load::typical,
                            &Load::idle,        &Load::heatToAir,  &Load::heatToLiquid,
                            &Load::heatToDoors, &Load::heatToCdus, &Load::drawOfUnknownShare,
                            &Load::resting,     &Load::working};
constexpr std::array flows{&Load::coolantFlow, &Load::airflow};
constexpr std::array counts{
    &Load::devices,      &Load::accelerators,    &Load::liquidCooled, &Load::unknownLiquidShares,
    &Load::unknownDraws, &Load::unknownTypicals, &Load::unknownIdles, &Load::unknownMasses};

/// What the rack's own coolers of one kind remove together.
std::optional<Power> fitted(const std::vector<Device>& devices, ItemKind kind) {
    std::optional<Power> capacity;
    for (const Device& device : devices) {
        if (device.type->info.kind == kind && device.type->rating.capacity) {
            capacity = capacity.value_or(Power{}) + *device.type->rating.capacity;
        }
    }
    return capacity;
}

/// In open aisles some supply air always passes the equipment by, so its own fans are not the measure.
Flow airflowOf(const Cooling& cooling, Power heatToAir, const RackLimits& limits, Length altitude) {
    const Flow planned = airflowPerKilowatt * inKilowatts(heatToAir);
    const bool contained = limits.scheme == CoolingScheme::Containment || limits.scheme == CoolingScheme::InRow;
    const Flow own =
        cooling.airflowCfm > 0.0 && heatToAir > Power{} ? cubicFeetPerMinute(*cooling.airflowCfm) : planned;
    const Flow atSeaLevel = contained ? own : std::max(own, planned);
    return altitude == Length{} ? atSeaLevel : atSeaLevel / relativeDensity(altitude);
}

Flow coolantOf(const Cooling& cooling, Power heat, const RackLimits& limits) {
    const Coolant coolant = limits.coolant.value_or(usual::coolant);
    const Flow forRise = coolantFlowFor(heat, limits.coolantRiseKelvin.value_or(usualCoolantRiseKelvin), coolant);
    if (!(cooling.coolantLitresPerMinute > 0.0)) {
        return forRise;
    }
    const Flow published = litresPerMinute(*cooling.coolantLitresPerMinute);
    const std::optional<double> supply = coolantCelsius(limits);
    const Flow makersLeast = supply && cooling.highestSupplyCelsius && heat > Power{}
                                 ? coolantFlowAt(*supply, published, *cooling.highestSupplyCelsius, heat, coolant)
                                 : published;
    return limits.coolantRiseKelvin ? std::max(makersLeast, forRise) : makersLeast;
}

} // namespace

Load& Load::operator+=(const Load& other) {
    const auto add = [&](const auto& members) {
        for (const auto member : members) {
            this->*member += other.*member;
        }
    };
    add(powers);
    add(flows);
    add(counts);
    mass += other.mass;
    return *this;
}

Load Load::operator*(int count) const {
    Load all{.mass = mass * count};
    const auto multiply = [&](const auto& members) {
        for (const auto member : members) {
            all.*member = this->*member * count;
        }
    };
    multiply(powers);
    multiply(flows);
    multiply(counts);
    return all;
}

MeanDraw meanDrawOf(const Equipment& type, Power most) {
    // It stands in for an idle draw that the catalog lacks.
    constexpr double assumedIdleShare = 0.3;
    const Power busy = std::min(most, type.draw.typical.value_or(most));
    const Power idle = type.accelerators() == 0 && !type.draw.followsWork
                           ? busy
                           : std::min(busy, type.draw.idle.value_or(most * assumedIdleShare));
    return {idle, busy - idle};
}

bool runsOnLiquid(const Device& device, const RackLimits& limits) {
    const CoolingMethod method = device.type->cooling.method;
    return method == CoolingMethod::Liquid ||
           (method == CoolingMethod::AirOrLiquid && limits.scheme == CoolingScheme::DirectToChip) ||
           (limits.scheme == CoolingScheme::Immersion && device.draw() != Power{});
}

Load loadOf(const Device& device, const RackLimits& limits, Length altitude) {
    const Equipment& type = *device.type;
    const std::optional<Power> known = device.draw();
    const Power draw = known.value_or(Power{});
    const bool liquid = runsOnLiquid(device, limits);
    const std::optional<double> share = limits.scheme == CoolingScheme::Immersion ? 1 : type.cooling.liquidFraction;
    const Power toLiquid = liquid ? draw * share.value_or(0) : Power{};
    const bool passive = known == Power{};
    const MeanDraw mean = meanDrawOf(type, draw);
    return {.power = draw,
            .peak = std::max(draw, type.draw.peak.value_or(Power{})),
            .typical = std::min(draw, type.draw.typical.value_or(draw)),
            .idle = std::min(draw, type.draw.idle.value_or(Power{})),
            .resting = mean.resting,
            .working = mean.working,
            .heatToAir = draw - toLiquid,
            .heatToLiquid = toLiquid,
            .heatToCdus = toLiquid,
            .drawOfUnknownShare = liquid && !share ? draw : Power{},
            .coolantFlow = liquid ? coolantOf(type.cooling, toLiquid, limits) : Flow{},
            .airflow = airflowOf(type.cooling, draw - toLiquid, limits, altitude),
            .mass = device.mass().value_or(Mass{}),
            .devices = 1,
            .accelerators = type.accelerators(),
            .liquidCooled = liquid ? 1 : 0,
            .unknownLiquidShares = liquid && (!share || !known) ? 1 : 0,
            .unknownDraws = known ? 0 : 1,
            .unknownTypicals = type.draw.typical || passive ? 0 : 1,
            .unknownIdles = type.draw.idle || passive ? 0 : 1,
            .unknownMasses = device.mass() ? 0 : 1};
}

std::optional<Power> liquidLimitOf(const std::vector<Device>& devices, const RackLimits& limits) {
    const std::optional<Power> own = fitted(devices, ItemKind::Cdu);
    const std::optional<Power> stated = limits.scheme == CoolingScheme::RearDoor ? std::nullopt : limits.liquidCooling;
    if (own && stated) {
        return std::min(own, stated);
    }
    return own ? own : stated;
}

Load loadOf(const std::vector<Device>& devices, const RackLimits& limits, Length altitude) {
    Load total;
    for (const Device& device : devices) {
        total += loadOf(device, limits, altitude);
    }
    if (fitted(devices, ItemKind::Cdu)) {
        total.heatToCdus = {};
        total.coolantFlow = {};
    }
    const std::optional<Power> stated = limits.scheme == CoolingScheme::RearDoor ? limits.liquidCooling : std::nullopt;
    const std::optional<Power> door = stated ? stated : fitted(devices, ItemKind::Cooler);
    total.heatToDoors = std::min(total.heatToAir, door.value_or(Power{}));
    if (total.heatToDoors > Power{}) {
        total.airflow = total.airflow * (1 - total.heatToDoors / total.heatToAir);
        total.heatToAir -= total.heatToDoors;
        total.heatToLiquid += total.heatToDoors;
    }
    return total;
}

std::optional<double> returnCelsius(const Load& load, const RackLimits& limits) {
    const std::optional<double> supply = coolantCelsius(limits);
    if (!supply || load.coolantFlow <= Flow{} || load.unknownLiquidShares > 0) {
        return std::nullopt;
    }
    return *supply + load.heatToCdus / heatCarriedBy(load.coolantFlow, 1, limits.coolant.value_or(usual::coolant));
}

} // namespace rackwright
