#include "core/export/files/plan_export.h"
#include "core/export/output/check_output.h"
#include "core/files/text_file.h"
#include "core/sheets/workbook_file.h"
#include "tests/support/inventories.h"

#include <QDir>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <set>

namespace rackwright::test {
namespace {

using exports::Format;
using testing::Contains;
using testing::HasSubstr;

using Record = std::map<std::string, std::string>;

class Exports : public testing::Test {
protected:
    static Plan awkwardPlan() {
        Plan plan = must(imported("Site,Room,Rack,U,Height,Name,Model,Watts,Weight (kg),Face,Serial,Notes\n"
                                  "Oslo,Hall,A1,1,2,=cmd|x,@Model,1.25,28.125,Rear,007,\"two\nlines, \"\"quoted\"\"\"\n"
                                  "Oslo,Hall,A1,2,1,-overlap,X100,,,,,\nOslo,Hall,A1,20.5,0.5,训练,X100,5,,,,\nOslo,"
                                  "Hall,A1,,,twin,X200,,,,,\n"
                                  "Oslo,Hall,A1,0U,,twin,AP8886,,,,,\nBergen,,A1,1,,rack,GB200 "
                                  "NVL72,,,,,\nOslo,Hall,A2,,,,,,,,,\n,,,,,spare,PowerEdge R660,,,,,\n"))
                        .plan;
        plan.baseline.standards.code = ElectricalCode::Nec;
        plan.baseline.standards.rack = {
            .units = 48, .feeds = feedsOf(3, 415, 60), .airCooling = kilowatts(25), .maxLoad = kilograms(900)};
        return filled(must(addRacks(plan, 1)), 2, "dgx-h100", 2);
    }

    QString exported(const Plan& from, Format format, const QString& name) {
        notes = must(exports::exportPlan(from, {format, scratch.path(name)})).notes;
        return scratch.path(name);
    }

    static Plan readBack(const std::vector<std::string>& paths) {
        const inventory::Import import = must(inventory::importFiles(paths, {}, newPlan("Test"), builtInCatalog()));
        EXPECT_THAT(import.questions, testing::IsEmpty());
        return import.plan;
    }

    static nlohmann::json checked(const Plan& of) { return nlohmann::json::parse(checkToJson(evaluate(of))); }

    std::vector<Record> recordsOf(const QString& name) const {
        const Sheet sheet = must(readWorkbook(scratch.path(name))).sheets.front();
        std::vector<Record> records(static_cast<std::size_t>(sheet.rows() - 1));
        for (int row = 1; row < sheet.rows(); ++row) {
            for (const Cell& cell : sheet.filled(row)) {
                records[static_cast<std::size_t>(row - 1)][std::string(sheet.at(0, cell.column).text)] = cell.text;
            }
        }
        return records;
    }

