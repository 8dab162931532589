#include "core/import/brief/brief_file.h"
#include "tests/support/plans.h"

#include <QStringEncoder>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view clean = R"(name: Zürich
hardware:
  - {type: dgx-h100, count: 3}
site:
  code: nec
  power_factor: 0.9
  it_power_kw: 1600
  racks:
    units: 48
    feeds: {count: 2, volts: 415, amps: 60, phases: 3}
costs:
  utilisation: 0.6
  prices: {dgx-h100: 299999.99}
)";

TEST(Brief, SetsEveryKeyThatItStates) {
    const Plan plan = must(designed(clean));
    EXPECT_EQ(plan.project.name, "Zürich");
    EXPECT_EQ(plan.baseline.standards,
              (Standards{ElectricalCode::Nec, 0.9, {.units = 48, .feeds = feedsOf(2, 415, 60)}}));
    EXPECT_EQ(plan.baseline.rooms[0].limits, (RoomLimits{.itPower = kilowatts(1600)}));
    EXPECT_EQ(plan.costs.book.at("dgx-h100").price, Money{29'999'999});
}

TEST(Brief, ReadsTheSameHoweverItWasSaved) {
    const Plan expected = must(designed(clean));
    const QString text = QString::fromUtf8(clean.data());
    const auto encoded = [&](QStringConverter::Encoding encoding) {
        return QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text));
    };
    for (const QByteArray& saved :
         {QString(text).replace('\n', "\r\n").toUtf8(), QString(text).replace('\n', '\r').toUtf8(),
          QString(text).replace("  ", "\u00A0\u00A0").toUtf8(), ("---\n" + text + "\n---\n").toUtf8(), text.toLatin1(),
          encoded(QStringConverter::Utf8), encoded(QStringConverter::Utf16LE), encoded(QStringConverter::Utf16BE)}) {
        EXPECT_EQ(must(designed(saved.toStdString())), expected) << saved.left(30).toStdString();
    }
}

TEST(Brief, ReadsTheSameHoweverItWasTyped) {
    EXPECT_EQ(must(designed(R"(Name: " Zürich "
client:
hardware: {type: DGX H100, count: "3"}
site:
  Code: NEC
  power-factor: "0,9"
  IT power kW: 1.6 MW
  racks:
    <<: {units: 42U, feeds: {count: 2, volts: 415 V, amps: 60A, phases: 3}}
    units: 48U
costs: {utilization: 60%, prices: {DGX_H100: "299,999.99"}})")),
              must(designed(clean)));
}

TEST(Brief, NamesTheFileTheLineTheKeyAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "brief.yaml: the file is empty"},
        {"just words", "brief.yaml: line 1: keys and values are expected"},
        {"name: x\nsite: {code: nec", "not valid YAML"},
        {"name: x\nsiet: {}", "brief.yaml: line 2, siet: unknown key 'siet'; did you mean 'site'?"},
        {"name: a\nname: b", "line 2: 'name' is given twice"},
        {"site:\n  it_power_kw: -5", "line 2, site.it_power_kw: -5 kW is negative"},
        {"site:\n  racks:\n    max_kg: heavy", "line 3, site.racks.max_kg: 'heavy' is not a number"},
        {"site: {it_power_kw: .nan}", "is not a number"},
        {"site: {it_power_kw: [1]}", "one value is expected"},
        {"site: {code: ansi}", "the choices are iec and nec"},
        {"site: {racks: {feeds: {volts: 400, amps: 32}}}", "site.racks.feeds: 'phases' is missing"},
        {"site: {racks: {feeds: {volts: 400, amps: 32, phases: 2}}}", "1 or 3 phases"},
        {"hardware:\n- type: dgx-h10",
         "line 2, hardware[0].type: the catalog has no equipment 'dgx-h10'; did you mean 'dgx-h100'?"},
        {"hardware: [{type: h100-sxm}]", "is an accelerator"},
        {"hardware: [{type: r660, count: 1e9}]", "too large"},
        {"fabric: {switch: r660}", "is not a switch"},
        {"costs: {utilisation: 1.2}", "costs.utilisation: 1.2 is too large"},
        {"workloads: [{model: llama-3.1-8b}]", "workloads[0]: 'kind' is missing"},
        {"workloads:\n- kind: training\n  model: lama-3.1-8b", "line 3, workloads[0].model"},
        {"workloads:\n- kind: llm-inference\n  concurency: 5", "did you mean 'concurrency'?"},
        {"name: a\n---\nname: b", "second document"},
        {std::string("name: \0\1\2", 9), "not a text file"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(refusal(designed(text)), HasSubstr(message));
    }
}

