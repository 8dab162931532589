#include "core/document/drawings/reading_chart.h"
#include "core/document/reports/records_chapter.h"
#include "core/export/output/block_text.h"
#include "core/import/brief/brief_file.h"
#include "core/import/catalog/catalog_import.h"
#include "core/import/catalog/catalog_listing.h"
#include "core/import/file_kind.h"
#include "core/import/readings/log_file.h"
#include "core/placement/fit.h"
#include "core/sheets/workbook_file.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/catalog/item_editing.h"
#include "tests/support/inventories.h"
#include "tests/support/programs.h"

#include <algorithm>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Plan meteredRoom() {
    Plan plan = must(imported("Rack,U,Name,Model,Watts\nA1,1,db-1,X100,3000\nA2,1,web-1,Y200,\n")).plan;
    plan.baseline.standards.rack.airCooling = kilowatts(4);
    const Workbook book = must(parseDelimited(
        "Time,Rack,kW\n2026-01-03 00:00,A1,1\n2026-01-04 06:30,A1,2\n2026-01-06 00:00,A1,0\n", "pdu.csv"));
    return withReadings(plan, must(readLogs({book}, plan)).series);
}

TEST(Retrofit, FourteenFitTheRoomAndNoneBesideItsHardware) {
    SKIP_WITHOUT_SHARED();
    Brief brief = must(readBrief(sharedPath("briefs/retrofit.yaml"), builtInCatalog()));
    const auto fit = [&] {
        return fitOf(siteOf(must(designPlan(brief, builtInCatalog()))),
                     must(builtInCatalog().findEquipment("dgx-h100")));
    };
    EXPECT_EQ(fit().count, 0);
    brief.hardware.clear();
    EXPECT_EQ(fit().count, 14);
    EXPECT_EQ(fit().limit, Resource::AirCooling);
}

TEST(RecordsChapter, NamesTheSourcesWhatIsOpenAndWhatIsMeasured) {
    EXPECT_THAT(recordsChapter(newPlan("Empty")), IsEmpty());
    const std::string text = blocksToText(recordsChapter(usePeaks(meteredRoom(), {0}, true)));
    for (const char* part : {"hall.csv (2 devices)", "Y200", "2 kW in place of 3 kW", "Measured", "pdu.csv"}) {
        EXPECT_THAT(QString::fromStdString(text).simplified().toStdString(), HasSubstr(part));
    }
}

TEST(ReadingChart, DrawsThePeakToTheScaleOfTheLimit) {
    const ReadingReview review = reviewReadings(meteredRoom()).front();
    std::vector<Box> trace;
    std::vector<std::string> words;
    double limit = 0;
    for (const Shape& shape : ReadingChart(review, 160, 60).draw().shapes) {
        if (const auto* stroke = std::get_if<Stroke>(&shape); stroke != nullptr && stroke->ink == Ink::Accent) {
            trace.push_back(stroke->box);
        } else if (stroke != nullptr && stroke->ink == Ink::Bad && limit == 0) {
            limit = stroke->box.y;
        } else if (const auto* lettering = std::get_if<Lettering>(&shape)) {
            words.push_back(lettering->text);
        }
    }
    ASSERT_EQ(trace.size(), 2U);
    const double zero = trace[1].bottom();
    EXPECT_NEAR((zero - trace[1].y) / (zero - limit), 2.0 / 4, 1e-9);
    EXPECT_THAT(words, testing::IsSupersetOf({"Peak 2 kW · 4 Jan 06:30", "5 Jan", "Nameplate: 3 kW"}));
}

TEST(FileKinds, AreToldApart) {
    const Scratch scratch;
    EXPECT_EQ(kindOfFile(scratch.write("a.CSV", "x")), FileKind::Spreadsheet);
    EXPECT_EQ(kindOfFile(scratch.write("a.yaml", "name: Hall\nworkloads:\n- model: llama\n")), FileKind::Plan);
    EXPECT_EQ(kindOfFile(scratch.write("b.yaml", "---\nmanufacturer: Acme\nmodel: S9\n")), FileKind::CatalogItems);
    const auto isLog = [](const char* text) { return areLogs({must(parseDelimited(text, "a.csv"))}); };
    EXPECT_TRUE(isLog("Time,Rack,kW\n2026-01-03 10:00,A1,1\n"));
    EXPECT_TRUE(isLog("2026/01/03 15:36:53.507, H100, 640.00 W, 99 %\n"));
    EXPECT_FALSE(isLog("Date,Rack,U,Name,kW\n2026-01-03,A1,1,db-1,1\n"));
}

TEST(NetboxLibrary, EveryTypeImportsAndIsFound) {
    SKIP_WITHOUT_SHARED();
    SKIP_WITHOUT_PROGRAM("tar");
    const Scratch scratch;
    ASSERT_EQ(
        runProgram("tar", {"-xf", sharedPath("samples/netbox-device-types.tar.xz"), "-C", scratch.path("")}).status, 0);
    const CatalogImport import = must(readCatalogFiles({scratch.path("")}, {}));
    EXPECT_THAT(import.refused, IsEmpty());
    EXPECT_EQ(import.count(), 4449);
    const CatalogListing listing(import.items.over(builtInCatalog()), import.items, {});
    EXPECT_EQ(listing.search("", ItemScope::Own, {}).size(), 4449U);
    EXPECT_EQ(std::ssize(listing.search("", ItemScope::ToReview, {})), import.toReview());
    EXPECT_THAT(listing.search("CISCO c9300-48p", ItemScope::All, ItemKind::Switch), testing::Not(IsEmpty()));
}

} // namespace
} // namespace rackwright::test
