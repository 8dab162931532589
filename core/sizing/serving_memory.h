// Private to this folder.
#pragma once

#include "core/sizing/footprint.h"
#include "core/sizing/inference.h"

namespace rackwright::serving {

/// The most prompt tokens that an engine takes in one step.
inline constexpr double prefillChunk = 8192;

/// What one GPU of the fullest pipeline stage stores, in bytes.
class Storage {
public:
    Storage(const ModelShape& shape, const Hardware& hardware, const InferenceQuery& query);

    /// One request's cache and recurrent state at that length.
    double cache(double context) const;
    /// What decoding one token reads of that.
    double cacheRead(double context) const;
    /// For one data-parallel copy, with so much of each answer written.
    double mostRequests(double outputShare = 1) const;

    Footprint model;
    double stage;
    double expertGpus;
    double copies;
    Checkpoint formats;
    double trunk;
    double experts;
    double adapter;
    double weights = 0;
    MemoryUse fixed;
    double prefix = 0;
    double request = 0;

private:
    double bytesOfValue(const AttentionBlocks& blocks) const;
    double state() const;

    const ModelShape& shape_;
    const InferenceQuery& query_;
    double kvValue_;
    double room_ = 0;
};

/// The checkpoint's own formats where it is served as published, and otherwise the usual ones for that precision.
Checkpoint formatsOf(const ModelShape& shape, Precision weights);

} // namespace rackwright::serving
