#include "core/import/prices/price_list.h"
#include "core/sheets/workbook_file.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/prices/book_file.h"
#include "tests/fuzz/fuzzing.h"

#include <QFile>

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    const QString path = fileOf("prices.csv", input);
    const Plan plan = newPlan("Fuzz");
    if (const Result<PriceList> list = readPriceList(path, plan.costs, builtInCatalog()); list && oneIn(8, input)) {
        usePlan(withPriceList(plan, *list));
    }
    const Result<BookImport> import =
        readWorkbook(path).and_then([](const Workbook& book) { return readIntoBook({book}, {}, builtInCatalog()); });
    if (import) {
        const QString kept = scratchPath("company.rackprices");
        QFile::remove(kept);
        const auto book =
            changeCompanyBook(import->change, kept).and_then([&] { return loadCompanyBook(BookPart::Whole, kept); });
        require(book.has_value(), book ? "" : "an imported price book opens: " + book.error().message);
    }
}

} // namespace rackwright::fuzz
