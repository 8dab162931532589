#pragma once

#include "core/plan/readings.h"

#include <optional>

// Private to this folder: arithmetic on lists of samples, each in order of time.
namespace rackwright {

using Samples = std::vector<Sample>;

/// Mean watts between readings of watt-hours, which may be a counter or the energy of each interval.
Samples powerFromEnergy(const Samples& energy);

/// The parts added at each moment, each holding its last value. Readings a moment apart count as one.
Samples sumOf(const std::vector<const Samples*>& parts);

/// The figures of all the samples, with few enough kept to chart; each stretch keeps its highest and its lowest.
Series summarised(Series series, const Samples& samples);

} // namespace rackwright
