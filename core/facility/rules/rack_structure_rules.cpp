#include "core/base/format.h"
#include "core/facility/rules/rack_checks.h"

#include <algorithm>

namespace rackwright::checks {
namespace {

Budget massBudget(Mass load, std::optional<Mass> limit, bool partial) {
    return {Resource::Weight, "", inKilograms(load), limit ? std::optional(inKilograms(*limit)) : std::nullopt, "kg",
            partial};
}

Budget lengthBudget(std::optional<Length> size, std::optional<Length> limit) {
    return {Resource::Space, "", inMillimetres(size.value_or(Length{})),
            limit ? std::optional(inMillimetres(*limit)) : std::nullopt, "mm"};
}

void checkStability(InRack& in) {
    constexpr double testDegrees = 10;
    const std::optional<Stability> stability = stabilityOf(in.rack, in.budgets.limits, in.budgets.bearing);
    if (!stability || in.budgets.limits.bolted.value_or(false)) {
        return;
    }
    in.ifOver({Resource::Weight, "", testDegrees, stability->tippingDegrees, "°"}, [&]() -> Wording {
        return {rules::weightTipping, "The rack tips at {1}, and should stand a tilt of {0}",
                "Put the heavy equipment lower, or bolt the rack down",
                "atan(half its width ÷ a centre of gravity " + formatNumber(inMillimetres(stability->centreOfGravity)) +
                    " mm high)"};
    });
    if (stability->tipsOut != nullptr) {
        in.note(*stability->tipsOut,
                {rules::weightExtended,
                 "Pulled out on its rails, " + stability->tipsOut->type->info.model + " would tip the rack",
                 "Bolt the rack down, or fit stabilisers",
                 "Its weight × half its depth, against the rest × half the rack's depth"});
    }
}

/// The heaviest single thing that must come in for this rack.
Mass heaviestDelivery(const InRack& in, bool rollsLoaded) {
    if (rollsLoaded) {
        return in.budgets.bearing.mass;
    }
    Mass heaviest = in.rack.planned() ? in.budgets.limits.cabinetMass.value_or(Mass{}) : Mass{};
    for (const Device& device : in.rack.devices) {
        heaviest = std::max(heaviest, device.planned() ? device.mass().value_or(Mass{}) : Mass{});
    }
    return heaviest;
}

void checkRolling(InRack& in) {
    const RackLimits& limits = in.budgets.limits;
    const Bearing& bearing = in.budgets.bearing;
    in.ifOver(massBudget(in.budgets.load.mass, limits.rollingLoad, in.budgets.weight.partial), []() -> Wording {
        return {rules::weightRolling, "The rack arrives with {0} in it, and its castors take {1}",
                "Fit the equipment after the rack is in place",
                "The equipment's weight, against the cabinet's rolling rating"};
    });
    in.ifOver(massBudget(bearing.rollingPointLoad(), limits.floorRollingLoad, bearing.partial), [&]() -> Wording {
        return {rules::weightFloorRolling, "Rolled in, one castor may carry {0}, and the floor takes {1}",
                "Lay spreader plates along the route", "Half of " + in.budgets.shownIn.mass(bearing.mass)};
    });
}

void checkDoors(InRack& in, const Route& route, const Device* system) {
    const RackLimits& limits = in.budgets.limits;
    const Bearing& bearing = in.budgets.bearing;
    // A cabinet is at least as tall as its units.
    std::optional<Length> height = limits.cabinet ? (*limits.cabinet)->chassis.outerHeight : std::nullopt;
    height = system != nullptr ? system->type->chassis.outerHeight : height;
    const auto check = [&](const Rule& rule, const Budget& budget, const char* message) {
        in.ifOver(budget, [&]() -> Wording {
            return {rule, message, "Find another route, or enlarge the opening",
                    "The cabinet upright and out of its packing"};
        });
    };
    check(rules::spaceDoorWidth, lengthBudget(std::min(bearing.width, bearing.depth), route.doorWidth),
          "The cabinet is {0} wide, and the narrowest door {1}");
    check(rules::spaceDoorHeight, lengthBudget(height.value_or(rackUnitPitch * *limits.units), route.doorHeight),
          "The cabinet is {0} high, and the lowest door {1}");
}

} // namespace

void structureBreaches(InRack& in) {
    const RackBudgets& budgets = in.budgets;
    const Bearing& bearing = budgets.bearing;
    if (const HalfUnits pdus = heightOfPdus(in.rack, budgets.limits); pdus > HalfUnits{}) {
        in.ifOver(budgets.space, [&]() -> Wording {
            return {rules::spacePdus, "With its PDUs the equipment takes {0}, and the rack has {1}",
                    "Move equipment to another rack, or choose vertical PDUs",
                    "The equipment's units + " + formatHeight(pdus) + " for a PDU on every circuit"};
        });
    }
    in.ifOver(budgets.weight, []() -> Wording {
        return {rules::weightRack, "The equipment weighs {0}, and the rack takes {1}",
                "Move equipment to another rack, or use a stronger rack",
                "The equipment's weight, against the cabinet's static rating"};
    });
    const char* const action = "Move equipment to another rack, or have a structural engineer spread the load";
    in.ifOver(budgets.floor, [&]() -> Wording {
        return {rules::weightFloorArea, "The rack puts {0} on the floor, which takes {1}", action,
                "(" + in.budgets.shownIn.mass(bearing.mass) +
                    " + 75 kg/m² × C + 50 kg/m² × A) ÷ A, where C is its half of each aisle and A its footprint + C"};
    });
    in.ifOver(budgets.pointLoad(), [&]() -> Wording {
        return {rules::weightFloorPoint, "One foot may carry {0}, and the floor takes {1}", action,
                "A third of " + in.budgets.shownIn.mass(bearing.mass)};
    });
}

void structureCautions(InRack& in, const Route& route) {
    checkStability(in);
    const Device* system = in.rack.wholeRackSystem();
    const bool cabinetArrives = system != nullptr ? system->planned() : in.rack.planned();
    const bool rollsLoaded = cabinetArrives && (system != nullptr || route.arrivesLoaded.value_or(false));
    if (cabinetArrives) {
        checkDoors(in, route, system);
    }
    if (rollsLoaded) {
        checkRolling(in);
    }
    if (route.liftLoad && route.hasLift.value_or(true)) {
        in.ifOver(massBudget(heaviestDelivery(in, rollsLoaded), route.liftLoad, false), []() -> Wording {
            return {rules::weightLift, "The heaviest delivery weighs {0}, and the lift takes {1}",
                    "Find another route, or have the equipment delivered in parts",
                    "The heaviest single piece, without packing, trolley or people"};
        });
    }
}

void deviceStructure(InRack& in, const Device& device) {
    // Room for the front door, and for cords and cables behind. An assumption.
    constexpr Length clearance = millimetres(150);
    const Equipment& type = *device.type;
    if (!device.mass()) {
        in.note(device, {rules::weightUnknown,
                         "The weight of " + type.info.model + " is not known, so the rack's total is incomplete",
                         "Enter the weight of " + type.info.model});
    }
    if (type.chassis.mounting != Mounting::Rack || !type.chassis.outerDepth) {
        return;
    }
    if (const Budget bare = lengthBudget(type.chassis.outerDepth, in.budgets.limits.depth); over(bare)) {
        in.note(bare, device,
                {rules::spaceDepth, "At {0}, " + type.info.model + " is deeper than the cabinet's {1}",
                 "Use a deeper cabinet"});
    } else if (const Budget cabled = lengthBudget(*type.chassis.outerDepth + clearance, in.budgets.limits.depth);
               over(cabled)) {
        in.note(cabled, device,
                {rules::spaceDepthTight,
                 "With its cables it needs {0}, and the cabinet for " + type.info.model + " is {1} deep",
                 "Use a deeper cabinet, or confirm the fit with the vendor", "Its depth + 150 mm"});
    }
}

} // namespace rackwright::checks
