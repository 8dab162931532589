#include "core/export/files/table_grids.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace rackwright::test {
namespace {

using exports::Value;
using testing::ElementsAre;

TEST(TableGrids, FiguresBecomeNumbersInOneUnitAndTheRestStaysText) {
    const Table table{{{"Name"}, {"Draw"}, {""}, {"Price"}, {"Serial"}},
                      {{{"gpu-01"}, {"10.2 kW", "measured"}, {.bar = TableCell::Bar{1}}, {"$1,200"}, {"007"}},
                       {{"12"}, {"500 W"}, {}, {"$2.5M"}, {"1234567890123456789"}},
                       {{"=A1"}, {"≥ 3 kW"}, {}, {"Unknown"}}}};
    const exports::Grid grid = exports::gridsOf({Heading{"Devices"}, table}).at(0);
    EXPECT_THAT(grid.headings, ElementsAre("Name", "Draw (kW)", "Draw: note", "Price ($)", "Serial"));
    EXPECT_THAT(grid.rows[0],
                ElementsAre(Value("gpu-01"), Value(10.2), Value("measured"), Value(1200.0), Value("007")));
    EXPECT_THAT(grid.rows[1],
                ElementsAre(Value("12"), Value(0.5), Value(), Value(2.5e6), Value("1234567890123456789")));
    EXPECT_THAT(grid.rows[2], ElementsAre(Value("=A1"), Value("≥ 3 kW"), Value(), Value("Unknown"), Value()));
}

} // namespace
} // namespace rackwright::test
