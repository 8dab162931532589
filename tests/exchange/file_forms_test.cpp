#include "core/export/files/netbox_tables.h"
#include "core/files/encodings.h"
#include "core/files/text_file.h"
#include "core/sheets/cell_values.h"
#include "tests/support/inventories.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

TEST(FileForms, AWorkbooksFormatsEpochAndHiddenRowsCount) {
    const std::string path = sourcePath("tests/data/formats-1904.xlsx").toStdString();
    const Workbooks books = must(readWorkbooks({path}));
    const Sheet& sheet = books->front().sheets.front();
    EXPECT_EQ(sheet.at(1, 2).text, "1.5 kW");
    EXPECT_EQ(sheet.at(1, 4).text, "12.5 %");
    EXPECT_EQ(readMoment(sheet.at(1, 3), true)->time, readMoment({"2026-03-14"}, true)->time);

    const inventory::Import all = must(inventory::importFiles({path}, {}, newPlan("Test"), {}));
    EXPECT_EQ(all.draw, watts(2200));
    EXPECT_EQ(all.questions.at(0).key, "hidden-rows");
    EXPECT_EQ(must(inventory::importFiles({path}, {.answers = {{"hidden-rows", "omit"}}}, newPlan("Test"), {})).draw,
              watts(1500));
}

TEST(FileForms, TextIsReadInItsOwnEncodingOrTheOneThatIsNamed) {
    const Scratch scratch;
    const auto saved = [&](const char* encoding, const char* text) {
        const QByteArray bytes = encodedAs(encoding, text).value();
        return scratch.write("text.csv", bytes.toStdString());
    };
    for (const auto& [encoding, text] : {std::pair("windows-1250", "Łódź-główny, Przełącznik, Zasilacz-ść"),
                                         {"windows-1253", "διακομιστής"},
                                         {"Shift_JIS", "サーバー"},
                                         {"GB18030", "服务器"},
                                         {"windows-1252", "Câble-réseau"},
                                         {"windows-1252", "Tromsø"},
                                         {"windows-1252", "A Coruña, Logroño"},
                                         {"windows-1252", "Forlì"},
                                         {"UTF-16BE", "Rack süd"}}) {
        EXPECT_EQ(must(readTextFile(saved(encoding, text), 1000)), text) << encoding;
    }
    EXPECT_EQ(must(readDecodedFile(saved("windows-1252", "Tromsø"), 1000, "windows-1252")).text, "Tromsø");
    EXPECT_THAT(refusal(readDecodedFile(saved("UTF-8", "a"), 1000, "runes")),
                testing::HasSubstr("'runes' is not the name"));
}

TEST(FileForms, APositionFollowsTheNumberingThatThePlanAlreadyHas) {
    const Plan racks = must(imported("site,name,status,width,u_height,desc_units\nOslo,K1,active,19,42,true\n",
                                     newPlan("Test"), {}, "racks.csv"))
                           .plan;
    const Plan plan = must(imported("Site,Rack,Position,Height,Name\nOslo,K1,1,2,top\n", racks)).plan;
    EXPECT_EQ(deviceCalled(plan, "top").slot->bottom, rackUnits(40));
}

TEST(FileForms, NetboxGetsRackTypesAndFeedsWithNoLocationApart) {
    const Plan plan =
        must(imported("Site,Room,Rack,Feeds,Volts,Amps\nOslo,Hall,A1,2,400,32\nBergen,,B1,2,400,32\n")).plan;
    std::map<std::string, std::size_t> rows;
    for (const Table& table : exports::netboxFiles(plan).tables) {
        rows[table.name] = table.rows.size();
    }
    EXPECT_EQ(rows["05-rack-types"], 1U);
    EXPECT_EQ(rows["09-power-feeds"], 2U);
    EXPECT_EQ(rows["09-power-feeds-of-sites"], 2U);
}

} // namespace
} // namespace rackwright::test
