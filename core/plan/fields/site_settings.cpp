#include "core/plan/fields/site_settings.h"

#include "core/plan/bounds.h"
#include "core/plan/fields/setting_makers.h"

namespace rackwright {
namespace {

using namespace settings;

constexpr Power kW = kilowatts(1);
constexpr Mass kg = kilograms(1);
constexpr Length mm = millimetres(1);
constexpr NumberRule share{.most = 1, .unit = "fraction"};
constexpr NumberRule airflowRule{.most = 1e9, .unit = "m³/h"};
constexpr NumberRule coolantRule{.most = 1e8, .unit = "L/min"};
constexpr NumberRule kelvin{.least = 0.5, .most = 50, .unit = "K"};
constexpr NumberRule minutesRule{.most = 10'000, .unit = "min"};
constexpr NumberRule sizeRule{.least = 100, .most = 20'000, .unit = "mm"};

Settings<Route> routeSettings() {
    return {amount({"route.door_width_mm", "Narrowest door"}, &Route::doorWidth, sizeRule, mm),
            amount({"route.door_height_mm", "Lowest door"}, &Route::doorHeight, sizeRule, mm),
            flag({"route.lift", "Route has a lift"}, &Route::hasLift),
            amount({"route.lift_kg", "Lift rating"}, &Route::liftLoad, bounds::rackKilograms, kg),
            flag({"route.arrives_loaded", "Racks arrive loaded", "No"}, &Route::arrivesLoaded)};
}

Settings<EnergyBasis> energySettings() {
    using E = EnergyBasis;
    return {number({"energy.pue_target", "PUE target", "1.4"}, &E::pueTarget, bounds::pue),
            number({"energy.average_load", "Average load", "By the utilisation"}, &E::averageLoad,
                   {.least = 0.01, .most = 1, .unit = "fraction"}),
            choice({"energy.air_rejection", "Heat from air to", "Air-cooled chiller"}, &E::airRejection),
            choice({"energy.liquid_rejection", "Heat from liquid to", "As from air"}, &E::liquidRejection),
            number({"energy.chiller_cop", "Chiller COP", "By its kind"}, &E::chillerCop, {.least = 1, .most = 50}),
            number({"energy.free_cooling", "Free cooling", "0%"}, &E::freeCooling, share),
            number({"energy.tower_cycles", "Tower cycles", "4"}, &E::towerCycles, {.least = 1.1, .most = 50}),
            number({"energy.carbon_kg_per_kwh", "Grid carbon"}, &E::carbonKilogramsPerKilowattHour,
                   {.most = 5, .unit = "kg/kWh"})};
}

Settings<FirstEstimateInputs> firstEstimateSettings() {
    using F = FirstEstimateInputs;
    return {
        number({"first_estimate.servers", "Servers", "As the plan"}, &F::servers, bounds::deviceCount),
        number({"first_estimate.gpus", "GPUs in each", "As the plan"}, &F::gpusEach, {.most = 1000, .whole = true}),
        amount({"first_estimate.gpu_w", "One GPU", "As the plan"}, &F::gpuDraw, bounds::deviceWatts, watts(1)),
        amount({"first_estimate.other_w", "Rest of a server", "500 W"}, &F::otherDraw, bounds::deviceWatts, watts(1)),
        number({"first_estimate.overhead", "Overhead", "10%"}, &F::overhead, share),
        number({"first_estimate.factor", "Factor", "1.25"}, &F::factor, {.least = 1, .most = 10})};
}

Settings<Plant> settingsOf(PlantKind kind) {
    const auto type = [](ItemKind among) { return item({"type", "Model", "None"}, &Plant::type, among); };
    const auto capacity = [](std::string_view label) {
        return amount({"capacity_kw", label}, &Plant::capacity, bounds::roomKilowatts, kW);
    };
    const auto apparent = [](std::string_view label) {
        return amount({"capacity_kva", label}, &Plant::apparentCapacity, {.most = 1e7, .unit = "kVA"},
                      voltAmperes(1000));
    };
    const auto modules = [](std::string_view label) {
        return number({"modules", label, "1"}, &Plant::modules, {.least = 1, .most = 100, .whole = true});
    };
    const auto heatsRoom = [](std::string_view assumed) {
        return flag({"heats_room", "Stands in the room", assumed}, &Plant::heatsRoom);
    };
    const auto spares =
        number({"spare_modules", "Of them spare", "0"}, &Plant::spareModules, {.most = 99, .whole = true});
    const auto efficiency = number({"efficiency", "Efficiency", "Rule of thumb"}, &Plant::efficiency,
                                   {.least = 0.5, .most = 1, .unit = "fraction"});
    const auto draw = amount({"draw_kw", "Own draw", "Rule of thumb"}, &Plant::draw, bounds::roomKilowatts, kW);
    const auto weight = amount({"weight_kg", "Weight"}, &Plant::mass, bounds::rackKilograms, kg);
    switch (kind) {
    case PlantKind::Utility: return {capacity("Real power"), apparent("Apparent power")};
    case PlantKind::Generator: return {capacity("One set"), apparent("One set, apparent"), modules("Sets"), spares};
    case PlantKind::Ups:
        return {type(ItemKind::Ups),
                capacity("One module"),
                apparent("One module, apparent"),
                modules("Modules"),
                spares,
                efficiency,
                amount({"battery_min", "Battery at full load"}, &Plant::batteryTime, minutesRule, minutes(1)),
                heatsRoom("No"),
                weight};
    case PlantKind::Panel:
        return {
            amount({"volts", "Line voltage"}, &Plant::voltage, {.least = 100, .most = 50'000, .unit = "V"}, volts(1)),
            amount({"amps", "Breaker or busbar"}, &Plant::rating, {.least = 1, .most = 20'000, .unit = "A"},
                   amperes(1)),
            capacity("Real power"),
            apparent("Apparent power"),
            efficiency,
            heatsRoom("If it feeds racks"),
            weight};
    case PlantKind::Cooler:
        return {type(ItemKind::Cooler), capacity("Sensible cooling"),
                amount({"airflow_m3_h", "Airflow"}, &Plant::flow, airflowRule, cubicMetresPerHour(1)), draw, weight};
    case PlantKind::Cdu:
        return {type(ItemKind::Cdu),
                capacity("Cooling"),
                number({"approach_k", "At an approach of"}, &Plant::ratedApproachKelvin, kelvin),
                amount({"flow_l_min", "Coolant flow"}, &Plant::flow, coolantRule, litresPerMinute(1)),
                draw,
                flag({"rejects_to_air", "Rejects to room air", "No"}, &Plant::rejectsToAir),
                weight};
    }
    return {};
}

} // namespace

const Settings<RackLimits>& rackSettings() {
    using R = RackLimits;
    constexpr NumberRule celsius{.least = -10, .most = 70, .unit = "°C"};
    static const Settings<R> all{
        number({"racks.units", "Height", "42 U"}, &R::units, bounds::rackUnits),
        amount({"racks.air_cooling_kw", "Heat to air"}, &R::airCooling, bounds::rackKilowatts, kW),
        amount({"racks.max_kg", "Load rating"}, &R::maxLoad, bounds::rackKilograms, kg),
        item({"racks.pdu", "Rack PDU"}, &R::pdu, ItemKind::Pdu),
        number({"racks.first_phase", "Its L1 is on phase", "In turn"}, &R::firstPhase,
               {.least = 1, .most = 3, .whole = true}),
        amount({"racks.airflow_m3_h", "Air supplied", "As the room's"}, &R::airflow, airflowRule,
               cubicMetresPerHour(1)),
        amount({"racks.liquid_cooling_kw", "Heat to liquid"}, &R::liquidCooling, bounds::rackKilowatts, kW),
        item({"racks.cabinet", "Cabinet"}, &R::cabinet, ItemKind::Rack),
        amount({"racks.width_mm", "Width", "600 mm"}, &R::width, sizeRule, mm),
        amount({"racks.depth_mm", "Depth"}, &R::depth, sizeRule, mm),
        amount({"racks.cabinet_kg", "Empty weight"}, &R::cabinetMass, bounds::rackKilograms, kg),
        amount({"racks.cables_kg", "Cables and coolant", "0 kg"}, &R::cableMass, bounds::rackKilograms, kg),
        amount({"racks.rolling_kg", "Rolling rating"}, &R::rollingLoad, bounds::rackKilograms, kg),
        flag({"racks.bolted", "Bolted down", "No"}, &R::bolted),
        choice({"racks.numbering", "Units numbered", "From the bottom"}, &R::numbering),
        choice({"cooling.method", "Method"}, &R::scheme),
        amount({"cooling.density_kw", "Warn above", "By the method"}, &R::density, bounds::rackKilowatts, kW),
        number({"cooling.supply_air_c", "Supply air"}, &R::supplyAirCelsius, celsius),
        number({"cooling.humidity", "Highest humidity"}, &R::humidity, {.least = 0.01, .most = 1, .unit = "fraction"}),
        choice({"cooling.ashrae_class", "ASHRAE class"}, &R::ashraeClass),
        number({"cooling.water_c", "Facility water"}, &R::waterCelsius, celsius),
        number({"cooling.approach_k", "CDU approach", "5 K"}, &R::approachKelvin, kelvin),
        number({"cooling.coolant_rise_k", "Coolant rise", "The maker's flow, or 10 K"}, &R::coolantRiseKelvin, kelvin),
        choice({"cooling.coolant", "Coolant", "PG25"}, &R::coolant),
        number({"floor.kg_m2", "Area load"}, &R::floorKilogramsPerSquareMetre, {.most = 100'000, .unit = "kg/m²"}),
        amount({"floor.point_kg", "Point load"}, &R::floorPointLoad, bounds::rackKilograms, kg),
        amount({"floor.rolling_kg", "Rolling point load"}, &R::floorRollingLoad, bounds::rackKilograms, kg),
        amount({"floor.cold_aisle_mm", "Cold aisle", "1219 mm"}, &R::coldAisle, sizeRule, mm),
        amount({"floor.hot_aisle_mm", "Hot aisle", "914 mm"}, &R::hotAisle, sizeRule, mm),
    };
    return all;
}

const Settings<RoomLimits>& roomSettings() {
    using R = RoomLimits;
    static const Settings<R> all{
        amount({"it_power_kw", "IT power"}, &R::itPower, bounds::roomKilowatts, kW),
        amount({"air_cooling_kw", "Air cooling"}, &R::airCooling, bounds::roomKilowatts, kW),
        amount({"liquid_cooling_kw", "Liquid cooling"}, &R::liquidCooling, bounds::roomKilowatts, kW),
        amount({"airflow_m3_h", "Airflow"}, &R::airflow, airflowRule, cubicMetresPerHour(1)),
        amount({"coolant_l_min", "Coolant flow"}, &R::coolantFlow, coolantRule, litresPerMinute(1)),
        number({"area_m2", "Lit floor area", "0 m²"}, &R::squareMetres, {.most = 1e7, .unit = "m²"}),
        number({"people", "People", "0"}, &R::people, {.most = 10'000, .whole = true}),
    };
    return all;
}

const Settings<Standards>& siteSettings() {
    static const Settings<Standards> all = [] {
        using S = Standards;
        Settings<S> list{
            number({"headroom", "Planning headroom", "0%"}, &S::headroom, {.most = 0.9, .unit = "fraction"}),
            amount({"altitude_m", "Altitude", "0 m"}, &S::altitude, {.least = -500, .most = 6000, .unit = "m"},
                   metres(1)),
            amount({"ride_through_min", "Battery time needed", "None"}, &S::rideThrough, minutesRule, minutes(1)),
            amount({"start_step_kw", "Largest load step", "A quarter"}, &S::startStep,
                   {.least = 0.1, .most = 1e7, .unit = "kW"}, kW),
        };
        include(list, &S::route, routeSettings());
        include(list, &S::energy, energySettings());
        include(list, &S::firstEstimate, firstEstimateSettings());
        return list;
    }();
    return all;
}

const Settings<Plant>& plantSettings(PlantKind kind) {
    static const std::map<PlantKind, Settings<Plant>> all = [] {
        std::map<PlantKind, Settings<Plant>> byKind;
        for (const Named<PlantKind>& name : namesOf<PlantKind>) {
            byKind.emplace(name.value, settingsOf(name.value));
        }
        return byKind;
    }();
    return all.at(kind);
}

} // namespace rackwright
