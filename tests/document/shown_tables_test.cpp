#include "core/document/reports/report.h"
#include "core/export/files/shown_tables.h"
#include "core/export/files/spreadsheet.h"
#include "core/import/brief/brief_file.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/plans.h"
#include "tests/support/test_files.h"

#include <QRegularExpression>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace rackwright::test {
namespace {

TEST(ShownTables, FiguresBecomeNumbersInOneUnitAndTheRestStaysText) {
    const Currency dollars;
    const Table table{
        {{"Name"}, {"Draw"}, {""}, {"Price"}, {"Serial"}},
        {{{"gpu-01"},
          {cell::power(watts(10'240)), "measured"},
          {.bar = TableCell::Bar{1}},
          {cell::exact(dollars, money(1200))},
          {"007"}},
         {{"12"}, {cell::power(watts(500))}, {}, {cell::scaled(dollars, money(2'512'345))}, {"1234567890123456789"}},
         {{"=A1"}, {cell::atLeast(true, cell::power(kilowatts(3)))}, {}, {cell::exact(dollars, std::nullopt)}}}};
    EXPECT_EQ(exports::toCsv(exports::sheetsOf({Heading{"Devices"}, table}).at(0)),
              "\xEF\xBB\xBF"
              "Name,Draw (kW),Draw: note,Price (USD),Serial\r\n"
              "gpu-01,10.24,measured,1200,007\r\n"
              "12,0.5,,2512345,1234567890123456789\r\n"
              "'=A1,≥ 3 kW,,Unknown,\r\n");
}

/// A table that the window shows is one that it exports, so a figure that is only words would reach Excel as text.
TEST(ShownTables, AColumnOfFiguresKeepsItsNumbers) {
    const QRegularExpression figure(R"(^[$€]?\d[\d,.]*([kMB%U]| (k?W|kg|A|GPUs?))?$)");
    std::set<std::string> untyped;
    for (const char* example : {"support-assistant", "liquid-hall", "power-chain", "multi-tenant-cloud"}) {
        const Plan plan =
            must(designFromFile(sourcePath(QString("resources/examples/%1.yaml").arg(example)), builtInCatalog()));
        for (const Named<Report>& report : namesOf<Report>) {
            for (const Block& block : reportOf(report.value, plan, builtInCatalog(), {}).blocks) {
                const auto* table = std::get_if<Table>(&block);
                for (const TableRow& row : table != nullptr ? table->rows : std::vector<TableRow>()) {
                    for (std::size_t column = 0; column < row.size(); ++column) {
                        const CellValue& value = row[column].text;
                        if (table->columns[column].align == Align::Right && !value.number &&
                            QString::fromStdString(value.words).contains(figure)) {
                            untyped.insert(table->columns.front().title + " / " + table->columns[column].title);
                        }
                    }
                }
            }
        }
    }
    EXPECT_THAT(untyped, testing::IsEmpty());
}

} // namespace
} // namespace rackwright::test
