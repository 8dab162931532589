#pragma once

#include "core/base/result.h"
#include "core/catalog/catalog.h"

#include <QString>

#include <string_view>

namespace rackwright {

/// The shape that the text of a Hugging Face `config.json` describes. Errors name the key or the line.
Result<ModelShape> parseModelConfig(std::string_view json);

/// A model from a `config.json`, or from a folder that holds one. Errors name the file.
/// Its id depends on its configuration, so it never stands in for a different model.
Result<Model> readModelFile(const QString& path);

/// The catalog's model of that id, or else the `config.json` at that path, taken relative to `folder`.
Result<Shared<Model>> resolveModel(std::string_view idOrPath, const Catalog& catalog, const QString& folder);

} // namespace rackwright
