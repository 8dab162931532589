#include "core/import/paste/device_cells.h"
#include "tests/support/editing.h"

namespace rackwright::test {
namespace {

using testing::HasSubstr;

Plan twoServers() {
    return filled(planWithRacks(2), 0, "server-2u", 2);
}

Result<Plan> pasted(const Plan& plan, std::string_view text, const PasteTarget& target = {}) {
    return pasteCells(plan, text, target, builtInCatalog());
}

std::string copied(const Plan& plan, const Notation& notation = {}) {
    const Site site = siteOf(plan);
    return tabbedText(listDevices(site, "", {}), site.standards, notation);
}

TEST(DeviceCells, WhatIsCopiedPastesBackAsNoChange) {
    Plan plan = filled(planWithRacks(2, {.numbering = Numbering::TopDown}), 0, "chassis-2u-4-node");
    for (const char* type : {"server-node", "server-1u-half-width", "patch-24-lc-half-u", "apc-ap8886", "dgx-h100"}) {
        plan = filled(plan, 0, type, 2);
    }
    plan = must(nameDevices(plan, {lastDevice(plan)}, "=1+1 \"x\""));
    EXPECT_THAT(copied(plan), HasSubstr("\"'=1+1 \"\"x\"\"\"\t"));
    for (const Notation& notation : {Notation{}, Notation{.decimalComma = true}}) {
        EXPECT_TRUE(must(pasteCells(plan, copied(plan, notation), {}, builtInCatalog(), notation)) == plan);
    }
}

TEST(DeviceCells, RowsUnderHeadingsChangeSwapAndAddDevices) {
    const Plan plan = must(pasted(twoServers(), "Name\tRack\tPosition\tType\tDraw (W)\r\n"
                                                "server-01\tA01\t3\t\t1.2 kW\r\n"
                                                "server-02\tA01\tU1\t\t\r\n"
                                                "\r\n"
                                                "new\ta02\t20\tDGX H100\t\r\n"));
    EXPECT_EQ(whereIs(plan, "server-01"), "A01 U3–4");
    EXPECT_EQ(whereIs(plan, "server-02"), "A01 U1–2");
    EXPECT_EQ(whereIs(plan, "new"), "A02 U20–27");
    EXPECT_THAT(copied(plan), HasSubstr("Generic 2U server\t2\t1200\t"));
}

TEST(DeviceCells, OneBadCellRefusesTheWholeAndNamesItsRow) {
    const Plan plan = twoServers();
    EXPECT_EQ(refusal(pasted(plan, "Name\tRack\nserver-01\tA02\nserver-02\tZ9\n")),
              "Pasted row 3: there is no rack named 'Z9'");
    EXPECT_THAT(refusal(pasted(plan, "Name\tDraw\nserver-01\tlots\n")), HasSubstr("Pasted row 2: 'lots'"));
    EXPECT_THAT(refusal(pasted(plan, "Name\tColour\nserver-01\tred\n")), HasSubstr("column B"));
}

TEST(DeviceCells, OneCellIsRepeatedDownASelection) {
    const Plan plan = twoServers();
    const std::vector both{deviceNamed(plan, "server-01"), deviceNamed(plan, "server-02")};
    const Site site = siteOf(must(pasted(plan, "Acme\n", {both, DeviceColumn::Tenant, both})));
    EXPECT_EQ(listDevices(site, "acme", {}).size(), 2U);
    EXPECT_THAT(refusal(pasted(plan, "a\nb\nc\n", {both, DeviceColumn::Tenant})), HasSubstr("past the end"));
}

TEST(DeviceCells, AreSortedAsNumbersAndFilteredByEveryWord) {
    const Site site = siteOf(filled(twoServers(), 1, "dgx-h100"));
    EXPECT_EQ(listDevices(site, "", {DeviceColumn::Draw, true}).front().device->name, "gpu-01");
    EXPECT_EQ(listDevices(site, "A01 02", {}).size(), 1U);
}

TEST(DeviceCells, WindowsLineEndsSkipNoDevice) {
    const Plan plan = twoServers();
    const PasteTarget target{{deviceNamed(plan, "server-01"), deviceNamed(plan, "server-02")}, DeviceColumn::Tenant};
    EXPECT_EQ(must(pasted(plan, "Acme\r\nZenith\r\n", target)), must(pasted(plan, "Acme\nZenith\n", target)));
}

} // namespace
} // namespace rackwright::test
