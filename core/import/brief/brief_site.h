#pragma once

#include "core/files/yaml_section.h"
#include "core/plan/plan.h"

// Private to this folder.
namespace rackwright {

/// Reads a brief's `site` into the plan's baseline and first room.
void readSite(const yaml::Value& value, Plan& plan, const Catalog& catalog);

/// Only the feeds that `site` gives its racks.
std::optional<Feeds> readUsualFeeds(const yaml::Value& site);

/// Reads `fabric`, `networks`, `storage` and `placement` from the top of a brief.
ClusterChoices readClusterChoices(const yaml::Section& brief, const Catalog& catalog);

} // namespace rackwright
