#pragma once

#include "core/io/brief/yaml_section.h"
#include "core/planner/design.h"

#include <QString>

// Private to core/io.
namespace rackwright {

/// Imports the files that a brief's `inventory` names, and then calls `readSite`, which may refer to their racks.
/// The limits that it states hold for every rack, whatever the files say.
void readBriefInventory(const yaml::Value& value, const QString& folder, const Catalog& catalog, Brief& brief,
                        const std::function<void()>& readSite);

} // namespace rackwright
