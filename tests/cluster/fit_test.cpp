#include "core/placement/capacity.h"
#include "core/placement/fit.h"
#include "core/placement/placement.h"
#include "core/plan/edits/facility_edits.h"
#include "tests/support/sites.h"

namespace rackwright::test {
namespace {

using Errors = std::map<FindingKey, double>;

Errors errorsOf(const Plan& plan) {
    Errors errors;
    const Evaluation evaluation = evaluate(plan);
    for (const Finding& finding : flattened(evaluation.findings)) {
        if (finding.severity == Severity::Error) {
            errors[identityOf(finding)] = -finding.margin().value_or(0);
        }
    }
    return errors;
}

bool worsens(const Errors& before, const Errors& after) {
    return std::ranges::any_of(after, [&](const auto& error) {
        return !before.contains(error.first) || error.second > before.at(error.first) + 1e-6;
    });
}

/// A few part-filled racks, under limits of which any may bind.
Plan randomSite(std::mt19937& random) {
    const auto between = [&](int least, int most) {
        return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
    };
    const std::array feeds{feedsOf(2, 400, 32), feedsOf(3, 415, 32), feedsOf(2, 208, 60), feedsOf(2, 230, 32, 1)};
    const std::array types{"server-1u", "server-2u", "qm9700", "xe7745", "sn2201"};
    Plan plan = planWithRacks(4, {.feeds = feeds.at(random() % feeds.size()),
                                  .airCooling = kilowatts(between(12, 45)),
                                  .maxLoad = kilograms(between(300, 900))});
    plan = withRoom(plan, {kilowatts(between(40, 160)), kilowatts(between(40, 160))});
    for (int added = 0; added < 10; ++added) {
        plan = filled(plan, random() % 4, types.at(random() % types.size()));
    }
    if (random() % 2 == 0) {
        plan = must(buildChain(plan, namesOf<Redundancy>.at(random() % 4).value));
        for (Plant unit : siteOf(plan).plant) {
            unit.capacity = kilowatts(unit.isSource() ? between(100, 300) : between(35, 90));
            plan = must(setPlant(plan, unit));
        }
    }
    return plan;
}

TEST(Fit, SaysHowManyWhereWhatBindsAndWhatEachUpgradeUnlocks) {
    const Plan plan = withRoom(planWithRacks(6, {.feeds = feedsOf(2, 400, 32)}), {kilowatts(140), kilowatts(95)});
    const Fit fit = fitOf(siteOf(plan), typeOf("dgx-h100"));
    EXPECT_EQ(fit.count, 9);
    EXPECT_EQ(fit.fullSpeed, 0);
    EXPECT_EQ(fit.limit, Resource::AirCooling);
    EXPECT_EQ(fit.places.size(), 6);
    ASSERT_EQ(fit.upgrades.size(), 3);
    EXPECT_EQ(fit.upgrades[0].work, "Raise air cooling in Hall from 95 kW to 122.4 kW");
    EXPECT_EQ(fit.upgrades[0].count, 12);
    EXPECT_EQ(fit.upgrades[1].count, 13);
    EXPECT_EQ(fit.upgrades[2].count, 30);
}

TEST(Fit, CountsFullSpeedOnlyWhereItIsKnown) {
    const auto fitUnder = [](const RackLimits& limits) {
        return fitOf(siteOf(planWithRacks(2, limits)), typeOf("dgx-h100"));
    };
    EXPECT_EQ(fitUnder({.feeds = feedsOf(3, 415, 32)}).fullSpeed, 6);
    EXPECT_EQ(fitUnder({}).fullSpeed, std::nullopt);
    EXPECT_EQ(fitUnder({}).limit, Resource::Space);
    EXPECT_THAT(fitUnder({}).notAssessed, Contains("Feeds are not stated for 2 racks"));
}

TEST(Fit, PutsARackScaleSystemOnlyInAnEmptyRackOfARoomWithLiquid) {
    const Plan plan = filled(planWithRacks(3), 1, "server-1u");
    EXPECT_EQ(fitOf(siteOf(plan), typeOf("gb200-nvl72")).count, 2);
    const Plan dry = withStandards(withRoom(plan, {.liquidCooling = Power{}}),
                                   [](Standards& standards) { standards.rack.feeds = feedsOf(2, 400, 32); });
    EXPECT_EQ(fitOf(siteOf(dry), typeOf("gb200-nvl72")).count, 0);
    EXPECT_EQ(fitOf(siteOf(dry), typeOf("gb200-nvl72")).limit, Resource::LiquidCooling);
}

TEST(Fit, RaisesNoErrorWhereOneMoreDoes) {
    std::mt19937 random(17);
    for (int round = 0; round < 30; ++round) {
        const Plan plan = randomSite(random);
        const std::string type = std::array{"dgx-h100", "xe7745", "server-2u"}.at(random() % 3);
        const Fit fit = fitOf(siteOf(plan), typeOf(type));
        const Plan full = fit.count > 0 ? must(placeFit(plan, fit, type, builtInCatalog())) : plan;
        const Errors before = errorsOf(plan);
        ASSERT_EQ(evaluate(full).load.devices, 10 + fit.count);
        ASSERT_FALSE(worsens(before, errorsOf(full))) << "round " << round;
        for (std::size_t rack = 0; rack < 4; ++rack) {
            const Result<Plan> more = addDevice(full, type, {rackAt(full, rack)}, builtInCatalog());
            ASSERT_TRUE(!more || worsens(before, errorsOf(*more))) << "round " << round << ", rack " << rack;
        }
    }
}

TEST(Rules, NeverClearAnErrorWhenLoadIsAdded) {
    std::mt19937 random(23);
    const std::array types{"dgx-h100", "server-1u", "server-2u", "qm9700", "xe7745"};
    const auto faultsOf = [](const Plan& plan) {
        std::set<std::pair<Resource, std::int64_t>> faults;
        const Evaluation evaluation = evaluate(plan);
        for (const Finding& finding : flattened(evaluation.findings)) {
            if (finding.severity == Severity::Error) {
                faults.emplace(finding.resource, finding.subject.key());
            }
        }
        return faults;
    };
    for (int round = 0; round < 25; ++round) {
        Plan plan = randomSite(random);
        for (int step = 0; step < 25; ++step) {
            const auto before = faultsOf(plan);
            plan = addDevice(plan, types.at(random() % types.size()), {rackAt(plan, random() % 4)}, builtInCatalog())
                       .value_or(plan);
            ASSERT_TRUE(std::ranges::includes(faultsOf(plan), before)) << "round " << round << ", step " << step;
        }
    }
}

TEST(LockedRacks, TakeNothing) {
    const Plan plan = withStandards(planWithRacks(2), [](Standards& standards) { standards.mayAddRacks = false; });
    Site site = siteOf(plan);
    Rack locked = *site.rooms[0].racks[0];
    locked.locked = true;
    site.rooms[0].racks[0] = Shared(locked);
    EXPECT_EQ(fitOf(site, typeOf("server-2u")).count, 21);
    EXPECT_TRUE(trialOf(site, "server-2u", 22).shortfall);
}

} // namespace
} // namespace rackwright::test
