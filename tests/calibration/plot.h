#pragma once

#include "core/document/drawings/drawing.h"
#include "tests/calibration/fit.h"

#include <span>

namespace rackwright::fitting {

struct Panel {
    std::string_view metric;
    std::string_view title;
};

/// Estimated against measured, on logarithmic axes, with one panel for each metric.
Drawing plotOf(const Outcomes& outcomes, std::span<const Panel> panels);

} // namespace rackwright::fitting
