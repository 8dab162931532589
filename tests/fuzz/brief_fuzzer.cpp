#include "core/import/brief/brief_file.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/fuzz/fuzzing.h"

#include <algorithm>

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    const Result<Brief> brief = readBrief(fileOf("brief.yaml", input), builtInCatalog());
    if (!brief) {
        return;
    }
    // Designing a large site is slow by right, and would crowd out the reader.
    const bool small = brief->plan.lastId < 200 &&
                       std::ranges::all_of(brief->hardware, [](const HardwareLine& line) { return line.count <= 20; });
    if (small && oneIn(brief->plan.workloads.empty() ? 8 : 64, input)) {
        designPlan(*brief, builtInCatalog()).map(usePlan);
    }
}

} // namespace rackwright::fuzz
