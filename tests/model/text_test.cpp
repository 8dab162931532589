#include "core/base/format.h"
#include "core/findings/budget.h"
#include "core/plan/bounds.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

constexpr NumberRule count{.whole = true};

TEST(ParseNumber, ReadsNumbersAsPeopleTypeThem) {
    for (const char* text :
         {"2000", " 2000 ", "+2000", "2,000", "2 000", "2\u00A0000", "2_000", "2'000", "2e3", "2k", "2000.0"}) {
        EXPECT_EQ(must(parseNumber(text, count)), 2000) << text;
    }
    EXPECT_EQ(must(parseNumber("2.000.000", count)), 2e6);
    EXPECT_EQ(must(parseNumber("1.5B", count)), 1.5e9);
    EXPECT_EQ(must(parseNumber("0,95", bounds::powerFactor)), 0.95);
    EXPECT_EQ(must(parseNumber("0,950", bounds::powerFactor)), 0.95);
    EXPECT_EQ(must(parseNumber("1.200,5", bounds::roomKilowatts)), 1200.5);
    EXPECT_EQ(must(parseNumber("1,200.5", bounds::roomKilowatts)), 1200.5);
}

TEST(ParseNumber, ConvertsRelatedUnits) {
    EXPECT_EQ(must(parseNumber("35 kW", bounds::roomKilowatts)), 35);
    EXPECT_EQ(must(parseNumber("1.6MW", bounds::roomKilowatts)), 1600);
    EXPECT_EQ(must(parseNumber("42U", bounds::rackUnits)), 42);
    EXPECT_DOUBLE_EQ(must(parseNumber("60%", bounds::utilisation)), 0.6);
    EXPECT_NEAR(must(parseNumber("2200 lb", bounds::rackKilograms)), 997.9, 0.05);
}

TEST(ParseNumber, NamesTheCauseOfEachRefusal) {
    for (const char* text : {"", "lots", "nan", "inf", "1e999", "3 kg", "1..2", "0x10", "--1"}) {
        EXPECT_THAT(refusal(parseNumber(text, bounds::roomKilowatts)), HasSubstr("is not a number")) << text;
    }
    EXPECT_THAT(refusal(parseNumber("-5", bounds::roomKilowatts)), HasSubstr("negative"));
    EXPECT_THAT(refusal(parseNumber("2.5", count)), HasSubstr("whole"));
    EXPECT_THAT(refusal(parseNumber("101", bounds::rackUnits)), HasSubstr("the most is 100 U"));
    EXPECT_THAT(refusal(parseNumber("1,200", bounds::roomKilowatts)), HasSubstr("thousands separator"));
    EXPECT_THAT(refusal(parseNumber("2.000", count)), HasSubstr("thousands separator"));
}

TEST(ParseNumber, ReadsBackWhatAFieldShows) {
    for (const double value : {0.0, 1.25, 1200.0, 1234567.5}) {
        EXPECT_EQ(must(parseNumber(formatForField(value, bounds::roomKilowatts), bounds::roomKilowatts)), value);
    }
}

TEST(Format, RoundsOnceAndGroupsThousands) {
    EXPECT_EQ(formatPower(watts(1'295'400)), "1,295.4 kW");
    EXPECT_EQ(formatPower(watts(747)), "747 W");
    EXPECT_EQ(formatPower(watts(999.7)), "1 kW");
    EXPECT_EQ(formatNumber(-0.04, 1), "0.0");
    EXPECT_EQ(formatNumber(-1234.5), "-1,235");
    EXPECT_EQ(formatScaled(999'999), "1M");
    EXPECT_EQ(formatBytes(bytes(327'680)), "320 KiB");
    EXPECT_EQ(formatCount(1, "supply", "supplies"), "1 supply");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
    EXPECT_EQ(nearest("concurency", {"kind", "concurrency"}), "concurrency");
    EXPECT_EQ(nearest("zebra", {"kind", "concurrency"}), std::nullopt);
    EXPECT_EQ(listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(Budget, NeverPassesWhatIsUnknown) {
    EXPECT_EQ((Budget{.required = 1, .unit = "kW"}).state(), BudgetState::NotAssessed);
    const Budget partial{.required = 1, .available = 10, .unit = "kW", .partial = true};
    EXPECT_EQ(partial.state(), BudgetState::NotAssessed);
    EXPECT_EQ(partial.requiredText(), "≥ 1 kW");
    EXPECT_EQ((Budget{.required = 11, .available = 10, .partial = true}).state(), BudgetState::Over);
}

TEST(Budget, ShowsASmallExcessAndForgivesBinaryRounding) {
    EXPECT_EQ((Budget{.required = 21.08, .available = 21.06, .unit = "kW"}).marginText(), "0.02 kW short");
    EXPECT_EQ((Budget{.required = 0.1 + 0.2, .available = 0.3}).state(), BudgetState::Tight);
}

} // namespace
} // namespace rackwright::test
