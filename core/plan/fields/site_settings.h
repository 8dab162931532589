#pragma once

#include "core/plan/fields/setting.h"
#include "core/plan/plant.h"

namespace rackwright {

/// Every limit of a rack but its feeds.
const Settings<RackLimits>& rackSettings();

const Settings<RoomLimits>& roomSettings();

/// The optional figures of the whole site.
const Settings<Standards>& siteSettings();

/// The figures of one kind of plant; not its name, nor what it is connected to.
const Settings<Plant>& plantSettings(PlantKind kind);

} // namespace rackwright
