#pragma once

#include "core/plan/limits.h"

// The physics of air and coolant, and the published envelopes that the cooling rules hold them to.
namespace rackwright {

/// The air that NVIDIA plans for each kW in open aisles, at sea level.
inline constexpr Flow airflowPerKilowatt = cubicFeetPerMinute(157);
inline constexpr double usualCoolantRiseKelvin = 10;
inline constexpr Length highestAltitude = metres(3050);

/// The density of air there, over that at sea level.
double relativeDensity(Length altitude);

/// How much air warms in carrying the heat away, and how much air holds the rise to that.
double airRiseKelvin(Power heat, Flow airflow, Length altitude = {});
Flow airflowFor(Power heat, double riseKelvin, Length altitude = {});

Flow coolantFlowFor(Power heat, double riseKelvin, Coolant coolant);
Power heatCarriedBy(Flow flow, double riseKelvin, Coolant coolant);

/// A maker gives the flow for its warmest supply. Cooler liquid may warm to the same return, so less of it does.
Flow coolantFlowAt(double supplyCelsius, Flow published, double highestSupplyCelsius, Power heat, Coolant coolant);

double dewPointCelsius(double celsius, double humidity);

struct Envelope {
    double lowestCelsius;
    double highestCelsius;
    double highestRecommendedCelsius;
    double highestDewPointCelsius;
    double highestHumidity;
};

/// Its highest temperature falls above 900 m.
Envelope envelopeOf(AshraeClass ashrae, Length altitude);

/// A device's own highest inlet temperature, lowered for altitude as the ASHRAE class that it lies in would be.
double inletLimitAt(double seaLevelCelsius, Length altitude);

/// The heat that one rack can usually give to air; none where the scheme takes it elsewhere.
std::optional<Power> usualDensity(CoolingScheme scheme);

/// The simplest scheme that is usual for a rack of this draw.
CoolingScheme schemeFor(Power rackDraw, bool needsLiquid);

/// What reaches a rack: facility water plus the CDU's approach.
std::optional<double> coolantCelsius(const RackLimits& limits);

} // namespace rackwright
