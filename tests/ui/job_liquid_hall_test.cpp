#include "tests/ui/facility_fixture.h"

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Sixteen GB200 NVL72 with their fabric and CDUs, step by step as docs/job-liquid-hall.md tells it.
class LiquidHallJob : public FacilityTest {
protected:
    void stateTheLimits() {
        click("Plan a new hall");
        type("IT power", "2.5 MW");
        type("Air cooling", "600");
        type("Liquid cooling", "2000");
        choose("Electrical code", "NEC, 80%");
        type("Power factor", "0.99");
        choose("Rack circuit", "415 V 60 A 3φ");
        type("Circuits per feed", "4");
        type("Height", "48");
        type("Air cooling per rack", "30");
        EXPECT_THAT(visibleText(), HasSubstr("= 136.6 kW"));
    }

    void buildTwoRows() {
        click("Racks");
        firstMatch("gb200 nvl72");
        press("Return");
        type("Add copies", "7");
        inOneStep([this] { click("Duplicate the row"); });
        EXPECT_THAT(whereIs("system-16"), testing::StartsWith("B08"));
        EXPECT_EQ(workspace.evaluation().load.devices, 16);
        EXPECT_EQ(workspace.evaluation().load.accelerators, 16 * 72);
        EXPECT_EQ(workspace.evaluation().racks.front()->budgets.power.ratioText(), "132 / 136.6 kW");
        illustrate("liquid-hall-rows");
    }

    void addTheFabric() {
        click("Network");
        choose("Switch", "NVIDIA QM9700");
        waitUntil([this] { return offers("Design the cluster"); });
        inOneStep([this] { click("Design the cluster"); });
        awaited("Networks", "join 16 systems");
    }

    void chooseCdusAndFailOne() {
        click("Cooling");
        EXPECT_THAT(textOf("Where the heat goes"), HasSubstr("498.2 kW goes to air, and 1,837.4 kW to liquid"));
        inOneStep([this] { click("Size and add CDUs"); });
        const std::vector<Plant> cdus = activeOptionOf(plan())->plant;
        ASSERT_GE(cdus.size(), 2U);
        EXPECT_THAT(textOf("Coolers and CDUs"), HasSubstr("16 racks"));

        click("Simulate failures");
        clickCoolingUnit(0);
        EXPECT_THAT(textOf("Where the heat goes"), HasSubstr("With CDU 1 out, the rest carry the heat"));
        illustrate("liquid-hall-cdu-out");
        // There is one spare, and no more.
        click("Keep out for maintenance");
        clickCoolingUnit(1);
        EXPECT_THAT(textOf("Where the heat goes"), AllOf(HasSubstr("With CDU 1 and CDU 2 out"), HasSubstr("short")));
        click("Stop simulating");
        click("End the maintenance");
        EXPECT_EQ(meter("Air cooling"), "498.2 / 600 kW, 101.8 kW left");
    }

    void lookAtTheFloor() {
        click("Floor");
        press("Escape");
        click("Accept these positions");
        choose("Overlay", "Show: floor load");
        dismissMessage();
        illustrate("liquid-hall-floor");
        ASSERT_NE(finding("weight.floor"), nullptr);
        EXPECT_THAT(finding("weight.floor")->action, HasSubstr("structural engineer"));
        click("Temperatures");
        EXPECT_THAT(visibleText(), HasSubstr("not CFD"));
        click("Temperatures");
    }
};

TEST_F(LiquidHallJob, GoesFromAnEmptyRoomToAConditionalSignOff) {
    stateTheLimits();
    buildTwoRows();
    addTheFabric();
    chooseCdusAndFailOne();
    lookAtTheFloor();
    EXPECT_EQ(workspace.evaluation().verdict, Verdict::Conditional);

    click("Documents");
    type("Project", "Liquid-cooled hall");
    const std::string audit = exportedPdf();
    for (const char* text :
         {"Conditional", "2,335.6 kW", "498.2 kW", "1,837.4 kW", "2,080 L/min", "structural engineer", "Floor plan",
          "Load schedule", "CDU 1", "single failure", "Signature"}) {
        EXPECT_NE(audit.find(text), std::string::npos) << text;
    }
}

TEST_F(LiquidHallJob, ShipsAsAnExample) {
    click("Liquid-cooled hall");
    EXPECT_EQ(meter("IT power"), "2,335.6 / 2,500 kW, 164.4 kW left");
    EXPECT_EQ(meter("Air cooling"), "498.2 / 600 kW, 101.8 kW left");
}

} // namespace
} // namespace rackwright::test
