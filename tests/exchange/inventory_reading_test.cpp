#include "core/plan/occupancy.h"
#include "core/sheets/workbook_file.h"
#include "tests/support/inventories.h"

#include <QStringEncoder>
#include <minizip/zip.h>
#include <nlohmann/json.hpp>

namespace rackwright::test {
namespace {

using inventory::Fact;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::vector<std::string> room{"A1 U1–8 gpu-1 10200W", "A1 U20–21 db-1 650W", "A2 U42 sw-1 98W"};

std::vector<std::string> read(std::string_view text) {
    return layoutOf(must(imported(text)).plan);
}

inventory::Import readBook(const std::vector<TestSheet>& sheets) {
    const Scratch scratch;
    return must(
        inventory::importFiles({writeWorkbook(scratch, sheets).toStdString()}, {}, newPlan("Test"), builtInCatalog()));
}

TEST(InventorySamples, EachGivesItsExpectedRow) {
    SKIP_WITHOUT_SHARED();
    const Sheet expected = must(readWorkbook(sharedPath("samples/inventories/expected.csv"))).sheets.front();
    ASSERT_GT(expected.rows(), 9);
    for (int row = 1; row < expected.rows(); ++row) {
        const auto cell = [&](int column) { return std::string(expected.at(row, column).text); };
        SCOPED_TRACE(cell(0));
        const std::string path = sharedPath("samples/inventories").toStdString() + "/" + cell(0);
        const inventory::Import import = must(inventory::importFiles({path}, {}, newPlan("Test"), builtInCatalog()));
        EXPECT_EQ(import.devices, std::stoi(cell(1)));
        EXPECT_EQ(import.placed, std::stoi(cell(2)));
        EXPECT_EQ(std::ssize(allRacks(siteOf(import.plan))), std::stoi(cell(3)));
        EXPECT_THAT(import.questions, IsEmpty());
        const nlohmann::json spots = nlohmann::json::parse(cell(4));
        for (const auto& [name, figures] : spots.items()) {
            const Device device = deviceCalled(import.plan, name);
            const nlohmann::json found{
                {"position", device.slot ? positionOf(*device.slot) : 0},
                {"height", inRackUnits(device.height())},
                {"watts", device.draw() ? nlohmann::json(inWatts(*device.draw())) : nlohmann::json()}};
            for (const auto& [key, value] : figures.items()) {
                EXPECT_EQ(found.at(key), value) << name << " " << key;
            }
        }
    }
}

TEST(InventorySamples, ACabinetRowIsARackAndACableListIsRefused) {
    SKIP_WITHOUT_SHARED();
    const auto import = [](const char* name) {
        return inventory::importFiles({sharedPath("samples").toStdString() + "/" + name}, {}, newPlan("Test"),
                                      builtInCatalog());
    };
    EXPECT_THAT(layoutOf(must(import("others/cabinet-as-row.xlsx")).plan),
                ElementsAre("Rack-01 U10 server-01 800W", "Rack-01 U20 switch-01 ?"));
    EXPECT_THAT(refusal(import("others/cabling-workbook.xlsx")), HasSubstr("list of cables"));
    EXPECT_THAT(refusal(import("others/nvidia-smi-no-header.csv")), HasSubstr("log of readings"));
    EXPECT_THAT(refusal(import("inventories/expected.csv")), HasSubstr("not an inventory"));
}

TEST(InventoryReading, OneRoomReadsTheSameHoweverItIsWritten) {
    for (const char* text : {
             "Rack,U,Height,Name,Watts\nA1,1,8,gpu-1,10200\nA1,20,2,db-1,650\nA2,42,1,sw-1,98\n",
             "Hostname\tCabinet\tUnits\tPower\ngpu-1\ta1\tU1-U8\t10.2 kW\ndb-1\t A1 \tu21–20\t650W\nsw-1\tA2\t42\t98 "
             "W\n",
             "Schrank;HE von;HE bis;Gerät;Leistung "
             "[W];\nA1;1;8;gpu-1;10.200;\nA1;20;21;db-1;650;\nA2;42;42;sw-1;98;\nSumme;;;;10.948;\n",
             "Baie;Position;Hauteur (U);Nom;Puissance (kW)\nA1;1;8;gpu-1;10,2\nA1;20;2;db-1;0,65\nA2;42;1;sw-1;0,098\n",
             "Armario|Posición|Altura|Equipo|Potencia (W)\nA1|1|8U|gpu-1|10 200\nA1|20|2U|db-1|650\nA2|42|1U|sw-1|98\n",
             "Rack;Posição;Altura (U);Equipamento;Potência "
             "(kW)\nA1;1;8;gpu-1;10,200\nA1;20;2;db-1;0,650\nA2;42;1;sw-1;0,098\n",
             "机柜,起始U位,高度(U),设备名称,功率(kW)\nA1,１,8,gpu-1,10.2\nA1,20,2,db-1,0.65\nA2,42,1,sw-1,0.098\n合计,,"
             ",,10.948\n",
             "Rack,Top U,Size,Name,Draw (W)\nA1,8,8,gpu-1,\"10,200\"\nA1,21,2,db-1,650\nA2,42,1,sw-1,98\n",
             "Rack,U,Height,Name,Watts\nA1,1,8,gpu-1,10200\n,20,2,db-1,650\nSubtotal "
             "A1,,,,10850\nA2,42,1,sw-1,98\n,,,,\nPrepared by J. Doe\n",
             "Name,U,Height,Watts\nRack: A1,,,\ngpu-1,1,8,10200\ndb-1,20,2,650\n\nRack: A2,,,\nsw-1,42,1,98\n",
             "A1\nU,Name,Height,Watts\n1,gpu-1,8,10200\n20,db-1,2,650\n\nA2\nU,Name,Height,Watts\n42,sw-1,1,98\n",
             "A1,,,,A2,,\nU,Device,Watts,,U,Device,Watts\n1-8,gpu-1,10200,,42,sw-1,98\n20-21,db-1,650,,,,\n",
             "Name,Location,Height,Watts\ngpu-1,A1-U1,8,10200\ndb-1,A1 / U20,2,650\nsw-1,A2-U42,1,98\n",
             "Name,Location,Position,Height,Power\n,,,U,kW\ngpu-1,A1,1,8,10.2\ndb-1,A1,20,2,0.65\nsw-1,A2,42,1,0.098\n",
             "Rack,Postion,Height (mm),Name,Power,Max power "
             "(W)\nA1,1,356,gpu-1,A+B,10200\nA1,20,87,db-1,A+B,650\nRack,Postion,Height (mm),Name,Power,Max power "
             "(W)\nA2,42,44,sw-1,A,98\n",
             "Where,,Equipment,,\nRack,U,Name,Height,Watts\nA1,1,gpu-1,8,10200\nA1,20,db-1,2,650\nA2,42,sw-1,1,98\n",
         }) {
        EXPECT_EQ(read(text), room) << text;
    }
}

TEST(InventoryReading, EncodingsAreFound) {
    const QString text = "Rack,U,Name,Watts\r\nA1,1,süd-1,5\r\n";
    const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
    for (const QByteArray& bytes : {text.toUtf8(), "\xEF\xBB\xBF" + text.toUtf8(), text.toLatin1(), wide}) {
        EXPECT_THAT(read(bytes.toStdString()), ElementsAre("A1 U1 süd-1 5W"));
    }
    EXPECT_THAT(read("\xBB\xFA\xB9\xF1,U,\xC9\xE8\xB1\xB8\xC3\xFB\xB3\xC6\nA1,1,\xBD\xDA\xB5\xE3\n"),
                ElementsAre("A1 U1 节点 ?"));
}

TEST(InventoryReading, ASheetToARackTakesHeightsFromMergedCells) {
    TestSheet first{"A1", {"U,Device,Watts"}, {"B18:B25", "C18:C25", "B5:B6"}};
    for (int unit = 24; unit > 0; --unit) {
        first.rows.push_back(std::to_string(unit) + (unit == 8 ? ",gpu-1,10200" : unit == 21 ? ",db-1,650" : ""));
    }
    const inventory::Import import =
        readBook({first, {"A2", {"U,Device,Watts", "42,sw-1,98"}}, {"Notes", {"Read at the PDUs"}}});
    EXPECT_THAT(layoutOf(import.plan), testing::UnorderedElementsAreArray(room));
    EXPECT_EQ(allRacks(import.plan.baseline).front()->ownLimits.units, 24);
    EXPECT_THAT(notesOf(import), ElementsAre(HasSubstr("row 1: No headings")));
}

TEST(InventoryReading, RacksMayBeColumnsOfAnElevation) {
    EXPECT_THAT(read("U,A1,A2\n4,db-1,\n3,db-1,sw-1\n2,,\n1,web-1,empty\n"),
                ElementsAre("A1 U3–4 db-1 ?", "A1 U1 web-1 ?", "A2 U3 sw-1 ?"));
}

TEST(InventoryReading, AnElevationSavedAsTextHangsEachDeviceFromItsRow) {
    std::string text = "Rack A1\nU,Device,Model\n";
    for (int unit = 12; unit > 0; --unit) {
        text += std::to_string(unit) + (unit == 8 ? ",gpu-1,DGX H100\n" : ",,\n");
    }
    const inventory::Import import = must(imported(text));
    EXPECT_THAT(layoutOf(import.plan), ElementsAre("Rack A1 U1–8 gpu-1 10200W"));
    EXPECT_EQ(import.questions.at(0).key, "position");
}

TEST(InventoryReading, MergedRackNamesAndSheetsOfRoomsAndModelsAreFollowed) {
    const inventory::Import import = readBook({{"Hall 1", {"Rack,U,Name,Model", "A1,1,a,X100", ",3,b,X100"}, {"A2:A3"}},
                                               {"Hall 2", {"Rack,U,Name,Model", "A1,1,c,X100"}},
                                               {"Models", {"Model,Height,Watts", "X100,2,400"}}});
    EXPECT_THAT(layoutOf(import.plan), ElementsAre("A1 U1–2 a 400W", "A1 U3–4 b 400W", "A1 U1–2 c 400W"));
    EXPECT_EQ(import.plan.baseline.rooms.at(1).name, "Hall 2");
}

TEST(InventoryReading, EveryRowIsImportedOrListed) {
    const inventory::Import import =
        must(imported("Hall 1\nRack,U,Height,Name,Watts\nA1,1,2,a,lots\nA1,2,1,b,-5\nA1,roof,1,c,1\n"
                      ",,1,d,100\nA1,,,,70\nA1,50,1,e,100\nA3\nTotal,,,,171\n"));
    EXPECT_THAT(layoutOf(import.plan),
                ElementsAre("A1 U1–2 a ?", "A1 U2 b ?", "A1 no position c 1W", "A1 U50 e 100W", "unracked d 100W"));
    EXPECT_THAT(notesOf(import),
                ElementsAre(HasSubstr("row 1: A title"), "row 7: It has no name and no model", "row 10: A total",
                            HasSubstr("row 3: Power 'lots' cannot be read"),
                            HasSubstr("row 4: Power '-5' is out of range"), HasSubstr("row 4: b at U2 overlaps a"),
                            HasSubstr("row 5: Bottom U 'roof'"), HasSubstr("row 5: It has no position"),
                            HasSubstr("row 6: It names no rack"), HasSubstr("row 8: It stands above U42")));
    EXPECT_EQ(import.racks.size(), 2U);
}

TEST(InventoryReading, TheCellsTellPositionsFromHeights) {
    EXPECT_THAT(read("Name,Rack Unit(s),Rack\ngpu,U1-U8,A1\nsw,RU 42,A1\ndb,20,A1\n"),
                ElementsAre("A1 U1–8 gpu ?", "A1 U42 sw ?", "A1 U20 db ?"));
    EXPECT_THAT(read("Name,Rack,U\ndb,A1,2U\nweb,A1,1U\nnas,A1,2U\n"),
                ElementsAre("A1 no position db ?", "A1 no position web ?", "A1 no position nas ?"));
    EXPECT_THAT(read("Name,Position,Watts\ndb,A1-U3,5\nweb,B1-U7,6\n"), ElementsAre("A1 U3 db 5W", "B1 U7 web 6W"));
}

TEST(InventoryReading, AnUnlistedHeadingIsReadByItsWordsUnlessItNamesSomethingElse) {
    EXPECT_THAT(read("Rack,Name,Cabinet slot used,Chassis size,Stated power\nA1,db,3,2,650\n"),
                ElementsAre("A1 U3–4 db 650W"));
    EXPECT_THAT(read("Rack,Name,VC Position,Power ports,Power supply size\nA1,db,3,2,8\n"),
                ElementsAre("A1 no position db ?"));
}

TEST(InventoryReading, AnElevationMayShowBothFaces) {
    const inventory::Import import =
        must(imported("U,Front,Rear,Watts\n5,patch,sw,0\n4,,pdu,20\n3,db,db,650\n2,db,db,\n1,,,\n"));
    EXPECT_THAT(layoutOf(import.plan), testing::UnorderedElementsAre("hall U5 patch 0W", "hall U2–3 db 650W",
                                                                     "hall U5 sw ?", "hall U4 pdu 20W"));
    EXPECT_EQ(deviceCalled(import.plan, "sw").slot->face, Face::Rear);
    EXPECT_THAT(notesOf(import), testing::IsEmpty());
}

TEST(InventoryReading, ARowTellsRacksOfOneNameApart) {
    EXPECT_THAT(read("Row,Rack,U,Name\nA,01,1,a\nB,01,1,b\n"), ElementsAre("A-01 U1 a ?", "B-01 U1 b ?"));
    EXPECT_THAT(read("Row,Rack,U,Name\nA,A01,1,a\nB,B01,1,b\n"), ElementsAre("A01 U1 a ?", "B01 U1 b ?"));
    EXPECT_THAT(read("Row,Rack,U,Name\n1,A1,1,a\n2,A1,2,b\n3,A1,3,c\n"),
                ElementsAre("A1 U1 a ?", "A1 U2 b ?", "A1 U3 c ?"));
}

TEST(InventoryReading, AQuantitySharesItsRangeOfUnits) {
    EXPECT_THAT(read("Rack,Start U,End U,Name,Qty\nA1,1,4,db,2\n"), ElementsAre("A1 U1–2 db ?", "A1 U3–4 db ?"));
}

TEST(InventoryReading, TheRowOfTheHeadingsMayBeGiven) {
    inventory::Choices choices;
    choices.mapping.headingRows[""] = 0;
    choices.mapping.byName = {
        {inventory::Fact::Name, "A"}, {inventory::Fact::Rack, "B"}, {inventory::Fact::Position, "C"}};
    EXPECT_THAT(layoutOf(must(imported("pdu,A1,side\ndb,A1,4\n", newPlan("Test"), choices)).plan),
                ElementsAre("A1 0U pdu ?", "A1 U4 db ?"));
}

TEST(InventoryReading, AQuantityStacksUpwards) {
    EXPECT_THAT(read("Rack,U,Height,Qty,Model,Total power (W)\nA1,3,2,2,X1,900\n"),
                ElementsAre("A1 U3–4 X1 450W", "A1 U5–6 X1 450W"));
}

TEST(InventoryReading, WhatIsAmbiguousIsAskedAndCanBeAnswered) {
    const char* text = "Rack,U,Name,Power,Weight\nA1,1,a,1.5,\"1,200\"\nA1,2,b,3,40\n";
    const inventory::Import guessed = must(imported(text));
    EXPECT_EQ(deviceCalled(guessed.plan, "a").draw(), watts(1500));
    EXPECT_THAT(guessed.questions, ElementsAre(testing::Field(&Question::key, "power-unit"),
                                               testing::Field(&Question::key, "weight-unit")));
    const Plan told = must(imported(text, newPlan(""), {.answers = {{"power-unit", "w"}, {"weight-unit", "lb"}}})).plan;
    EXPECT_EQ(deviceCalled(told, "a").draw(), watts(1.5));
    EXPECT_NEAR(inKilograms(*deviceCalled(told, "a").mass()), 544.3, 0.1);

    const char* heavy = "Rack;U;Name;Weight (kg)\nA1;1;a;1.200\n";
    EXPECT_EQ(must(imported(heavy)).questions.at(0).key, "decimal");
    EXPECT_EQ(deviceCalled(must(imported(heavy, newPlan(""), {.answers = {{"decimal", "point"}}})).plan, "a").mass(),
              kilograms(1.2));
    EXPECT_THAT(refusal(imported(heavy, newPlan(""), {.answers = {{"decimal", "dot"}}})), HasSubstr("point"));
}

TEST(InventoryReading, AMappingReadsAFileWithNoHeaderOrStrangeOnes) {
    const char* bare = "gpu-1,A1,1,8,10200\ndb-1,A1,20,2,650\nsw-1,A2,42,1,98\n";
    inventory::Choices choices;
    EXPECT_EQ(must(imported(bare)).questions.at(0).key, "columns");

    choices.mapping.byName = {
        {Fact::Name, "A"}, {Fact::Rack, "2"}, {Fact::Position, "c"}, {Fact::Height, "D"}, {Fact::Power, "5"}};
    EXPECT_EQ(layoutOf(must(imported(bare, newPlan(""), choices)).plan), room);
    choices.mapping.byName = {{Fact::Name, "Naam"},
                              {Fact::Rack, "kast"},
                              {Fact::Position, "Plek"},
                              {Fact::Height, "Hoogte"},
                              {Fact::Power, "Vermogen"}};
    EXPECT_EQ(
        layoutOf(
            must(imported("Zaal 1\nNaam,Kast,Plek,Hoogte,Vermogen\n" + std::string(bare), newPlan(""), choices)).plan),
        room);
    choices.mapping.byName = {{Fact::Power, "Typical"}};
    EXPECT_THAT(layoutOf(must(imported("Rack,U,Name,Watts,Typical\nA1,1,a,900,300\n", newPlan(""), choices)).plan),
                ElementsAre("A1 U1 a 300W"));
    EXPECT_THAT(refusal(imported("Rack,U,Name\nA1,1,a\n", newPlan(""), choices)),
                HasSubstr("no column 'Typical' for power; the columns are Rack, U and Name"));
}

TEST(InventoryReading, OtherFilesAreRefusedForWhatTheyAre) {
    EXPECT_THAT(refusal(imported("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")), HasSubstr("old .xls"));
    EXPECT_THAT(refusal(imported("PK\3\4 cut short")), HasSubstr("damaged"));
    EXPECT_THAT(refusal(imported("")), HasSubstr("empty"));
    EXPECT_THAT(refusal(imported("Rack,U,Name\n")), HasSubstr("lists no equipment"));
    EXPECT_THAT(refusal(imported("Rack,U,Name\nA1,1,\"a\n")), HasSubstr("row 2, column C"));
    EXPECT_THAT(refusal(imported("Name,Position,Location\nAda,Engineer,Oslo\nBo,Manager,Bergen\n")),
                HasSubstr("not an inventory"));
    EXPECT_THAT(refusal(imported("Time,Rack,Device,kW\n2026-01-01 10:00,A1,a,3\n")), HasSubstr("log of readings"));
}

TEST(InventoryReading, FilesPastTheLimitsAreRefused) {
    EXPECT_THAT(refusal(imported("Rack,U,Name\n" + std::string(mostRows, '\n') + "A1,1,a\n")),
                HasSubstr("1,000,000 rows"));

    const Scratch scratch;
    const QString path = scratch.path("large.xlsx");
    zipFile zip = zipOpen(qPrintable(path), APPEND_STATUS_CREATE);
    zipOpenNewFileInZip2(zip, "_rels/.rels", nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1, 1);
    zipWriteInFileInZip(zip, "x", 1);
    zipCloseFileInZipRaw(zip, mostUnpackedBytes + 1, 0);
    zipClose(zip, nullptr);
    EXPECT_THAT(refusal(readWorkbook(path)), HasSubstr("200 MB"));
}

TEST(InventoryReading, DamagedTextNeverBreaksTheReader) {
    const std::string sound = "Hall\nSite,Rack,U,Top U,Qty,Name,Model,Power\nx,A1,1,8,1,gpu-1,DGX H100,10.2 "
                              "kW\n,,u12-11,,2,db,R660,\"1,100\"\nRack B\nU,A1,A2\n2,a,b\n1,a,\n";
    std::mt19937 random(6);
    int accepted = 0;
    for (int round = 0; round < 150; ++round) {
        std::string text = sound;
        for (int slip = 0; slip < 4; ++slip) {
            text[random() % text.size()] = ",\n;\"-0 U9:"[random() % 10];
        }
        if (const Result<inventory::Import> import = imported(text)) {
            ++accepted;
            EXPECT_EQ(std::ssize(layoutOf(import->plan)), import->devices) << text;
        }
    }
    EXPECT_GT(accepted, 50);
}

} // namespace
} // namespace rackwright::test
