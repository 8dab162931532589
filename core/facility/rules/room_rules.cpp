#include "core/facility/rules/room_rules.h"

#include "core/facility/rack_budgets.h"
#include "core/findings/raising.h"

namespace rackwright {

RoomBudgets budgetsOf(const RoomLimits& limits, const Load& load, const Standards& standards) {
    const std::optional<double> headroom = standards.headroom;
    const bool partial = load.unknownDraws > 0;
    const bool partialLiquid = load.unknownLiquidShares > 0;
    const bool partialDoors = partial && load.heatToDoors > Power{};
    return {load,
            kilowattBudget(Resource::Power, "IT power", load.power, limits.itPower, headroom, partial),
            kilowattBudget(Resource::AirCooling, "Air cooling", load.heatToAir, limits.airCooling, headroom, partial)
                .in(standards.shownIn.forCooling()),
            kilowattBudget(Resource::LiquidCooling, "Liquid cooling", load.heatToLiquid, limits.liquidCooling, headroom,
                           partialLiquid || partialDoors)
                .in(standards.shownIn.forCooling()),
            flowBudget(Resource::AirCooling, load.airflow, limits.airflow, headroom, partial).in(standards.shownIn),
            flowBudget(Resource::LiquidCooling, load.coolantFlow, limits.coolantFlow, headroom, partialLiquid)
                .in(standards.shownIn),
            headroom};
}

Finding liquidMissing(Subject subject, const Load& load) {
    // Where the share is unknown, any of the draw may go to liquid.
    const Power heat = load.heatToLiquid + load.drawOfUnknownShare;
    return raised(kilowattBudget(Resource::LiquidCooling, "", heat, Power{}, {}, false), std::move(subject),
                  {rules::liquidMissing, "The equipment needs liquid cooling, and the room has none",
                   "Provide liquid cooling, or choose air-cooled systems"});
}

Findings breaches(const Room& room, const RoomBudgets& budgets) {
    Findings findings;
    const auto check = [&](const Rule& rule, const Budget& budget, const char* message, const char* what,
                           const char* formula) {
        if (over(budget)) {
            const Budget missing{.required = (budget.required - *budget.available) / (1 - budgets.headroom.value_or(0)),
                                 .unit = budget.unit,
                                 .shownIn = budget.shownIn};
            findings.push_back(
                raised(budget, subjectOf(room),
                       {rule, message, "Add " + missing.requiredText() + " of " + what + ", or defer equipment",
                        formula + (", against the room's limit" + lessHeadroom(budgets.headroom))}));
        }
    };
    if (budgets.load.liquidCooled > 0 && budgets.liquid.available == 0.0) {
        findings.push_back(liquidMissing(subjectOf(room), budgets.load));
    } else {
        check(rules::liquidRoom, budgets.liquid,
              "The equipment gives {0} to liquid, and the room's liquid cooling removes {1}", "liquid cooling",
              "Each device's draw × its liquid share, and what rear doors take");
    }
    check(rules::powerRoom, budgets.power, "The equipment draws {0}, and the room offers {1}", "IT power",
          "Every device at its sustained maximum");
    check(rules::airRoom, budgets.air, "The equipment gives {0} to air, and the room's air cooling removes {1}",
          "air cooling", "The equipment's draw less what liquid takes");
    check(rules::airRoomFlow, budgets.airflow, "The equipment needs {0} of air, and the room supplies {1}", "airflow",
          "157 CFM a kW, or in containment each device's own airflow, at the site's altitude");
    check(rules::liquidRoomFlow, budgets.coolant, "The equipment needs {0} of coolant, and the room supplies {1}",
          "coolant flow",
          "For each device, the larger of its maker's least flow and its heat ÷ (density × specific heat × the stated "
          "rise)");
    return findings;
}

Findings checkRoom(const Room& room, const RoomBudgets& budgets, const Covered& covered) {
    Findings findings = breaches(room, budgets);
    const Budget peak =
        kilowattBudget(Resource::Power, "", budgets.load.peak, room.limits.itPower, {}, budgets.power.partial);
    if (over(peak) && !over(budgets.power)) {
        findings.push_back(raised(peak, subjectOf(room),
                                  {rules::powerRoomPeak, "Transient peaks reach {0} together, and the room offers {1}",
                                   "Confirm that the UPS and generators ride through the peak",
                                   "Every device at its published peak at once, as in training"}));
    }
    const auto check = [&](bool needless, const Budget& budget, const Rule& rule, const char* what,
                           const char* action) {
        if (!needless && !budget.available) {
            findings.push_back(
                raised(budget, subjectOf(room), {rule, std::string("The room's ") + what + " is not stated", action}));
        }
    };
    const Load& load = budgets.load;
    check(covered.power, budgets.power, rules::powerRoomUnstated, "IT power",
          "Obtain the IT power that the room offers, after redundancy and losses");
    check(covered.air, budgets.air, rules::airRoomUnstated, "air cooling",
          "Obtain the room's sensible cooling with one cooler out");
    check(covered.airflow || load.airflow == Flow{}, budgets.airflow, rules::airFlowUnstated, "airflow",
          "Obtain the coolers' airflow with one out");
    check((covered.liquid && load.heatToDoors == Power{}) || (load.liquidCooled == 0 && load.heatToLiquid == Power{}),
          budgets.liquid, rules::liquidRoomUnstated, "liquid cooling",
          "Obtain the room's liquid cooling with one CDU out");
    check(covered.liquid || load.coolantFlow == Flow{} || budgets.liquid.available == 0.0, budgets.coolant,
          rules::liquidFlowUnstated, "coolant flow", "Obtain the coolant flow with one CDU out");
    return findings;
}

} // namespace rackwright
