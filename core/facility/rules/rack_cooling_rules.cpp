#include "core/base/format.h"
#include "core/base/text.h"
#include "core/facility/cooling/thermal.h"
#include "core/facility/rules/rack_checks.h"

#include <algorithm>

namespace rackwright::checks {
namespace {

constexpr double dewMarginKelvin = 2;

Budget temperature(Resource resource, double warmer, double cooler) {
    return {resource, "", warmer, cooler, "°C"};
}

std::string atAltitude(Length altitude) {
    return altitude > metres(900) ? ", lowered for an altitude of " + formatNumber(inMetres(altitude)) + " m" : "";
}

std::optional<double> dewPointOf(const RackLimits& limits) {
    return limits.supplyAirCelsius && limits.humidity
               ? std::optional(dewPointCelsius(*limits.supplyAirCelsius, *limits.humidity))
               : std::nullopt;
}

/// None where the liquid is safely above the dew point, or either is unknown.
std::optional<Finding> condensation(const InRack& in, std::optional<double> liquid, Subject subject) {
    const std::optional<double> dewPoint = dewPointOf(in.budgets.limits);
    if (!liquid || !dewPoint || *liquid >= *dewPoint + dewMarginKelvin) {
        return std::nullopt;
    }
    const bool wet = *liquid < *dewPoint;
    return raised(
        temperature(Resource::LiquidCooling, *dewPoint + (wet ? 0 : dewMarginKelvin), *liquid).in(in.budgets.shownIn),
        std::move(subject),
        {wet ? rules::liquidCondensation : rules::liquidDewMargin,
         wet ? "The room's dew point is {0} and the liquid arrives at {1}, so condensation will form on the pipes"
             : "The liquid arrives at {1}, and should be at least {0} to stay clear of the dew point",
         "Raise the liquid's temperature, or dry the air",
         "The Magnus formula, from the supply air and the highest humidity"});
}

void checkDensity(InRack& in) {
    const RackLimits& limits = in.budgets.limits;
    const Load& load = in.budgets.load;
    const std::optional<Power> usual =
        limits.density ? limits.density : (limits.scheme ? usualDensity(*limits.scheme) : std::nullopt);
    const Power heat = load.heatToAir + (limits.scheme == CoolingScheme::RearDoor ? load.heatToDoors : Power{});
    in.ifOver(kilowattBudget(Resource::AirCooling, "", heat, usual, {}, in.budgets.air.partial), [&]() -> Wording {
        return {rules::airDensity,
                "The rack gives {0} to air, above the {1} that is usual" +
                    (limits.scheme ? " for " + lowered(labelOf(*limits.scheme)) : "") +
                    ", so inlets may overheat and GPUs throttle",
                "Use " + lowered(labelOf(schemeFor(heat, false))) +
                    ", spread the equipment, or show by calculation that the cooling copes",
                "The rack's heat to air, against the warning level of its cooling method"};
    });
}

void checkClass(InRack& in) {
    const RackLimits& limits = in.budgets.limits;
    if (!limits.ashraeClass || !limits.supplyAirCelsius || in.rack.devices.empty()) {
        return;
    }
    const Envelope envelope = envelopeOf(*limits.ashraeClass, in.budgets.altitude);
    const double supply = *limits.supplyAirCelsius;
    const std::string name = "ASHRAE class " + std::string(labelOf(*limits.ashraeClass));
    const auto check = [&](const Rule& rule, const Budget& budget, const std::string& message, const char* action) {
        in.ifOver(budget, [&]() -> Wording {
            return {rule, message, action, "The envelope of " + name + atAltitude(in.budgets.altitude)};
        });
    };
    const bool allowed = supply <= envelope.highestCelsius;
    check(rules::airClass,
          temperature(Resource::AirCooling, supply,
                      allowed ? envelope.highestRecommendedCelsius : envelope.highestCelsius),
          "Supply air at {0} is above the {1} that " + name + (allowed ? " recommends" : " allows"),
          "Lower the supply temperature");
    check(rules::airClassCold, temperature(Resource::AirCooling, envelope.lowestCelsius, supply),
          "Supply air at {1} is below the {0} that " + name + " allows", "Raise the supply temperature");
    if (const std::optional<double> dewPoint = dewPointOf(limits)) {
        check(rules::airDewPoint, temperature(Resource::AirCooling, *dewPoint, envelope.highestDewPointCelsius),
              "A dew point of {0} is above the {1} that " + name + " allows", "Dry the air");
        check(rules::airHumidity,
              {Resource::AirCooling, "", *limits.humidity * 100, envelope.highestHumidity * 100, "%"},
              "Humidity of {0} is above the {1} that " + name + " allows", "Dry the air");
    }
}

void checkInlet(InRack& in, const Device& device) {
    constexpr double throttlingMarginKelvin = 3;
    const RackLimits& limits = in.budgets.limits;
    const Cooling& cooling = device.type->cooling;
    const std::string& model = device.type->info.model;
    if (!cooling.highestInletCelsius) {
        in.note(device, {rules::airInletUnknown, "The highest inlet temperature of " + model + " is not known",
                         "Obtain the temperature limit from the vendor"});
        return;
    }
    const double limit = inletLimitAt(*cooling.highestInletCelsius, in.budgets.altitude);
    const auto check = [&](const Rule& rule, double warmer, double cooler, const std::string& message,
                           const char* action) {
        const Budget budget = temperature(Resource::AirCooling, warmer, cooler);
        if (over(budget)) {
            in.note(
                budget, device,
                {rule, message, action,
                 "Its maker's limit" + atAltitude(in.budgets.altitude) + "; a device's own limit outranks the class"});
        }
        return over(budget);
    };
    if (const std::optional<double>& supply = limits.supplyAirCelsius) {
        if (!check(rules::airInlet, *supply, limit, "Supply air is at {0}, above the {1} that " + model + " takes",
                   "Lower the supply temperature")) {
            check(rules::airThrottling, *supply + throttlingMarginKelvin, limit,
                  "With 3 K of recirculation the inlet reaches {0}, and above {1} " + model + " may throttle",
                  "Lower the supply temperature, or contain the aisle");
        }
        check(rules::airInletCold, cooling.lowestInletCelsius.value_or(*supply), *supply,
              "Supply air is at {1}, below the {0} that " + model + " takes", "Raise the supply temperature");
    }
    if (limits.ashraeClass) {
        check(rules::airClassLimit, envelopeOf(*limits.ashraeClass, in.budgets.altitude).highestCelsius, limit,
              "The room's class lets inlets reach {0}, and above {1} " + model + " may throttle",
              "Hold the room to the device's own limit");
    }
}

void checkCoolant(InRack& in, const Device& device) {
    const RackLimits& limits = in.budgets.limits;
    const Cooling& cooling = device.type->cooling;
    const std::string& model = device.type->info.model;
    if (limits.scheme == CoolingScheme::Immersion) {
        in.note(device, {rules::liquidImmersion,
                         "Whether " + model + " may be immersed is not known; all its heat is budgeted to the tank",
                         "Obtain the vendor's approval for the fluid, and the tank's loss to the room"});
        return;
    }
    if (!cooling.liquidFraction) {
        in.note(device, {rules::liquidShareUnknown,
                         "The share of heat that " + model +
                             " gives to liquid is not published, so all of it is budgeted to air",
                         "Obtain the liquid share and coolant flow from the vendor"});
    }
    const std::optional<double> supply = coolantCelsius(limits);
    if (supply && !cooling.highestSupplyCelsius) {
        in.note(device, {rules::liquidSupplyUnknown, "The warmest coolant that " + model + " takes is not known",
                         "Obtain the temperature limit from the vendor"});
    } else if (supply && exceeds(*supply, *cooling.highestSupplyCelsius)) {
        in.note(temperature(Resource::LiquidCooling, *supply, *cooling.highestSupplyCelsius), device,
                {rules::liquidSupply,
                 "Coolant arrives at {0}, above the {1} that " + model + " takes, so it would throttle",
                 "Provide cooler facility water, or a CDU with a closer approach",
                 "Facility water + the CDU's approach"});
    }
    if (std::optional<Finding> finding = condensation(in, supply, subjectOf(device, in.rack))) {
        in.findings.push_back(std::move(*finding));
    }
}

} // namespace

void coolingBreaches(InRack& in) {
    const RackBudgets& budgets = in.budgets;
    const auto breach = [&](const Rule& rule, const Budget& budget, const char* message, const char* action,
                            const char* formula) {
        in.ifOver(budget,
                  [&]() -> Wording { return {rule, message, action, formula + lessHeadroom(budgets.headroom)}; });
    };
    breach(rules::airRack, budgets.air, "The rack gives {0} to air, and its cooling removes {1}",
           "Move equipment to another rack, or add containment or a rear-door cooler",
           "The rack's draw less what liquid takes, against its limit");
    breach(rules::airRackFlow, budgets.airflow(),
           "The rack needs {0} of air and is supplied {1}, so exhaust air recirculates",
           "Move equipment to another rack, or supply more air",
           "157 CFM a kW, or in containment each device's own airflow, at the site's altitude, against the supply");
    breach(rules::liquidRack, budgets.liquid, "The rack gives {0} to liquid, and its liquid cooling removes {1}",
           "Move equipment to another rack, or fit a larger CDU or tank",
           "Each device's draw × its liquid share, against the rack's limit");
}

void coolingCautions(InRack& in) {
    checkDensity(in);
    checkClass(in);
    const RackLimits& limits = in.budgets.limits;
    const Load& load = in.budgets.load;
    if (load.heatToDoors > Power{}) {
        if (std::optional<Finding> finding = condensation(in, limits.waterCelsius, subjectOf(in.rack))) {
            in.findings.push_back(std::move(*finding));
        }
    } else if (limits.scheme == CoolingScheme::RearDoor && !limits.liquidCooling && load.heatToAir > Power{}) {
        in.findings.push_back(
            raised(subjectOf(in.rack), {rules::liquidDoorUnstated,
                                        "What the rear door removes is not stated, so all the heat is budgeted to air",
                                        "State the door's capacity at the site's water temperature"}));
    }
}

void deviceCooling(InRack& in, const Device& device) {
    const RackLimits& limits = in.budgets.limits;
    if (device.draw() != Power{} && limits.scheme != CoolingScheme::Immersion &&
        (limits.supplyAirCelsius || limits.ashraeClass)) {
        checkInlet(in, device);
    }
    if (runsOnLiquid(device, limits)) {
        checkCoolant(in, device);
    }
}

} // namespace rackwright::checks
