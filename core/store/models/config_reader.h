#pragma once

#include "core/base/result.h"
#include "core/catalog/model_shape.h"

#include <nlohmann/json_fwd.hpp>

// The parts of reading a Hugging Face configuration. Other code uses core/store/models/model_config.h.
namespace rackwright {

/// JSON as Python writes it, with `Infinity` and `NaN` (read as null) and perhaps a byte order mark.
/// Its size and nesting are bounded. Errors name the line.
Result<nlohmann::json> parsePythonJson(std::string_view text);

/// The shape that a parsed configuration describes. Errors name the key.
Result<ModelShape> shapeOfConfig(const nlohmann::json& config);

} // namespace rackwright
