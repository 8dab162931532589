#pragma once

#include "core/base/names.h"

#include <array>

namespace rackwright {

/// A number format for weights, the KV cache or arithmetic.
enum class Precision { Bf16, Fp16, Fp8, Mxfp8, Int8, Nvfp4, Mxfp4, Int4 };

template <>
inline constexpr auto namesOf<Precision> = std::to_array<Named<Precision>>({
    {Precision::Bf16, "bf16", "BF16"},
    {Precision::Fp16, "fp16", "FP16"},
    {Precision::Fp8, "fp8", "FP8"},
    {Precision::Mxfp8, "mxfp8", "MXFP8"},
    {Precision::Int8, "int8", "INT8"},
    {Precision::Nvfp4, "nvfp4", "NVFP4"},
    {Precision::Mxfp4, "mxfp4", "MXFP4"},
    {Precision::Int4, "int4", "INT4"},
});

/// The width of one value, without its scale factor: 16, 8 or 4.
constexpr int bitsOf(Precision precision) {
    switch (precision) {
    case Precision::Bf16:
    case Precision::Fp16: return 16;
    case Precision::Fp8:
    case Precision::Mxfp8:
    case Precision::Int8: return 8;
    default: return 4;
    }
}

/// The storage of one value, with its share of the scale factor that a block of values has in common.
constexpr double bytesPerValue(Precision precision) {
    const double value = bitsOf(precision) / 8.0;
    switch (precision) {
    case Precision::Mxfp8:
    case Precision::Mxfp4: return value + 1.0 / 32;
    case Precision::Nvfp4: return value + 1.0 / 16;
    case Precision::Int4: return value + 2.5 / 128; // A 16-bit scale and a 4-bit zero point.
    default: return value;
    }
}

} // namespace rackwright
