#pragma once

#include "core/catalog/item_info.h"

namespace rackwright {

/// Dense peak rates, in 10^12 operations a second. A format that the chip lacks has none.
struct PeakRates {
    std::optional<double> fp64;
    std::optional<double> tf32;
    std::optional<double> bf16;
    /// Given only for chips without BF16.
    std::optional<double> fp16;
    std::optional<double> fp8;
    std::optional<double> fp4;
    std::optional<double> int8;
    /// The best published matrix-multiply rate at BF16.
    std::optional<double> bf16Measured;

    bool operator==(const PeakRates&) const = default;
};

/// The fast link among the accelerators of one server or rack.
struct ScaleUp {
    /// How many accelerators share it.
    std::optional<int> domain;
    /// For one accelerator, both directions added.
    std::optional<double> gigabytesPerSecond;

    bool operator==(const ScaleUp&) const = default;
};

/// One GPU, TPU or other chip.
struct Accelerator {
    ItemInfo info;
    std::string formFactor;
    /// As marketed. Size from `usableMemory`.
    std::optional<double> labelGigabytes;
    std::optional<Bytes> usableMemory;
    std::string memoryType;
    std::optional<double> memoryGigabytesPerSecond;
    PeakRates teraflops;
    std::optional<Power> tdp;
    std::string scaleUpLink;
    ScaleUp scaleUp;
    std::optional<int> migInstances;
    std::string softwareStack;
    std::string architecture;
    std::string minimumStackVersion;
    std::optional<Money> cloudPricePerHour;
    std::string cloudPriceDate;

    bool operator==(const Accelerator&) const = default;
};

} // namespace rackwright
