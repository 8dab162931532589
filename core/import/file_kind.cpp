#include "core/import/file_kind.h"

#include "core/import/benchmark_results.h"
#include "core/import/inventory/table_finder.h"
#include "core/import/prices/price_layout.h"
#include "core/import/readings/log_layout.h"
#include "core/sheets/workbook_file.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>

namespace rackwright {

FileKind kindOfFile(const QString& path) {
    constexpr int enough = 4096;
    if (QFileInfo(path).isDir()) {
        return FileKind::CatalogItems;
    }
    if (isBenchmarkResult(path)) {
        return FileKind::BenchmarkResults;
    }
    if (isSpreadsheetFile(path)) {
        return FileKind::Spreadsheet;
    }
    QFile file(path);
    const QByteArray start = "\n" + (file.open(QIODevice::ReadOnly) ? file.read(enough) : QByteArray());
    const bool netbox = start.contains("manufacturer:") && start.contains("\nmodel:");
    const bool shared = path.endsWith(".json", Qt::CaseInsensitive) && start.contains("\"items\"");
    return (netbox || shared) && !start.startsWith("\nSQLite") ? FileKind::CatalogItems : FileKind::Plan;
}

bool arePriceLists(const std::vector<Workbook>& books) {
    const auto priced = [](const Workbook& book) {
        return std::ranges::any_of(book.sheets,
                                   [](const Sheet& sheet) { return prices::findPriceLayout(sheet).has_value(); });
    };
    const auto ofSite = [](const inventory::SheetTable& table) {
        return table.kind <= inventory::TableKind::Feeds &&
               (table.has(inventory::Fact::Rack) || !table.rack.empty() || table.has(inventory::Fact::Power));
    };
    return std::ranges::all_of(books, priced) && std::ranges::none_of(inventory::findTables(books, {}).value(), ofSite);
}

bool areLogs(const std::vector<Workbook>& books) {
    const auto logged = [](const Workbook& book) {
        return std::ranges::any_of(book.sheets, [](const Sheet& sheet) { return findLogLayout(sheet).has_value(); });
    };
    const auto listsEquipment = [](const inventory::SheetTable& table) {
        return table.kind <= inventory::TableKind::Feeds;
    };
    return std::ranges::all_of(books, logged) &&
           std::ranges::none_of(inventory::findTables(books, {}).value(), listsEquipment);
}

} // namespace rackwright