    Scratch scratch;
    Plan plan = awkwardPlan();
    std::vector<std::string> notes;
};

TEST_F(Exports, TheInventoryAndTheWorkbookReadBackWithoutLoss) {
    for (const auto& [format, name] : {std::pair(Format::Inventory, "out.csv"), {Format::Xlsx, "out.xlsx"}}) {
        const Plan back = readBack({exported(plan, format, name).toStdString()});
        for (const char* key : {"racks", "unracked", "totals", "findings"}) {
            EXPECT_EQ(checked(back).at(key).dump(1), checked(plan).at(key).dump(1)) << name << " " << key;
        }
        const DeviceRecord record = **deviceCalled(back, "=cmd|x").record;
        EXPECT_EQ(record.serial, "007");
        EXPECT_EQ(record.notes, "two\nlines, \"quoted\"");
        EXPECT_EQ(contentsOf(exported(back, Format::Inventory, "again.csv")),
                  contentsOf(exported(plan, Format::Inventory, "first.csv")));
    }
}

TEST_F(Exports, RandomPlansReadBackTheSame) {
    std::mt19937 random(6);
    Plan edited = planWithRacks(3, {.feeds = feedsOf(2, 400, 32)});
    for (int step = 1; step <= 120; ++step) {
        edited = randomEdit(edited, random).value_or(edited);
        if (step % 15 == 0 && !allRacks(siteOf(edited)).empty()) {
            EXPECT_THAT(layoutOf(readBack({exported(edited, Format::Inventory, "out.csv").toStdString()})),
                        testing::UnorderedElementsAreArray(layoutOf(edited)));
        }
    }
}

TEST_F(Exports, TextNeverBecomesAFormulaAndNumbersAreNumbers) {
    const std::string csv = contentsOf(exported(plan, Format::Inventory, "out.csv"));
    EXPECT_THAT(csv, testing::StartsWith("\xEF\xBB\xBFRoom,Rack,Bottom U"));
    EXPECT_THAT(csv, HasSubstr("\"'=cmd|x\",,'@Model"));
    EXPECT_THAT(csv, HasSubstr(",'-overlap,"));

    const Workbook book = must(readWorkbook(exported(plan, Format::Xlsx, "out.xlsx")));
    EXPECT_EQ(book.sheets.size(), 4U);
    EXPECT_EQ(book.sheets[0].at(1, 5).text, "=cmd|x");
    EXPECT_TRUE(book.sheets[0].at(1, 8).numeric);
    EXPECT_EQ(book.sheets[0].at(2, 8).text, "");
    EXPECT_TRUE(book.sheets[1].at(1, 2).numeric);
}

TEST_F(Exports, NetboxFilesReferOnlyToWhatIsLoadedBeforeThem) {
    exported(plan, Format::Netbox, "netbox");
    const auto namesIn = [&](const char* file, const char* column) {
        std::multiset<std::string> names;
        for (Record& record : recordsOf(QString("netbox/") + file)) {
            names.insert(record[column]);
        }
        return names;
    };
    std::set<std::string> names;
    for (Record& device : recordsOf("netbox/07-devices.csv")) {
        EXPECT_EQ(namesIn("01-sites.csv", "name").count(device["site"]), 1U);
        EXPECT_EQ(namesIn("03-manufacturers.csv", "name").count(device["manufacturer"]), 1U);
        EXPECT_EQ(namesIn("04-device-roles.csv", "name").count(device["role"]), 1U);
        EXPECT_EQ(namesIn("05-device-types.csv", "model").count(device["device_type"]), 1U);
        EXPECT_TRUE(names.insert(device["site"] + device["name"]).second);
        EXPECT_EQ(device["position"].empty(), device["face"].empty());
        EXPECT_TRUE(device["name"] != "-overlap" || device["position"].empty());
        EXPECT_THAT(device["status"], testing::AnyOf("active", "planned"));
    }
    EXPECT_EQ(names.size(), 9U);
    EXPECT_THAT(namesIn("05-device-types.csv", "model"), Contains("X100 (0.5U)"));
    EXPECT_THAT(namesIn("09-power-feeds.csv", "max_utilization"), testing::Each("80"));
    EXPECT_THAT(notes, Contains(HasSubstr("no position: -overlap")));
}

TEST_F(Exports, NetboxFilesReadBackWithTheirFeeds) {
    std::vector<std::string> paths;
    for (const QFileInfo& file : QDir(exported(plan, Format::Netbox, "netbox")).entryInfoList(QDir::Files)) {
        paths.push_back(file.filePath().toStdString());
    }
    const Plan back = readBack(paths);
    EXPECT_EQ(back.baseline.standards.code, ElectricalCode::Nec);
    EXPECT_EQ(back.baseline.standards.rack.feeds, feedsOf(3, 415, 60));
    EXPECT_EQ(allRacks(siteOf(back)).size(), 4U);
    EXPECT_EQ(deviceCalled(back, "=cmd|x").height(), rackUnits(2));
    EXPECT_EQ(deviceCalled(back, "gpu-02").slot, deviceCalled(plan, "gpu-02").slot);
}

TEST_F(Exports, TheDxfHasARectangleForEachRackAndOnlyAscii) {
    const QString dxf = QString::fromStdString(withPlainLineEnds(
        contentsOf(exported(must(renameRack(plan, rackAt(plan, 0), "机柜\n%%1")), Format::Dxf, "out.dxf"))));
    EXPECT_EQ(dxf.count(QRegularExpression("\nLWPOLYLINE\n(.*\n){2,8} *8\nRACKS(-PLANNED)?\n")), 4);
    EXPECT_TRUE(dxf.contains("\\U+673A\\U+67DC \\U+0025\\U+00251\n"));
    EXPECT_TRUE(dxf.endsWith("EOF\n"));
}

TEST_F(Exports, AFailureNamesThePlaceAndLeavesTheOldFile) {
    const QString old = scratch.write("old", "kept");
    EXPECT_THAT(refusal(exports::exportPlan(plan, {Format::Netbox, old})), HasSubstr("folder"));
    EXPECT_THAT(refusal(exports::exportPlan(plan, {.format = Format::Dxf, .path = old, .room = "Paris"})),
                HasSubstr("Oslo / Hall and Bergen"));
    EXPECT_THAT(refusal(exports::exportPlan(plan, {Format::Xlsx, scratch.path("none/out.xlsx")})),
                HasSubstr("cannot be written"));
    EXPECT_EQ(contentsOf(old), "kept");
}

} // namespace
} // namespace rackwright::test
