#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/findings/budget.h"

#include <gtest/gtest.h>

namespace rackwright {
namespace {

TEST(Measures, ImperialFiguresMatchPublishedPairs) {
    const Units imperial{true};
    // NVIDIA gives the DGX H100 as 130.45 kg or 287.6 lb, and 1,105 CFM; ASHRAE gives 27 °C as 80.6 °F.
    EXPECT_EQ(imperial.measure(130.45, "kg", 1), "287.6 lb");
    EXPECT_EQ(imperial.measure(1877.4, "m³/h"), "1,105 CFM");
    const Budget inlet{.required = 32, .available = 27, .unit = "°C", .shownIn = imperial};
    EXPECT_EQ(inlet.ratioText(), "89.6 / 80.6 °F");
    EXPECT_EQ(inlet.marginText(), "9 °F short");
    EXPECT_EQ(Units().mass(kilograms(130)), "130 kg");
}

} // namespace
} // namespace rackwright
