#pragma once

#include "core/model/catalog/catalog.h"

#include <string>

// What `rackwright-cli catalog list` and `model` print.
namespace rackwright {

std::string catalogListToJson(const Catalog& catalog);
std::string catalogListToText(const Catalog& catalog);

std::string modelToJson(const Model& model);
std::string modelToText(const Model& model);

} // namespace rackwright
