#include "core/document/reports/report.h"
#include "core/import/brief/brief_file.h"
#include "core/store/catalog/catalog_json.h"
#include "ui/render/pdf.h"

#include <QGuiApplication>
#include <QTemporaryDir>
#include <benchmark/benchmark.h>

namespace rackwright {
namespace {

void exportPdf(benchmark::State& state, Report report, const std::string& brief, int copies) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int count = 1;
    std::string name = "benchmarks";
    char* arguments = name.data();
    const QGuiApplication application(count, &arguments);
    const QTemporaryDir folder;
    QFile file(folder.filePath("brief.yaml"));
    if (!file.open(QIODevice::WriteOnly) || file.write(brief.c_str()) < 0 || !file.flush()) {
        return state.SkipWithError("the brief could not be written");
    }
    const Plan plan = designFromFile(file.fileName(), builtInCatalog()).value();
    const auto documentOf = [&] {
        Document document = reportOf(report, plan, builtInCatalog(), rackwright::today());
        const std::vector<Block> once = document.blocks;
        for (int copy = 1; copy < copies; ++copy) {
            append(document.blocks, once);
        }
        return document;
    };
    for ([[maybe_unused]] auto round : state) {
        if (!writePdf(documentOf(), Paper::A4, folder.filePath("report.pdf"))) {
            state.SkipWithError("the PDF could not be written");
        }
    }
    state.counters["pages"] = static_cast<double>(paginate(documentOf(), Paper::A4).sheets.size());
}

std::string clusterOf(int servers) {
    return "{hardware: [{type: dgx-h100, count: " + std::to_string(servers) +
           "}], fabric: {switch: qm9700}, site: {code: nec, racks: {units: 48, air_cooling_kw: 42, feeds: {count: 3, "
           "volts: 415, amps: 60, phases: 3}}}}";
}

// The targets are 2 s for the audit of a SuperPOD, and 10 s for 500 pages, which 16 of its install packs make.
BENCHMARK_CAPTURE(exportPdf, audit, Report::Audit, clusterOf(127), 1)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(exportPdf, installPack, Report::Install, clusterOf(127), 16)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);

} // namespace
} // namespace rackwright
