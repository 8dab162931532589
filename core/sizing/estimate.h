#pragma once

#include "core/base/names.h"
#include "core/base/units.h"

#include <array>

// What every kind of estimate has in common.
namespace rackwright {

/// A best guess, and the bounds that should hold a measurement four times in five.
template <class Value>
struct Ranged {
    Value value{};
    Value low{};
    Value high{};
};

/// How wrong an estimate may be, as factors.
struct Spread {
    /// Down to its low bound, and up to its high bound.
    double below = 1;
    double above = 1;
    /// Towards the worse side, as far as three in four measurements are.
    double margin = 1;
};

/// The share of deployments in which a count meets its target, unless the user says otherwise.
inline constexpr double usualConfidence = 0.75;

/// The value that such a share of a standard normal variable's draws are below.
double normalQuantile(double share);

/// The factor to allow on an estimate, for it to be enough with that confidence. `worse` is the bound on the worse
/// side.
double marginAt(double confidence, double margin, double worse);

/// What the most loaded accelerator holds.
struct MemoryUse {
    Bytes weights;
    Bytes kvCache;
    Bytes activations;
    Bytes gradients;
    Bytes optimizer;
    /// The driver, communication buffers and allocator slack.
    Bytes runtime;

    Bytes total() const { return weights + kvCache + activations + gradients + optimizer + runtime; }
};

/// The resource that holds a job back most.
enum class Bottleneck { MemoryCapacity, MemoryBandwidth, Compute, Interconnect, HostLink, PipelineBubble, Overhead };

template <>
inline constexpr auto namesOf<Bottleneck> = std::to_array<Named<Bottleneck>>({
    {Bottleneck::MemoryCapacity, "memory-capacity", "memory capacity"},
    {Bottleneck::MemoryBandwidth, "memory-bandwidth", "memory bandwidth"},
    {Bottleneck::Compute, "compute", "compute"},
    {Bottleneck::Interconnect, "interconnect", "the interconnect"},
    {Bottleneck::HostLink, "host-link", "the link to host memory"},
    {Bottleneck::PipelineBubble, "pipeline-bubble", "the pipeline bubble"},
    {Bottleneck::Overhead, "overhead", "software overhead"},
});

/// What stands behind an estimate, which sets the width of its range.
enum class Evidence { Own, Measured, Related, None };

template <>
inline constexpr auto namesOf<Evidence> = std::to_array<Named<Evidence>>({
    {Evidence::Own, "own", "Calibrated on your benchmark of this deployment"},
    {Evidence::Measured, "measured", "Calibrated on published measurements of such chips, models and layouts"},
    {Evidence::Related, "related",
     "Extrapolated from measurements of other chips, models or layouts; the range is wider"},
    {Evidence::None, "none", "No measurement stands behind this hardware; ask its maker for a benchmark"},
});

} // namespace rackwright
