#pragma once

#include "core/io/brief/yaml_section.h"
#include "core/planner/design.h"

#include <QString>

// Private to core/io.
namespace rackwright {

/// Imports the files that a brief's `inventory` names, and then calls `readSite`, which may refer to their racks.
/// Each rack keeps the tighter of its own limits and the site's.
void readBriefInventory(const yaml::Value& value, const QString& folder, const Catalog& catalog, Brief& brief,
                        const std::optional<Feeds>& usualFeeds, const std::function<void()>& readSite);

} // namespace rackwright