TEST(Brief, DescribesPlantZonesAndConditions) {
    const Plan plan = must(designed(R"(
hardware: [{type: dgx-h100, cap_w: 500}]
site:
  headroom: 10%
  altitude_m: 1600
  cooling: {method: Containment, supply_air_c: 22}
  floor: {kg_m2: 1200}
  route: {door_width_mm: 1.2 m}
  racks: {count: 4, pdu: apc-ap8886, feeds: {count: 2, volts: 400, amps: 32, wiring: wye}}
  zones: [{name: Pod, members: A03..A04, cooling: {method: rear-door}, racks: {liquid_cooling_kw: 40}}]
  plant:
    - {kind: ups, name: UPS A, supply: grid, capacity_kw: 100, modules: 3, spare_modules: 1, feed: A}
    - {kind: utility, name: Grid, capacity_kva: 1000}
    - {kind: cooler, name: CRAH, count: 3, capacity_kw: 80, zone: pod}
)"));
    const Site site = siteOf(plan);
    EXPECT_EQ(site.standards.headroom, 0.1);
    EXPECT_EQ(site.standards.route.doorWidth, millimetres(1200));
    EXPECT_EQ(limitsOf(*allRacks(site)[0], site.standards).scheme, CoolingScheme::Containment);
    EXPECT_EQ(limitsOf(*allRacks(site)[3], site.standards).scheme, CoolingScheme::RearDoor);
    ASSERT_EQ(plan.baseline.plant.size(), 5);
    EXPECT_EQ(site.plant[0].supply, site.plant[1].id);
    EXPECT_EQ(site.plant[4].name, "CRAH 3");
    EXPECT_EQ(site.plant[4].zone, site.standards.zones.at(0).id);
    EXPECT_EQ(allDevices(site).at(0).device->draw(), watts(8600));
    EXPECT_TRUE(plan.catalog.findEquipment("apc-ap8886"));
}

TEST(Brief, RefusesPlantThatCannotBe) {
    EXPECT_THAT(refusal(designed("site: {plant: [{kind: ups, name: A, supply: B}, {kind: ups, name: B, supply: A}]}")),
                HasSubstr("would supply itself"));
    EXPECT_THAT(refusal(designed("site: {plant: [{kind: panel, supply: Gridd}, {kind: utility, name: Grid}]}")),
                HasSubstr("did you mean 'Grid'"));
    EXPECT_THAT(refusal(designed("site: {plant: [{kind: cooler, amps: 5}]}")), HasSubstr("amps"));
    EXPECT_THAT(refusal(designed("site: {cooling: {suply_air_c: 20}}")), HasSubstr("did you mean 'supply_air_c'"));
}

TEST(Brief, RefusesACommaOutsideEveryList) {
    EXPECT_THAT(refusal(designed("{\"name\": \"Hall\"},\n")), HasSubstr("line 1: this is not valid YAML: a comma"));
    EXPECT_THAT(refusal(designed("# Hall\n, name: Hall\n")), HasSubstr("line 2: this is not valid YAML: a comma"));
}

TEST(Brief, NamesATabAsTheCause) {
    EXPECT_THAT(refusal(designed("name: Hall\nsite:\n\tcode: nec\n  it_power_kw: 5\n")),
                HasSubstr("line 3: this is not valid YAML: the line is indented with a tab"));
}

TEST(Brief, RefusesInputPastItsLimits) {
    EXPECT_THAT(refusal(designed(std::string(2 << 20, '#'))), HasSubstr("larger than the limit of 1 MiB"));
    EXPECT_THAT(refusal(designed("name: " + std::string(5000, '['))), HasSubstr("nested too deeply"));
    EXPECT_THAT(refusal(designed("workloads: [&a {kind: custom, weights: *a}]")), HasSubstr("nested too deeply"));
    EXPECT_THAT(refusal(designed("site: &a {<<: *a}")), HasSubstr("nested too deeply"));
}

TEST(Brief, FindsAModelBesideItselfAndKeepsItInThePlan) {
    const Scratch scratch;
    scratch.write("job/models/config.json", must(builtInCatalog().findModel("llama-3.1-8b"))->config);
    const QString path = scratch.write("job/brief.yaml",
                                       "workloads: [{kind: llm-inference, model: models/config.json, concurrency: 8}]");
    const Plan plan = must(readBrief(path, builtInCatalog())).plan;
    EXPECT_EQ(parameterCount(plan.catalog.models.at(plan.workloads[0].model)->shape), 8'030'261'248);
}

} // namespace
} // namespace rackwright::test
