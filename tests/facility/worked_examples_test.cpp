#include "core/facility/cooling/thermal.h"
#include "core/facility/power/circuit.h"
#include "core/facility/power/power_planning.h"
#include "core/placement/fit.h"
#include "core/plan/edits/facility_edits.h"
#include "tests/support/sites.h"

#include <regex>

// Published figures, by their ids in the reference table of worked examples. Where the source has a misprint, or prints
// no figure, the table's own result stands in.
namespace rackwright::test {
namespace {

struct Figure {
    std::string id;
    double computed;
    double published;
    double tolerancePercent = 1;
};

double inBtuPerHour(Power heat) {
    return inWatts(heat) * 3.412142;
}

double inCubicFeetPerMinute(Flow flow) {
    return flow / cubicFeetPerMinute(1);
}

using Figures = std::vector<Figure>;

constexpr ElectricalCode iec = ElectricalCode::Iec;
constexpr ElectricalCode nec = ElectricalCode::Nec;
constexpr double kilogramsPerPound = 0.45359237;

double circuitKilowatts(ElectricalCode code, double voltage, double rating, int phases) {
    return inKilowatts(usablePower(feedsOf(1, voltage, rating, phases), {.code = code}));
}

double necVoltAmperes(double voltage, double rating, int phases) {
    return inVoltAmperes(continuousCapacity({volts(voltage), amperes(rating), phases}, nec));
}

double dgxKilowatts(std::size_t count) {
    return inKilowatts(loadOf(devicesOf("dgx-h100", count)).power);
}

int feedsForFullSpeed(std::string_view type) {
    int sources = 1;
    for (Survival worst = Survival::Down; worst != Survival::Full;) {
        const Cording cording = cordUp(devicesOf(type, 1), feedsOf(++sources, 415, 60), {}, {});
        worst = worstSurvival(cording.consumers[0], cording);
    }
    return sources;
}

/// Loads in volt-amperes on the three legs of a 208 V delta circuit.
std::vector<Current> deltaLines(const std::array<double, 3>& legs) {
    std::vector<Device> devices;
    for (int line = 0; const double load : legs) {
        devices.emplace_back(singleCorded(load)).cords = {{.line = line++}};
    }
    std::vector<Current> lines = busiestCircuit(devices, feedsOf(1, 208, 30), 1).lines;
    std::ranges::sort(lines);
    return lines;
}

Figures circuits() {
    const Power ap8868 = usablePower(feedsOf(1, 208, 50), {.code = nec, .powerFactor = 1}, typeOf("apc-ap7868"));
    const std::vector<Current> unbalanced = deltaLines({1.534 * 208, 3.637 * 208, 3.637 * 208});
    return {{"E01", circuitKilowatts(iec, 230, 63, 1), 13.7},
            {"E02", circuitKilowatts(iec, 400, 32, 3), 21},
            {"E03", circuitKilowatts(iec, 415, 32, 3), 21.8},
            {"E04", circuitKilowatts(nec, 415, 60, 3), 32.7},
            {"E05", circuitKilowatts(nec, 208, 60, 3), 16.428},
            {"E16", necVoltAmperes(415, 60, 3), 34'500},
            {"E17", necVoltAmperes(208, 30, 1), 4992},
            {"E18", necVoltAmperes(208, 30, 3), 8600},
            {"E19", inWatts(ap8868), 9984},
            {"E19", inAmperes(deltaLines({3328, 3328, 3328})[2]), 27.713},
            {"E19", necVoltAmperes(208, 50, 3), 14'411},
            {"E20", inAmperes(deltaLines({23 * 208, 23 * 208, 23 * 208})[2]), 40},
            {"E21", inAmperes(unbalanced[0]), 4.6, 0.2},
            {"E21", inAmperes(unbalanced[1]), 4.6, 0.2},
            {"E21", inAmperes(unbalanced[2]), 6.3, 0.2},
            {"E21", imbalanceOf(unbalanced) * 100, 21.935, 0.2},
            {"E22", necVoltAmperes(208, 30, 3), 8646, 0.1},
            {"E22", inAmperes(deltaLines({3000, 3180, 0})[2]), 25.735, 0.1},
            // NetBox takes √3 as 1.732.
            {"E23", necVoltAmperes(415, 60, 3), 34'501, 0.01},
            {"E24", necVoltAmperes(120, 15, 1), 1440, 0}};
}

Figures racks() {
    const std::vector<Device> four = devicesOf("dgx-h100", 4);
    const RackState lost = stateOf(cordUp(four, feedsOf(3, 415, 32), {}, {}), LostCircuits().loseSource(2));
    const Plan unity = withStandards(planWithRacks(1, {.units = 48, .feeds = feedsOf(3, 415, 32)}),
                                     [](Standards& rules) { rules.powerFactor = 1; });
    const Supplies shelves = typeOf("gb200-nvl72")->supplies;
    return {
        {"E06", dgxKilowatts(1), 10.2, 0},
        {"E07", dgxKilowatts(2), 20.4, 0},
        {"E08", dgxKilowatts(4), 40.8, 0},
        {"E09", dgxKilowatts(127), 1295.4, 0},
        {"E10", lost.feeds[0].total() / 1000, 20.4, 0},
        {"E10", static_cast<double>(fitOf(siteOf(unity), typeOf("dgx-h100")).count), 4, 0},
        {"E11", inAmperes(busiestCircuit(four, feedsOf(3, 415, 32), 1).busiestLine()), 31.875},
        {"E11", inAmperes(busiestCircuit(four, feedsOf(3, 415, 32), 0.95).busiestLine()), 33.553},
        {"E12", static_cast<double>(feedsForFullSpeed("dgx-h100")), 3, 0},
        {"E13", static_cast<double>(feedsForFullSpeed("dgx-b200")), 6, 0},
        {"E14", inKilowatts(*shelves.rating), 33, 0},
        {"E14", inKilowatts(*shelves.rating) * *shelves.neededForFullSpeed, 132, 0},
        {"E14", static_cast<double>(feedsForFullSpeed("gb200-nvl72")), 2, 0},
        {"E25", inKilowatts(firstEstimate({.servers = 10, .gpusEach = 8, .gpuDraw = watts(450)}, {}, {})->feed), 56.4}};
}

Figures air() {
    constexpr double kelvinPerFahrenheit = 5.0 / 9;
    const auto riseIn = [](std::string_view type) {
        const Load load = loadOf(devicesOf(type, 1), {.scheme = CoolingScheme::Containment});
        return airRiseKelvin(load.heatToAir, load.airflow);
    };
    const auto limitOf = [](AshraeClass ashrae) { return envelopeOf(ashrae, metres(1800)).highestCelsius; };
    return {{"A01", inCubicMetresPerHour(loadOf(singleCorded(1000)).airflow) / 60, 4.445},
            {"A01", airRiseKelvin(kilowatts(1), airflowPerKilowatt), 11.154},
            {"A02", inCubicFeetPerMinute(loadOf(devicesOf("dgx-h100", 4)).airflow), 6437},
            {"A03", inBtuPerHour(kilowatts(dgxKilowatts(1))), 34'804},
            {"A03", riseIn("dgx-h100"), 16.164},
            {"A04", inBtuPerHour(loadOf(devicesOf("dgx-b200", 1)).heatToAir), 48'794},
            {"A04", riseIn("dgx-b200"), 16.155},
            {"A05", airRiseKelvin(kilowatts(12), cubicFeetPerMinute(1000)) / kelvinPerFahrenheit, 37.9},
            {"A05", inCubicFeetPerMinute(airflowFor(kilowatts(12), 20 * kelvinPerFahrenheit)), 1895},
            {"A07", inCubicFeetPerMinute(airflowFor(kilowatts(120), 20 * kelvinPerFahrenheit)), 19'000},
            {"A09", limitOf(AshraeClass::A1), 29},
            {"A09", limitOf(AshraeClass::A2), 32},
            {"A09", limitOf(AshraeClass::A3), 34.857},
            {"A09", limitOf(AshraeClass::A4), 37.8}};
}

Shared<Equipment> lenovoRack() {
    Equipment type = *typeOf("gb200-nvl72");
    type.draw = {kilowatts(135)};
    type.cooling = {.method = CoolingMethod::Liquid,
                    .liquidFraction = 0.9,
                    .coolantLitresPerMinute = 177,
                    .highestSupplyCelsius = 45};
    return Shared(type);
}

Figures liquid() {
    const auto flowAt = [](double supply) {
        const RackLimits limits{.waterCelsius = supply - usual::approachKelvin, .coolant = Coolant::Water};
        return inLitresPerMinute(loadOf(Device{.type = lenovoRack()}, limits).coolantFlow);
    };
    const auto racksOnCdu = [](std::optional<Flow> flow) {
        const Plant cdu{.kind = PlantKind::Cdu, .capacity = kilowatts(2000), .flow = flow, .ratedApproachKelvin = 5};
        return static_cast<double>(fitOf(siteOf(must(addPlant(planWithRacks(20), cdu))), lenovoRack()).count);
    };
    return {{"L01", flowAt(25), 59, 2},
            {"L02", flowAt(30), 71, 2},
            {"L03", flowAt(35), 89, 2},
            {"L04", flowAt(40), 119, 2},
            {"L05", flowAt(45), 177, 2},
            {"L05", inLitresPerMinute(coolantFlowFor(kilowatts(121.5), 10, Coolant::Water)), 177, 2},
            {"L06", inLitresPerMinute(coolantFlowFor(kilowatts(118), 10, Coolant::Pg25)), 175},
            {"L07", racksOnCdu(litresPerMinute(2125)), 12, 0},
            {"L07", racksOnCdu(std::nullopt), 16, 0},
            {"L08", inKilowatts(heatCarriedBy(litresPerMinute(84), 16, Coolant::Water)), 93},
            {"L09", dewPointCelsius(27, 0.6), 18.58}};
}

Figures structure() {
    const auto bearingWith = [](std::string_view type, std::size_t count) {
        const Rack rack{.ownLimits = {.cabinetMass = kilograms(350 * kilogramsPerPound)},
                        .devices = devicesOf(type, count)};
        return budgetsOf(rack, {}).bearing;
    };
    const Bearing nvl72 = bearingOf({.mass = kilograms(1360)}, {.width = millimetres(600), .depth = millimetres(1068)});
    return {{"S01", inKilograms(bearingWith("dgx-h100", 2).mass), 420},
            {"S01", inKilograms(bearingWith("dgx-h100", 2).pointLoad()) / kilogramsPerPound, 308},
            {"S03", inKilograms(bearingWith("dgx-h100", 4).mass), 680},
            {"S04", inKilograms(trayLoad(508)), 4.57},
            {"S05", nvl72.footprintKilogramsPerSquareMetre, 2122.347},
            {"S05", inKilograms(nvl72.pointLoad()), 453.333},
            {"S05", inKilograms(nvl72.rollingPointLoad()), 680}};
}

Figures allFigures() {
    Figures all;
    for (const Figures& some : {circuits(), racks(), air(), liquid(), structure()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

TEST(WorkedExamples, GiveThePublishedFigures) {
    for (const Figure& figure : allFigures()) {
        EXPECT_NEAR(figure.computed, figure.published, figure.published * (figure.tolerancePercent / 100 + 1e-9))
            << figure.id;
    }
}

TEST(WorkedExamples, CoverEveryElectricalAirLiquidAndStructuralRow) {
    SKIP_WITHOUT_SHARED();
    const Figures figures = allFigures();
    const std::string table = contentsOf(sharedPath("facts/worked-examples.csv"));
    const std::regex id("\n([EALS][0-9]+),");
    int rows = 0;
    for (std::sregex_iterator row(table.begin(), table.end(), id); row != std::sregex_iterator(); ++row, ++rows) {
        EXPECT_GT(std::ranges::count(figures, row->str(1), &Figure::id), 0) << row->str(1);
    }
    EXPECT_GT(rows, 40);
}

} // namespace
} // namespace rackwright::test
