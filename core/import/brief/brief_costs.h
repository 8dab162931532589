#pragma once

#include "core/design/design.h"
#include "core/files/yaml_section.h"

#include <QString>

// Private to this folder: the `costs` and `limits` of a brief.
namespace rackwright {

/// `folder` is where a price list is looked for. Rows of it that are not used become the brief's warnings.
void readCosts(const yaml::Value& value, Brief& brief, const Catalog& catalog, const QString& folder);

/// The `limits` at the top of a brief.
void readLimits(const yaml::Value& value, CostBasis& costs);

} // namespace rackwright
