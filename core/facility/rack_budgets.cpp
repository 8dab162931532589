#include "core/facility/rack_budgets.h"

#include "core/facility/power/circuit.h"
#include "core/plan/occupancy.h"

#include <algorithm>

namespace rackwright {
namespace {

template <class Amount>
std::optional<double> plannable(std::optional<Amount> limit, double (*inUnit)(Amount),
                                std::optional<double> headroom = {}) {
    return limit ? std::optional(inUnit(*limit) * (1 - headroom.value_or(0))) : std::nullopt;
}

/// Blanking panels only cover units that are free.
HalfUnits equippedHeight(const Rack& rack) {
    const auto blanks = [](const Device& device) { return device.type->style == "blanking"; };
    if (std::ranges::none_of(rack.devices, blanks)) {
        return usedHeight(rack);
    }
    Rack equipped = rack;
    std::erase_if(equipped.devices, blanks);
    return usedHeight(equipped);
}

void addFeeds(RackBudgets& budgets, const Rack& rack, const Standards& standards) {
    const RackLimits& limits = budgets.limits;
    const OptionalType& pdu = limits.pdu;
    budgets.cording = std::make_shared<const Cording>(cordUp(rack.devices, *limits.feeds, pdu, standards));
    WorstCircuits worst = busiestCircuits(*budgets.cording);
    budgets.line.required = inAmperes(worst.byLine.busiestLine());
    budgets.line.available = inAmperes(budgets.cording->limits.line) * standards.plannable();
    budgets.busiestCircuit = std::move(worst.byLine);
    budgets.busiestBranch = std::move(worst.byBranch);
    budgets.usable = usablePower(*limits.feeds, standards, pdu);
    budgets.power.available = plannable(budgets.usable, inKilowatts, standards.headroom);
}

} // namespace

Budget RackBudgets::branch() const {
    return {Resource::Power,
            "Branch",
            busiestBranch ? inAmperes(busiestBranch->busiestBranch) : 0,
            cording ? plannable(cording->limits.branch, inAmperes) : std::nullopt,
            "A",
            power.partial};
}

Budget RackBudgets::airflow() const {
    return flowBudget(Resource::AirCooling, load.airflow, limits.airflow, headroom, power.partial).in(shownIn);
}

Budget RackBudgets::pointLoad() const {
    return {Resource::Weight,
            "Point load",
            inKilograms(bearing.pointLoad()),
            plannable(limits.floorPointLoad, inKilograms),
            "kg",
            bearing.partial,
            shownIn};
}

HalfUnits heightOfPdus(const Rack& rack, const RackLimits& limits) {
    if (!limits.pdu || !limits.feeds) {
        return {};
    }
    const Device pdu{.type = *limits.pdu};
    const auto drawn = std::ranges::count_if(
        rack.devices, [&](const Device& device) { return device.type->info.id == pdu.type->info.id; });
    const int others = limits.feeds->sources * limits.feeds->circuitsPerSource - static_cast<int>(drawn);
    return {pdu.height().base * std::max(0, others)};
}

RackBudgets budgetsOf(const Rack& rack, const Standards& standards) {
    RackBudgets budgets{.limits = limitsOf(rack, standards),
                        .headroom = standards.headroom,
                        .altitude = standards.altitude.value_or(Length{}),
                        .code = standards.code,
                        .shownIn = standards.shownIn};
    const RackLimits& limits = budgets.limits;
    const Load& load = budgets.load = loadOf(rack.devices, limits, budgets.altitude);
    const bool partial = load.unknownDraws > 0;
    budgets.power = {Resource::Power, "Power", inKilowatts(load.power), std::nullopt, "kW", partial};
    budgets.line = {Resource::Power, "Phase", 0, std::nullopt, "A", partial};
    budgets.air =
        kilowattBudget(Resource::AirCooling, "Air", load.heatToAir, limits.airCooling, budgets.headroom, partial);
    budgets.liquid =
        kilowattBudget(Resource::LiquidCooling, "Liquid", load.heatToLiquid - load.heatToDoors,
                       liquidLimitOf(rack.devices, limits), budgets.headroom, load.unknownLiquidShares > 0);
    budgets.weight = {
        Resource::Weight,       "Weight",         inKilograms(load.mass), plannable(limits.maxLoad, inKilograms), "kg",
        load.unknownMasses > 0, standards.shownIn};
    budgets.space = {Resource::Space, "Space", inRackUnits(equippedHeight(rack) + heightOfPdus(rack, limits)),
                     limits.units, "U"};
    budgets.bearing = bearingOf(load, limits);
    budgets.floor = {Resource::Weight,
                     "Floor",
                     budgets.bearing.kilogramsPerSquareMetre,
                     limits.floorKilogramsPerSquareMetre,
                     "kg/m²",
                     budgets.bearing.partial,
                     standards.shownIn};
    if (limits.feeds) {
        addFeeds(budgets, rack, standards);
    }
    return budgets;
}

std::vector<Budget> lineBudgets(const RackBudgets& budgets, const CircuitLoad& circuit) {
    std::vector<Budget> lines;
    for (const Current current : circuit.lines) {
        lines.push_back(budgets.line);
        lines.back().label = "L" + std::to_string(lines.size());
        lines.back().required = inAmperes(current);
    }
    return lines;
}

std::vector<Budget> lineBudgets(const RackBudgets& budgets) {
    return lineBudgets(budgets, budgets.busiestCircuit.value_or(CircuitLoad{}));
}

Budget kilowattBudget(Resource resource, std::string label, Power load, std::optional<Power> limit,
                      std::optional<double> headroom, bool partial) {
    return {resource, std::move(label), inKilowatts(load), plannable(limit, inKilowatts, headroom), "kW", partial};
}

Budget flowBudget(Resource resource, Flow load, std::optional<Flow> limit, std::optional<double> headroom,
                  bool partial) {
    const bool air = resource == Resource::AirCooling;
    const auto inUnit = air ? inCubicMetresPerHour : inLitresPerMinute;
    return {resource,
            air ? "Airflow" : "Coolant flow",
            inUnit(load),
            plannable(limit, inUnit, headroom),
            air ? "m³/h" : "L/min",
            partial};
}

} // namespace rackwright
