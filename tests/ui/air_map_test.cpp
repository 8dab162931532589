#include "core/plan/edits/facility_edits.h"
#include "tests/support/plans.h"
#include "tests/ui/window_fixture.h"
#include "ui/pages/floor/air_layer.h"
#include "ui/pages/floor/floor_view.h"

#include <QSlider>
#include <QTest>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

/// A row of three half-empty racks between two coolers, with its temperatures shown.
class AirMapTest : public WindowTest {
protected:
    AirMapTest() {
        Plan opened = planWithRacks(3, {.supplyAirCelsius = 23});
        const RoomId room = opened.baseline.rooms.front().id;
        for (std::size_t rack = 0; rack < 3; ++rack) {
            opened = filled(opened, rack, "dgx-h100", 2);
        }
        opened = must(layOutRows(opened, room, {}, {{{3000, 3000}, Facing::North, 1200, 1200}}));
        for (const Pose pose : {Pose{{0, 2400}, Facing::East}, Pose{{6900, 2400}, Facing::West}}) {
            opened =
                must(addPlant(opened, {.kind = PlantKind::Cooler, .capacity = kilowatts(40), .siting = {room, pose}}));
        }
        workspace.reset(must(setFloor(opened, room, {.outline = cornersOf({0, 0, 7800, 7200})})));
        showPage(PageId::Floor);
        click("Temperatures");
        catchUp();
    }

    AirLayer& layer() { return *window.findChild<AirLayer*>(); }
    void catchUp() {
        waitUntil([this] { return layer().estimate() != nullptr && !layer().solving(); });
    }
    double hottest() { return layer().estimate()->worstFirst().front()->worstCelsius().value(); }
};

TEST_F(AirMapTest, ItIsLabelledAndGivesTheAirUnderThePointer) {
    EXPECT_THAT(visibleText(), HasSubstr("Screening estimate"));
    named<QSlider>("Height of the map").setValue(5);
    auto& view = named<FloorView>("Floor plan");
    QTest::mouseMove(window.windowHandle(), view.viewport()->mapTo(&window, view.viewAt({3900, 4500})));
    EXPECT_THAT(visibleText(), HasSubstr("0.5 m above the floor"));
    EXPECT_THAT(visibleText(), HasSubstr(" m/s"));
}

TEST_F(AirMapTest, ARemedyIsOneUndoStep) {
    const Plan before = plan();
    const RackId rack = *layer().rackInHand()->facts.id;
    waitUntil([this] { return layer().remedies().has_value(); });
    const air::Remedy best = layer().remedies()->at(0);
    settle();
    click(QString::fromStdString(best.title));
    catchUp();
    EXPECT_NEAR(layer().estimate()->find(rack)->worstCelsius().value(), best.celsius, 0.03);
    workspace.undoStack().undo();
    EXPECT_EQ(plan(), before);
}

TEST_F(AirMapTest, FailedCoolersShowAndOnlyTheLastRunCounts) {
    const double usual = hottest();
    const Outage first{Outage::Kind::Unit, workspace.site().plant[0].id};
    const Outage second{Outage::Kind::Unit, workspace.site().plant[1].id};
    workspace.setFailed({first, second});
    catchUp();
    EXPECT_THAT(visibleText(), HasSubstr("No cooler is running"));
    workspace.setFailed({});
    workspace.setFailed({first});
    catchUp();
    EXPECT_GT(hottest(), usual + 3);
    EXPECT_THAT(visibleText(), HasSubstr("overloaded"));
}

} // namespace
} // namespace rackwright::test
