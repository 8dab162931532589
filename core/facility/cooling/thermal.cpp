#include "core/facility/cooling/thermal.h"

#include <algorithm>

namespace rackwright {
namespace {

/// 1.2 kg/m³ at sea level and 21 °C, times 1,005 J/kg·K.
constexpr double airJoulesPerCubicMetreKelvin = 1.2 * 1005;

/// Density times specific heat at 30 °C, from CoolProp.
double joulesPerCubicMetreKelvin(Coolant coolant) {
    return coolant == Coolant::Water ? 996 * 4180.0 : 1019 * 3940.0;
}

double derated(double celsius, double metresPerKelvin, Length altitude) {
    constexpr double startMetres = 900;
    return celsius - std::max(0.0, inMetres(altitude) - startMetres) / metresPerKelvin;
}

} // namespace

double relativeDensity(Length altitude) {
    return std::pow(1 - 2.25577e-5 * inMetres(altitude), 5.2559);
}

double airRiseKelvin(Power heat, Flow airflow, Length altitude) {
    return inWatts(heat) / (airJoulesPerCubicMetreKelvin * relativeDensity(altitude) * airflow.base);
}

Flow airflowFor(Power heat, double riseKelvin, Length altitude) {
    return {inWatts(heat) / (airJoulesPerCubicMetreKelvin * relativeDensity(altitude) * riseKelvin)};
}

Flow coolantFlowFor(Power heat, double riseKelvin, Coolant coolant) {
    return {inWatts(heat) / (joulesPerCubicMetreKelvin(coolant) * riseKelvin)};
}

Power heatCarriedBy(Flow flow, double riseKelvin, Coolant coolant) {
    return watts(flow.base * joulesPerCubicMetreKelvin(coolant) * riseKelvin);
}

Flow coolantFlowAt(double supplyCelsius, Flow published, double highestSupplyCelsius, Power heat, Coolant coolant) {
    const double rise = heat / heatCarriedBy(published, 1, coolant);
    return published * (rise / (rise + std::max(0.0, highestSupplyCelsius - supplyCelsius)));
}

double dewPointCelsius(double celsius, double humidity) {
    const double magnus = std::log(humidity) + 17.62 * celsius / (243.12 + celsius);
    return 243.12 * magnus / (17.62 - magnus);
}

Envelope envelopeOf(AshraeClass ashrae, Length altitude) {
    switch (ashrae) {
    case AshraeClass::A1: return {15, derated(32, 300, altitude), 27, 17, 0.8};
    case AshraeClass::A2: return {10, derated(35, 300, altitude), 27, 21, 0.8};
    case AshraeClass::A3: return {5, derated(40, 175, altitude), 27, 24, 0.85};
    case AshraeClass::A4: return {5, derated(45, 125, altitude), 27, 24, 0.9};
    case AshraeClass::H1: break;
    }
    // No lowest temperature was found for H1, so it takes that of the widest class.
    return {5, derated(25, 500, altitude), 22, 17, 0.8};
}

double inletLimitAt(double seaLevelCelsius, Length altitude) {
    return derated(seaLevelCelsius, seaLevelCelsius <= 35 ? 300 : (seaLevelCelsius <= 40 ? 175 : 125), altitude);
}

std::optional<Power> usualDensity(CoolingScheme scheme) {
    switch (scheme) {
    case CoolingScheme::OpenAisle: return kilowatts(10);
    case CoolingScheme::Containment:
    case CoolingScheme::DirectToChip: return kilowatts(30);
    case CoolingScheme::InRow: return kilowatts(40.8);
    case CoolingScheme::RearDoor: return kilowatts(80);
    case CoolingScheme::Immersion: break;
    }
    return std::nullopt;
}

CoolingScheme schemeFor(Power rackDraw, bool needsLiquid) {
    for (const CoolingScheme scheme :
         {CoolingScheme::OpenAisle, CoolingScheme::Containment, CoolingScheme::InRow, CoolingScheme::RearDoor}) {
        if (!needsLiquid && !exceeds(rackDraw, *usualDensity(scheme))) {
            return scheme;
        }
    }
    return needsLiquid || rackDraw <= kilowatts(150) ? CoolingScheme::DirectToChip : CoolingScheme::Immersion;
}

std::optional<double> coolantCelsius(const RackLimits& limits) {
    return limits.waterCelsius
               ? std::optional(*limits.waterCelsius + limits.approachKelvin.value_or(usual::approachKelvin))
               : std::nullopt;
}

} // namespace rackwright
