#include "core/document/blocks/wording.h"
#include "core/document/drawings/room_picture.h"
#include "tests/support/plans.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>

#include <numbers>

namespace rackwright::test {
namespace {

RoomScene sceneOfHall() {
    const Site site =
        siteOf(must(designed("hardware: [{type: dgx-h100, count: 20}]\nsite:\n  cooling: {method: containment}\n  "
                             "hall: {rows: 5, racks_per_row: 7, power: 2n, coolers: 4}\n")));
    return {site, floorPlanOf(site, site.rooms.front())};
}

TEST(RoomPicture, NothingIsDrawnOverWhatStandsBeforeIt) {
    const RoomScene scene = sceneOfHall();
    for (int degrees = 7; degrees < 360; degrees += 31) {
        const Spot towards{std::sin(degrees * std::numbers::pi / 180), std::cos(degrees * std::numbers::pi / 180)};
        const std::vector<const Solid*> order = scene.fromTheBack(towards);
        ASSERT_EQ(std::set(order.begin(), order.end()).size(), scene.solids().size());
        // Walking towards the viewer from any solid meets only solids that are drawn later.
        for (auto solid = order.begin(); solid != order.end(); ++solid) {
            for (int step = 1; step < 60; ++step) {
                const Spot spot = (*solid)->thing.area.middle() + Spot{towards.x * step * 170, towards.y * step * 170};
                EXPECT_TRUE(std::none_of(order.begin(), solid, [&](const Solid* earlier) {
                    return earlier->thing.area.inset(1, 1).contains(spot.x, spot.y);
                })) << degrees;
            }
        }
    }
}

TEST(RoomPicture, ARacksNameIsWhereAClickFindsIt) {
    const RoomScene scene = sceneOfHall();
    const Camera camera{.turn = 140, .tilt = 60};
    int racks = 0;
    const Drawing picture = drawRoom(scene, camera, {.pixel = 5});
    for (const Shape& shape : picture.shapes) {
        if (const auto* name = std::get_if<Lettering>(&shape); name != nullptr && name->text.size() == 3) {
            const Solid* found = solidAt(scene, camera, name->box.middle());
            ASSERT_NE(found, nullptr);
            EXPECT_EQ(found->thing.name, name->text);
            ++racks;
        }
    }
    EXPECT_EQ(racks, 35);
    EXPECT_EQ(solidAt(scene, camera, extentOf(scene, camera).corner()), nullptr);
}

TEST(Citations, PartTheMakersDocumentFromWhoeverPassedItOn) {
    const auto parts = [](const char* source) {
        return std::pair(attributionOf(source).document, attributionOf(source).passedOn);
    };
    EXPECT_THAT(parts("Second-hand: owner/notes:a.md (transcribes Acme manuals)"), testing::Pair("Acme manuals", true));
    EXPECT_THAT(parts("Acme X1 data sheet, read in the copy in owner/book"), testing::Pair("Acme X1 data sheet", true));
    EXPECT_THAT(parts("owner/types:devices/R1.yaml"), testing::Pair("", true));
    EXPECT_THAT(parts("https://example.com/guide"), testing::Pair("https://example.com/guide", false));
}

} // namespace
} // namespace rackwright::test
