#include "core/catalog/item_text.h"
#include "core/export/files/spreadsheet.h"
#include "core/files/safe_write.h"
#include "core/import/catalog/catalog_import.h"
#include "core/import/catalog/catalog_listing.h"
#include "core/import/inventory/import.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/catalog/user_catalog.h"
#include "core/store/plan/plan_file.h"
#include "tests/support/system_calls.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace rackwright {
namespace {

constexpr const char* samples = RACKWRIGHT_SOURCE_DIR "/../shared/samples/";

/// From the file to a saved plan, as `rackwright-cli import` does. The peak is the whole program's so far.
void importAndSave(benchmark::State& state, const QString& path) {
    const QTemporaryDir folder;
    for ([[maybe_unused]] auto round : state) {
        const Result<void> saved =
            inventory::importFiles({path.toStdString()}, {}, newPlan("Benchmark"), builtInCatalog())
                .and_then([&](const inventory::Import& import) {
                    state.counters["devices"] = import.devices;
                    return savePlan(import.plan, folder.filePath("plan.rackplan"));
                });
        if (!saved) {
            state.SkipWithError(saved.error().message.c_str());
            return;
        }
    }
    state.counters["peak_MB"] = test::peakMegabytes();
}

/// The target is 1 s.
void importNetboxExport(benchmark::State& state) {
    importAndSave(state, QString(samples) + "inventories/netbox-export.csv");
}

/// 200,000 devices of 400 models in 10,000 racks. The targets are 5 s and 500 MB.
void importLargeInventory(benchmark::State& state, const char* name) {
    const QTemporaryDir folder;
    const QString path = folder.filePath(name);
    {
        std::vector<Table> tables{tableNamed("Inventory", {"Room", "Rack", "U", "Height", "Name", "Manufacturer",
                                                           "Model", "Power (W)", "Weight (kg)", "Serial"})};
        for (int row = 0; row < 200'000; ++row) {
            const auto numbered = [](const char* lead, int number) { return lead + std::to_string(number); };
            tables.front().add({numbered("Hall ", row / 10'000), numbered("R", row / 20), 1.0 + 2 * (row % 20), 2.0,
                                numbered("host-", row), "Acme", numbered("X", 100 + row % 400), 300.0 + row % 350, 20.5,
                                numbered("SN", row)});
        }
        std::ignore = path.endsWith(".csv") ? writeWholeFile(path, exports::toCsv(tables.front()))
                                            : exports::writeXlsx(tables, path);
    }
    importAndSave(state, path);
}

/// NetBox's device library, unpacked once.
QString deviceLibrary() {
    static const QTemporaryDir folder;
    static const int status =
        QProcess::execute("tar", {"-xf", QString(samples) + "netbox-device-types.tar.xz", "-C", folder.path()});
    return status == 0 ? folder.path() : QString();
}

/// Reads all 4,449 types and stores them. The target is 10 s.
void importDeviceLibrary(benchmark::State& state) {
    const QString library = deviceLibrary();
    for ([[maybe_unused]] auto round : state) {
        const QTemporaryDir folder;
        const Result<void> stored = readCatalogFiles({library}, {}).and_then([&](const CatalogImport& import) {
            state.counters["types"] = import.count();
            return changeUserCatalog({}, import.items, folder.filePath("catalog.sqlite"));
        });
        if (!stored) {
            state.SkipWithError(stored.error().message.c_str());
            return;
        }
    }
}

/// One keystroke of a search over those types, on the Catalog page or the Racks page.
void searchDeviceLibrary(benchmark::State& state, bool rackable) {
    static const Catalog own = readCatalogFiles({deviceLibrary()}, {}).value_or(CatalogImport()).items;
    const Catalog library = own.over(builtInCatalog());
    const CatalogListing listing(library, own, {});
    for ([[maybe_unused]] auto round : state) {
        state.counters["found"] = static_cast<double>(rackable ? searchRackable(library, "c").size()
                                                               : listing.search("c", ItemScope::All, {}).size());
    }
}

BENCHMARK(importNetboxExport)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(importLargeInventory, csv, "large.csv")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(importLargeInventory, xlsx, "large.xlsx")->Unit(benchmark::kMillisecond);
BENCHMARK(importDeviceLibrary)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(searchDeviceLibrary, catalogPage, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(searchDeviceLibrary, racksPage, true)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace rackwright
