#pragma once

#include "core/base/result.h"
#include "core/catalog/catalog.h"

#include <string>
#include <string_view>

namespace rackwright {

/// The items of a catalog file, `{"items": [...]}`. Errors name the item and the key.
Result<Catalog> parseCatalog(std::string_view json);

/// The same format, which parseCatalog reads back equal.
std::string catalogToJson(const Catalog& catalog);

/// The catalog that is built into the programs.
const Catalog& builtInCatalog();

} // namespace rackwright
