#include "core/plan/edits/edits.h"
#include "core/store/plan/plan_file.h"
#include "tests/ui/racks_fixture.h"
#include "ui/pages/floor/floor_view.h"
#include "ui/render/qt_text.h"

#include <QLineEdit>
#include <QTest>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

/// One row of four racks that face north, in a room of 12 by 9 m.
class FloorPageTest : public CanvasTest {
protected:
    FloorPageTest() {
        Plan opened = filled(planWithRacks(4, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100");
        const RoomId room = opened.baseline.rooms.front().id;
        opened = must(layOutRows(opened, room, {}, {{{3000, 3000}, Facing::North, 1200, 1200}}));
        workspace.reset(must(setFloor(opened, room, {.outline = cornersOf({0, 0, 12'000, 9000})})));
        showPage(PageId::Floor);
    }

    FloorView& view() { return named<FloorView>("Floor plan"); }
    FloorEditor& editor() { return *window.findChild<FloorEditor*>(); }
    QPoint at(double east, double south) { return view().viewport()->mapTo(&window, view().viewAt({east, south})); }

    FloorThing thing(const std::string& name) {
        const Things& things = editor().floor().things;
        return things.at(static_cast<std::size_t>(std::ranges::find(things, name, &FloorThing::name) - things.begin()));
    }

    std::string worstFinding() const { return workspace.evaluation().findings.front().first().message; }
};

TEST_F(FloorPageTest, ARackIsDraggedAndSnapsToTheTiles) {
    inOneStep([this] { sweep(at(5100, 3600), at(8130, 6040)); });
    EXPECT_EQ(thing("A04").area, (Box{7800, 5400, 600, 1200}));
    EXPECT_EQ(workspace.undoStack().undoText(), "Move A04");
}

TEST_F(FloorPageTest, ADragNamesWhatIsWrongBeforeTheDrop) {
    std::string whileHeld;
    sweep(at(5100, 3600), at(3300, 3900), [&] { whileHeld = visibleText(); });
    EXPECT_THAT(whileHeld, HasSubstr("A01 is in the way"));
    sweep(at(5100, 3600), at(3300, 6300), [&] {
        whileHeld = visibleText();
        QTest::keyClick(window.windowHandle(), Qt::Key_Escape);
    });
    EXPECT_THAT(whileHeld, HasSubstr("It takes in another rack's exhaust"));
    command("add column");
    QTest::mouseMove(window.windowHandle(), at(3300, 4800));
    EXPECT_THAT(visibleText(), HasSubstr("A01: Column leaves 300 mm behind for service"));
    press("Escape");
    EXPECT_EQ(workspace.undoStack().count(), 0);
}

TEST_F(FloorPageTest, APositionIsTypedInMetresOrInFeet) {
    clickAt(at(5100, 3600));
    inOneStep([this] { type("East", "12 m - 600 - 2*25 mm"); });
    EXPECT_EQ(thing("A04").area.x, 11'350);
    EXPECT_THAT(visibleText(), HasSubstr("50 mm to a wall"));
    type("East", "11.5 m");
    EXPECT_THAT(worstFinding(), HasSubstr("not within the walls"));

    editor().select({});
    workspace.apply("Units", inRegion(plan(), Region::UnitedStates));
    settle();
    editor().select({thing("A04").id});
    type("East", "20' 6\"");
    EXPECT_NEAR(thing("A04").area.x, 6248.4, 1e-6);
    EXPECT_EQ(named<QLineEdit>("East").text(), "20′ 6″");
}

TEST_F(FloorPageTest, TheKeyboardAloneSelectsMovesTurnsAndAdds) {
    press("Right");
    press("Right");
    inOneStep([this] { press("Shift+Down"); });
    inOneStep([this] { press("Shift+R"); });
    EXPECT_EQ(thing("A02").pose(), (Pose{{3600, 3300}, Facing::South}));
    command("add cooler");
    for (int step = 0; step < 9; ++step) {
        press("Down");
    }
    inOneStep([this] { press("Return"); });
    EXPECT_EQ(workspace.site().plant.at(0).kind, PlantKind::Cooler);
}

TEST_F(FloorPageTest, ABandSelectsRacksToAlignAndToDuplicate) {
    sweep(at(5100, 3600), at(7500, 4800));
    sweep(at(2000, 2000), at(9000, 6000));
    EXPECT_EQ(editor().selected().size(), 4U);
    inOneStep([this] { click("Align north"); });
    inOneStep([this] { click("Close up"); });
    EXPECT_EQ(boundsOf(editor().selected()), (Box{3000, 3000, 2400, 1200}));
    inOneStep([this] { press("Ctrl+D"); });
    EXPECT_EQ(whereIs(plan(), "gpu-02"), "B01 U1–8");
    EXPECT_EQ(editor().selected().size(), 4U);
    EXPECT_EQ(thing("B01").pose(), (Pose{{3000, 5400}, Facing::South}));
}

TEST_F(FloorPageTest, RowsAreLaidOutWithContainmentInOneStep) {
    click("Lay out rows");
    type("Racks in a row", "2");
    type("Hot aisle", "2*600 mm");
    choose("Contain", "Hot aisles");
    inOneStep([this] { click("Lay them out"); });
    EXPECT_EQ(thing("A03").pose(), (Pose{{3000, 5400}, Facing::South}));
    EXPECT_EQ(thing("Hot containment").area, (Box{3000, 4200, 1200, 1200}));
}

TEST_F(FloorPageTest, AColumnIsPlacedAndAKeepOutIsResizedByItsCorner) {
    command("add column");
    inOneStep([this] { clickAt(at(3300, 4800)); });
    EXPECT_THAT(worstFinding(), HasSubstr("Column 1 leaves 300 mm behind for service"));
    command("add keep-out");
    clickAt(at(8100, 6600));
    inOneStep([this] { sweep(at(9000, 7200), at(10'200, 8400)); });
    EXPECT_EQ(thing("Keep-out 1").area, (Box{7200, 6000, 3000, 2400}));
}

TEST_F(FloorPageTest, WallsOfAnyShapeAreDrawnCornerByCorner) {
    command("draw the walls");
    inOneStep([this] {
        for (const Spot corner :
             {Spot{0, 0}, {7200, 0}, {7200, 4800}, {12'000, 4800}, {12'000, 9000}, {0, 9000}, {0, 0}}) {
            clickAt(at(corner.x, corner.y));
        }
    });
    EXPECT_NEAR(squareMetresOf(editor().floor().outline), 108 - 4.8 * 4.8, 1e-9);
}

TEST_F(FloorPageTest, ADistanceIsMeasuredBetweenTwoClicks) {
    click("Measure");
    clickAt(at(5400, 4200));
    clickAt(at(9000, 9000));
    EXPECT_THAT(visibleText(), HasSubstr("6,000 mm: 3,600 mm across and 4,800 mm down"));
}

TEST_F(FloorPageTest, APictureIsScaledFromTwoPointsAndKeptInThePlan) {
    EXPECT_THAT(refusal(editor().setBackdrop(scratch.write("bad.png", "text"))), HasSubstr("not a PNG or JPEG"));
    QImage picture(200, 100, QImage::Format_RGB32);
    picture.fill(Qt::gray);
    ASSERT_TRUE(picture.save(scratch.path("hall.png")));
    must(editor().setBackdrop(scratch.path("hall.png")));
    click("Set its scale");
    clickAt(at(1000, 7000));
    clickAt(at(7000, 7000));
    inOneStep([this] { enter("12 m"); });
    EXPECT_NEAR(editor().floor().floor.backdrop->area.width, 24'000, 200);
    must(workspace.saveAs(scratch.path("hall.rackplan")));
    EXPECT_TRUE(must(loadPlan(scratch.path("hall.rackplan"))) == plan());
}

TEST_F(FloorPageTest, ARackMovesToAnotherRoom) {
    inOneStep([this] { click("Add a room"); });
    choose("Room in view", qs(workspace.site().rooms.front().name));
    clickAt(at(3300, 3600));
    choose("In room", "Room 2");
    EXPECT_EQ(editor().floor().name, "Room 2");
    EXPECT_EQ(workspace.site().rooms[1].racks.at(0)->devices.size(), 1U);
}

TEST_F(FloorPageTest, AnOverlayHasItsLegendAndADoubleClickOpensTheElevation) {
    choose("Overlay", "Show: where does this fit?");
    choose("Equipment to fit", "NVIDIA DGX H100");
    EXPECT_THAT(named("Legend").accessibleDescription().toStdString(), HasSubstr("Takes none"));
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, at(4500, 3600));
    settle();
    EXPECT_EQ(window.currentPage(), PageId::Racks);
    EXPECT_THAT(visibleText(), HasSubstr("Rack A03"));
}

} // namespace
} // namespace rackwright::test
