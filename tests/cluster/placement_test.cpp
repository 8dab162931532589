#include "core/placement/capacity.h"
#include "core/placement/drop_preview.h"
#include "core/placement/group_drop.h"
#include "core/placement/placement.h"
#include "core/plan/fields/cluster_fields.h"
#include "core/plan/occupancy.h"
#include "tests/support/plans.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

using testing::HasSubstr;

Site placed(const Plan& plan, const std::vector<std::string>& types) {
    Draft draft(plan);
    std::vector<Device> devices;
    for (const std::string& type : types) {
        devices.push_back(draft.newDevice(must(draft.adopt(type, builtInCatalog()))));
    }
    placeDevices(draft, devices);
    return siteOf(std::move(draft).finish());
}

TEST(Placement, PutsHeavyThingsLowAndSwitchesHigh) {
    const Site site = placed(newPlan("Test"), {"qm9700", "server-1u", "dgx-h100"});
    std::vector<std::string> spans;
    for (const Device& device : allRacks(site).at(0)->devices) {
        spans.push_back(spanText(device));
    }
    EXPECT_THAT(spans, testing::ElementsAre("U42", "U9", "U1–8"));
}

TEST(Placement, NeverBreaksARackAndNeverLosesADevice) {
    std::mt19937 random(5);
    const std::vector<const ItemInfo*> items = builtInCatalog().list();
    for (int round = 0; round < 40; ++round) {
        const RackLimits limits{.units = 24 + static_cast<int>(random() % 29),
                                .feeds = feedsOf(1 + static_cast<int>(random() % 3), random() % 2 == 0 ? 208 : 415,
                                                 16.0 * static_cast<double>(1 + random() % 4)),
                                .airCooling = kilowatts(static_cast<double>(5 + random() % 45)),
                                .maxLoad = kilograms(static_cast<double>(100 + random() % 1400))};
        std::vector<std::string> types;
        while (types.size() < 30) {
            const Result<Shared<Equipment>> type = builtInCatalog().findEquipment(items[random() % 80]->id);
            types.insert(types.end(), 3, (*type)->info.id);
        }
        const Site site = placed(planWithRacks(1, limits), types);
        ASSERT_EQ(allDevices(site).size(), types.size());
        for (const Shared<Rack>& rack : allRacks(site)) {
            for (const Finding& finding : checkRack(*rack, budgetsOf(*rack, site.standards), site.standards)) {
                ASSERT_NE(finding.severity, Severity::Error) << "round " << round << ": " << finding.message;
            }
        }
    }
}

TEST(Capacity, NamesWhatBindsAndAgreesWithPlacement) {
    const std::vector<std::tuple<RackLimits, int, Resource>> cases{
        {{}, 5, Resource::Space},
        {{.feeds = feedsOf(2, 400, 32)}, 2, Resource::Power},
        {{.feeds = feedsOf(3, 415, 32)}, 3, Resource::Power},
        {{.airCooling = kilowatts(45)}, 4, Resource::AirCooling},
        {{.maxLoad = kilograms(200)}, 1, Resource::Weight},
    };
    for (const auto& [limits, count, resource] : cases) {
        const Plan plan = planWithRacks(0, limits);
        const Capacity capacity = capacityOfEmptyRack({.type = typeOf("dgx-h100")}, plan.baseline.standards);
        EXPECT_EQ(capacity.count, count);
        EXPECT_EQ(capacity.limit, resource);
        EXPECT_EQ(static_cast<std::size_t>(trialOf(plan.baseline, "dgx-h100", 11).racks),
                  allRacks(placed(plan, std::vector<std::string>(11, "dgx-h100"))).size());
    }
}

TEST(Capacity, CountsHowManyTheRoomTakes) {
    Site site = newPlan("Test").baseline;
    site.rooms[0].limits.airCooling = kilowatts(150);
    const std::optional<Capacity> shortfall = trialOf(site, "dgx-h100", 16).shortfall;
    ASSERT_TRUE(shortfall);
    EXPECT_EQ(shortfall->count, 14);
    EXPECT_EQ(shortfall->limit, Resource::AirCooling);
    EXPECT_FALSE(trialOf(site, "dgx-h100", 14).shortfall);
}

