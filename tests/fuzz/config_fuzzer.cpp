#include "core/export/output/catalog_output.h"
#include "core/store/models/model_config.h"
#include "tests/fuzz/fuzzing.h"

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    if (const Result<Model> model = readModelFile(fileOf("config.json", input))) {
        require(!modelToJson(*model).empty() && !modelToText(*model).empty(), "a model can be described");
        const Result<ModelShape> kept = parseModelConfig(model->config);
        require(kept && *kept == model->shape, "what a plan keeps of a model gives the same shape");
    }
}

} // namespace rackwright::fuzz
