#include "core/export/output/import_output.h"
#include "core/import/inventory/import.h"
#include "core/import/readings/log_file.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/fuzz/fuzzing.h"

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    const std::vector paths{fileOf("hall.csv", input).toStdString()};
    const Plan plan = newPlan("Fuzz");
    if (const auto import = inventory::importFiles(paths, {}, plan, builtInCatalog())) {
        require(!importToJson(*import).empty(), "an import can be described");
        if (oneIn(8, input)) {
            usePlan(import->plan);
        }
    }
    // A dropped spreadsheet is tried as a log too.
    if (const Result<Log> log = readLogFiles(paths, plan)) {
        for (const Series& series : log->series) {
            require(!series.samples.empty(), "a series has samples");
        }
    }
}

} // namespace rackwright::fuzz