TEST(Capacity, HoldsEachRoomToWhatItsOwnRacksTake) {
    // Four to a rack, and one rack in each room.
    Site site = planWithRacks(1, {.airCooling = kilowatts(45)}).baseline;
    site.standards.mayAddRacks = false;
    site.rooms.push_back(site.rooms[0]);
    site.rooms[0].limits.itPower = kilowatts(50);
    EXPECT_FALSE(trialOf(site, "dgx-h100", 8).shortfall);
    site.rooms[1].limits.itPower = kilowatts(25);
    const std::optional<Capacity> shortfall = trialOf(site, "dgx-h100", 8).shortfall;
    ASSERT_TRUE(shortfall);
    EXPECT_EQ(shortfall->count, 6);
    EXPECT_EQ(shortfall->limit, Resource::Power);
}

TEST(DropPreview, TellsFittingFromOverBudgetFromBlocked) {
    const RackLimits limits{.feeds = feedsOf(2, 400, 32), .airCooling = kilowatts(40), .maxLoad = kilograms(900)};
    const Site site = siteOf(filled(planWithRacks(2, limits), 0, "dgx-h100", 2));
    const Rack& full = *allRacks(site)[0];
    const auto at = [](double position) {
        return Device{.type = typeOf("dgx-h100"), .slot = slotAt(position, Face::Front)};
    };
    EXPECT_EQ(previewDrop(at(20), full, site.standards).outcome, DropPreview::Outcome::OverBudget);
    EXPECT_THAT(previewDrop(at(16), full, site.standards).detail, HasSubstr("gpu-02 is in the way"));

    Device lifted = full.devices[1];
    lifted.slot = slotAt(12, Face::Front);
    EXPECT_EQ(previewDrop(lifted, full, site.standards).outcome, DropPreview::Outcome::Fits);
    EXPECT_EQ(previewDrop(lifted, full, {}).outcome, DropPreview::Outcome::NotAssessed);
}

TEST(Placement, UsesTheFewestRacksThatIdenticalServersAllow) {
    std::mt19937 random(11);
    for (int round = 0; round < 25; ++round) {
        const int units = 24 + static_cast<int>(random() % 29);
        const int air = 11 + static_cast<int>(random() % 50);
        const int kilos = 140 + static_cast<int>(random() % 900);
        const int servers = 1 + static_cast<int>(random() % 40);
        // A DGX H100 is 8U, 10.2 kW and 130.45 kg.
        const int each = std::min({units / 8, air * 10 / 102, kilos * 100 / 13'045});
        for (const Packing packing : {Packing::FewestRacks, Packing::EvenDensity}) {
            const Plan plan = must(setClusterChoices(
                planWithRacks(0, {.units = units, .airCooling = kilowatts(air), .maxLoad = kilograms(kilos)}),
                {.placement = {.packing = packing}}));
            const Site site = placed(plan, std::vector<std::string>(static_cast<std::size_t>(servers), "dgx-h100"));
            EXPECT_EQ(std::ssize(allRacks(site)), (servers + each - 1) / each) << "round " << round;
            EXPECT_TRUE(site.unracked.empty());
        }
    }
}

TEST(Placement, EvensOutTheDrawOfTheRacksThatAreThere) {
    const Plan started = filled(planWithRacks(4), 0, "dgx-h100", 2);
    const auto countsWith = [&](Packing packing) {
        const Plan plan = must(setClusterChoices(started, {.placement = {.packing = packing}}));
        std::vector<std::size_t> counts;
        for (const Shared<Rack>& rack : allRacks(placed(plan, std::vector<std::string>(6, "dgx-h100")))) {
            counts.push_back(rack->devices.size());
        }
        return counts;
    };
    EXPECT_THAT(countsWith(Packing::FewestRacks), testing::ElementsAre(5, 3, 0, 0));
    EXPECT_THAT(countsWith(Packing::EvenDensity), testing::ElementsAre(2, 2, 2, 2));
}

TEST(Filling, RefusesADeviceWhoseOwnHeightIsZero) {
    const Plan plan = planWithRacks(1);
    const Relocation flat{{.type = typeOf("blank-1u"), .ownHeight = HalfUnits{}}};
    EXPECT_THAT(refusal(fillRacks(plan, {rackAt(plan, 0)}, flat, builtInCatalog())), HasSubstr("takes no units"));
}

} // namespace
} // namespace rackwright::test
