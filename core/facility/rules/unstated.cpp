#include "core/facility/rules/unstated.h"

#include "core/base/format.h"
#include "core/findings/raising.h"

#include <algorithm>

namespace rackwright {
namespace {

struct Facts {
    const Rack& rack;
    const RackLimits& limits;
    const Load& load;
    const Route& route;

    bool deliversSomething() const { return rack.planned() || std::ranges::any_of(rack.devices, &Device::planned); }
    bool floorStated() const { return limits.floorKilogramsPerSquareMetre || limits.floorPointLoad; }
};

struct Gap {
    const Rule& rule;
    const char* what;
    const char* action;
    bool (*holds)(const Facts&);
};

/// The gravest first, since the audit's first page has room for only a few.
constexpr std::array<Gap, unstatedKinds> gaps{{
    {rules::powerFeedsUnstated, "Feeds are not stated", "State the racks' sources, volts, amps and phases",
     [](const Facts& in) { return !in.limits.feeds; }},
    {rules::airRackUnstated, "Air cooling is not stated", "State the heat that one rack may give to air",
     [](const Facts& in) { return !in.limits.airCooling; }},
    {rules::weightFloor, "The floor's area and point ratings are not both stated",
     "Have a structural engineer give the floor's ratings",
     [](const Facts& in) {
         return in.load.devices > 0 && (!in.limits.floorKilogramsPerSquareMetre || !in.limits.floorPointLoad);
     }},
    {rules::weightRackUnstated, "A load rating is not stated", "Obtain the racks' static load rating",
     [](const Facts& in) { return !in.limits.maxLoad; }},
    {rules::powerOutlets, "With no PDU named, outlets and branch breakers are not assessed", "Name the racks' PDU",
     [](const Facts& in) { return !in.limits.pdu && in.load.power > Power{} && in.rack.wholeRackSystem() == nullptr; }},
    {rules::airSupplyUnstated, "With no supply air temperature, inlet limits are not assessed",
     "State the supply air's temperature on the design day",
     [](const Facts& in) { return !in.limits.supplyAirCelsius && in.load.heatToAir > Power{}; }},
    {rules::liquidConditionsUnstated, "Coolant temperature and dew point are not both assessed",
     "State the facility water's temperature, and the air's temperature and humidity",
     [](const Facts& in) {
         return (in.load.liquidCooled > 0 || in.load.heatToDoors > Power{}) &&
                (!in.limits.waterCelsius || !in.limits.humidity || !in.limits.supplyAirCelsius);
     }},
    {rules::weightCabinetUnstated, "Without the cabinet's weight and depth, floor loads are incomplete",
     "Name the cabinet, or state its weight and depth",
     [](const Facts& in) {
         return in.load.devices > 0 && in.floorStated() && (!in.limits.cabinetMass || !in.limits.depth);
     }},
    {rules::spaceRouteUnstated, "The delivery route's doors and lift are not all assessed",
     "Walk the route from the dock, and state its narrowest door, lowest door and lift",
     [](const Facts& in) {
         return (!in.route.doorWidth || !in.route.doorHeight ||
                 (!in.route.liftLoad && in.route.hasLift.value_or(true))) &&
                in.deliversSomething();
     }},
    {rules::weightRollingUnstated, "Rolling in a loaded rack is not assessed",
     "Obtain the rolling ratings of the floor along the route, and of the cabinet",
     [](const Facts& in) {
         // A rack-scale system is shipped loaded, on castors made for it.
         const Device* system = in.rack.wholeRackSystem();
         return system != nullptr ? system->planned() && !in.limits.floorRollingLoad
                                  : in.rack.planned() && in.route.arrivesLoaded.value_or(false) &&
                                        (!in.limits.floorRollingLoad || !in.limits.rollingLoad);
     }},
}};

} // namespace

Unstated unstatedIn(const Rack& rack, const RackBudgets& budgets, const Route& route) {
    Unstated unstated;
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        unstated[index] = gaps.at(index).holds({rack, budgets.limits, budgets.load, route});
    }
    return unstated;
}

Findings checkUnstated(const Room& room, const UnstatedCounts& racks) {
    Findings findings;
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        if (const Gap& gap = gaps.at(index); racks.at(index) > 0) {
            findings.push_back(
                raised(subjectOf(room), {.rule = gap.rule,
                                         .message = gap.what + (" for " + formatCount(racks.at(index), "rack")),
                                         .action = gap.action,
                                         .extent = racks.at(index)}));
        }
    }
    return findings;
}

} // namespace rackwright
