#pragma once

#include "core/document/drawings/drawing.h"

namespace rackwright {

/// A bar for each rack's draw, beneath what its feeds carry.
Drawing drawLoadChart(const Evaluation& evaluation);

/// A bar for each rack's heat to air, beneath its limit, with its heat to liquid on top.
Drawing drawHeatChart(const Evaluation& evaluation);

} // namespace rackwright
