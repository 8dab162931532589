#pragma once

#include "core/design/design.h"
#include "core/files/yaml_section.h"

#include <QString>

// Private to this folder.
namespace rackwright {

/// Imports the files that a brief's `inventory` names, and then calls `readSite`, which may refer to their racks.
/// Each rack keeps the tighter of its own limits and the site's.
void readBriefInventory(const yaml::Value& value, const QString& folder, const Catalog& catalog, Brief& brief,
                        const std::optional<Feeds>& usualFeeds, const std::function<void()>& readSite);

} // namespace rackwright
