#pragma once

#include "core/base/names.h"
#include "core/base/units.h"

#include <array>
#include <string>
#include <vector>

namespace rackwright {

enum class Measure { Power, Inlet, GpuPower, GpuUse };

template <>
inline constexpr auto namesOf<Measure> = std::to_array<Named<Measure>>({
    {Measure::Power, "power", "Power"},
    {Measure::Inlet, "inlet", "Inlet temperature"},
    {Measure::GpuPower, "gpu-power", "GPU power"},
    {Measure::GpuUse, "gpu-use", "GPU use"},
});

struct Sample {
    /// Since 1970 on the log's own clock, or in UTC where it names its zone.
    Duration time;
    /// In watts, degrees Celsius, or a share of one.
    double value = 0;

    bool operator==(const Sample&) const = default;
};

/// One thing measured over time. The figures are of every sample, though a long log keeps only some to chart.
struct Series {
    /// The rack, device or GPU as the log names it; empty for the sum of a log's subjects.
    std::string subject;
    Measure measure = Measure::Power;
    /// The name of the log.
    std::string source;
    std::int64_t count = 0;
    double peak = 0;
    double mean = 0;
    /// Its values are means between the readings of an energy counter, so brief peaks are not seen.
    bool fromCounter = false;
    /// In order of time, and never empty.
    std::vector<Sample> samples;
    /// How many of a rack's feeds were added to make it; 0 where the log names none.
    int feeds = 0;
    /// Someone has said that its peak may lower a budget, though there is cause to doubt it.
    bool confirmed = false;
    /// The log itself calls its values averages or minima.
    bool averaged = false;

    bool operator==(const Series&) const = default;
};

using Readings = std::vector<Series>;

} // namespace rackwright
