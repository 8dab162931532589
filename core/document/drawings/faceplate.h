#pragma once

#include "core/document/drawings/drawing.h"
#include "core/plan/site.h"

namespace rackwright {

/// The lettering and the parts of a device, from its data: accelerators, ports or drives on the side that faces its
/// aisle, and supplies and couplings on the other. Shapes alone tell the kinds apart, so they read in grey.
void addFaceplate(Drawing& drawing, const Device& device, const Box& plate, bool fromBehind, bool named);

/// A padlock, two millimetres wide, centred on a spot.
void addPadlock(Drawing& drawing, Spot middle, Ink ink);

} // namespace rackwright
