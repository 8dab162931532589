#include "core/base/typed_text.h"
#include "core/plan/bounds.h"
#include "core/plan/fields/site_fields.h"
#include "tests/support/test_files.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

const Notation inAmerica{.units = {.imperial = true}};

std::string retyped(std::string_view text, const NumberRule& rule, const Notation& notation) {
    return typedText(must(readTyped(text, rule, notation)), rule, notation);
}

TEST(TypedText, AUsPlanGivesBackWhatWasTyped) {
    const std::vector<std::pair<NumberRule, std::string>> cases{{bounds::rackKilograms, "3750 lb"},
                                                                {{.unit = "kg/m²"}, "250 psf"},
                                                                {{.unit = "m³/h"}, "18000 CFM"},
                                                                {{.unit = "L/min"}, "32.5 gpm"},
                                                                {{.least = -10, .unit = "°C"}, "75 °F"},
                                                                {{.unit = "K"}, "9 °F"},
                                                                {bounds::roomCooling, "30 tons"},
                                                                {{.unit = "mm"}, "42 in"},
                                                                {{.unit = "m"}, "5280 ft"},
                                                                {{.unit = "m²"}, "1200 ft²"},
                                                                {bounds::rackKilowatts, "17.3 kW"}};
    for (const auto& [rule, text] : cases) {
        EXPECT_EQ(retyped(text, rule, inAmerica), text);
        EXPECT_EQ(retyped(text.substr(0, text.find(' ')), rule, inAmerica), text) << "with no unit";
    }
    EXPECT_EQ(retyped("3,750 lb", bounds::rackKilograms, inAmerica), "3750 lb");
    EXPECT_EQ(retyped("3750 lb", bounds::rackKilograms, {}), "1701 kg");
}

TEST(TypedText, ConversionsMatchTheirDefinitions) {
    EXPECT_NEAR(must(readTyped("1", bounds::roomCooling, inAmerica)), 3.51685, 1e-5);
    EXPECT_NEAR(must(readTyped("12000 BTU/h", bounds::rackKilowatts, {})), 3.51685, 1e-5);
    EXPECT_NEAR(must(readTyped("70 + 7", NumberRule{.unit = "°C"}, inAmerica)), 25, 1e-9);
    EXPECT_NEAR(must(readTyped("25 °C", NumberRule{.unit = "°C"}, inAmerica)), 25, 1e-9);
    EXPECT_NEAR(must(readTyped("-4 F", NumberRule{.least = -40, .unit = "°C"}, {})), -20, 1e-9);
    EXPECT_NEAR(must(readTyped("2*1000 + 100 kg", bounds::rackKilograms, inAmerica)), 1007.18474, 1e-5);
    EXPECT_THAT(readTyped("300000", bounds::rackKilograms, inAmerica).error().message,
                testing::HasSubstr("220,462.3 lb"));
}

TEST(TypedText, MoneyTakesItsOwnSignAndScaleLetters) {
    const Notation euros{.currency = "EUR"};
    for (const char* text : {"€900k", "900k", "0.9M €", "EUR 900,000", "€ 900 000", "3 * €300k"}) {
        EXPECT_EQ(readTyped(text, bounds::price, euros), 900'000) << text;
    }
    EXPECT_THAT(readTyped("$900k", bounds::price, euros).error().message, testing::HasSubstr("EUR"));
    EXPECT_FALSE(readTyped("€900k", NumberRule{.whole = true, .unit = "USD"}, euros));
    EXPECT_FALSE(readTyped("900.000", bounds::price, euros));
}

TEST(TypedText, EveryFieldOfASiteReadsBackInBothSystems) {
    std::vector<Field> fields(rackFields().begin(), rackFields().end());
    fields.insert(fields.end(), roomFields().begin(), roomFields().end());
    fields.insert(fields.end(), siteFields().begin(), siteFields().end());
    for (const Notation& notation : {Notation{}, inAmerica, Notation{.decimalComma = true}}) {
        for (const Field& field : fields) {
            if (field.isNumeric()) {
                const double middling =
                    field.rule.least + 0.37 * (std::min(field.rule.most, 5000.0) - field.rule.least);
                const double value = field.rule.whole ? std::round(middling) : middling;
                EXPECT_NEAR(must(readTyped(typedText(value, field.rule, notation), field.rule, notation)), value,
                            3e-3 * value)
                    << field.key;
            }
        }
    }
}

} // namespace
} // namespace rackwright::test
