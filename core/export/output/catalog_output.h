#pragma once

#include "core/catalog/catalog.h"
#include "core/import/catalog/catalog_import.h"

#include <string>

// What `rackwright-cli catalog list` and `model` print.
namespace rackwright {

std::string catalogListToJson(const Catalog& catalog);
std::string catalogListToText(const Catalog& catalog);

std::string modelToJson(const Model& model);
std::string modelToText(const Model& model);

std::string catalogImportToText(const CatalogImport& import);
std::string catalogImportToJson(const CatalogImport& import);

} // namespace rackwright
