#include "core/facility/rules/plant_weight_rules.h"

#include "core/facility/floor/floor_plan.h"
#include "core/facility/structure.h"
#include "core/findings/raising.h"

namespace rackwright {
namespace {

void checkWeightOf(const Plant& unit, const RackLimits& floor, const Standards& standards, Findings& findings) {
    const Route& route = standards.route;
    const FloorThing thing = floorThingOf(unit);
    // Only the space kept free in front of it is counted on to share its weight.
    const Bearing bearing = bearingOf({.mass = *unit.mass}, {.width = millimetres(thing.width()),
                                                             .depth = millimetres(thing.depth()),
                                                             .coldAisle = millimetres(thing.front),
                                                             .hotAisle = Length{}});
    const auto check = [&](double load, std::optional<double> limit, const char* measure, Wording wording) {
        if (const Budget budget{Resource::Weight, "", load, limit, measure, false, standards.shownIn}; over(budget)) {
            findings.push_back(raised(budget, subjectOf(unit), std::move(wording)));
        }
    };
    const auto kilogramsIn = [](std::optional<Mass> mass) {
        return mass ? std::optional(inKilograms(*mass)) : std::nullopt;
    };
    const char* const action = "Have a structural engineer spread the load, or stand the unit elsewhere";
    check(bearing.kilogramsPerSquareMetre, floor.floorKilogramsPerSquareMetre, "kg/m²",
          {rules::weightPlantArea, "It puts {0} on the floor, which takes {1}", action,
           "(" + standards.shownIn.mass(*unit.mass) +
               " + 75 kg/m² × C + 50 kg/m² × A) ÷ A, where C is half of its service clearance and A its " +
               (thing.sizeAssumed ? "assumed " : "") + "footprint + C"});
    check(inKilograms(bearing.pointLoad()), kilogramsIn(floor.floorPointLoad), "kg",
          {rules::weightPlantPoint, "One foot may carry {0}, and the floor takes {1}", action,
           "A third of " + standards.shownIn.mass(*unit.mass)});
    if (unit.planned() && route.hasLift.value_or(true)) {
        check(inKilograms(*unit.mass), kilogramsIn(route.liftLoad), "kg",
              {rules::weightPlantLift, "It weighs {0}, and the lift takes {1}",
               "Find another route, or have the unit delivered in parts",
               "Its weight, without packing, trolley or people"});
    }
}

} // namespace

Findings checkPlantWeights(const Site& site) {
    Findings findings;
    for (const Plant& stated : site.plant) {
        if (!roomOf(stated, site)) {
            continue;
        }
        const Plant unit = withTypeFigures(stated);
        const RackLimits floor = limitsOf(Rack{.zone = unit.zone}, site.standards);
        if (unit.mass) {
            checkWeightOf(unit, floor, site.standards, findings);
        } else if (unit.kind != PlantKind::Panel && (floor.floorKilogramsPerSquareMetre || floor.floorPointLoad)) {
            findings.push_back(
                raised(subjectOf(unit),
                       {rules::weightPlantUnknown, "Its weight is not known, so its load on the floor is not assessed",
                        "Enter the unit's operating weight"}));
        }
    }
    return findings;
}

} // namespace rackwright
