// How much load a deployment can be given, with a margin for what an estimate does not know.
#pragma once

#include "core/sizing/inference.h"

namespace rackwright {

/// What to believe of an estimate's range.
enum class Outlook { Fast, Likely, Sized, Slow };

struct ServingTargets {
    std::optional<Duration> perToken;
    std::optional<Duration> firstToken;
    Duration roundTrip;
    /// The percentile that each target is for, over the mean.
    double tokenTail = 1;
    double firstTokenTail = 1;
    double confidence = usualConfidence;

    /// The factor on a time at that outlook.
    double slowness(Spread spread, Outlook outlook) const;
    /// The times that are held to the targets. The wait includes the round trip.
    Duration tokenTime(const InferenceEstimate& estimate, Outlook outlook) const;
    Duration wait(const InferenceEstimate& estimate, Outlook outlook) const;
    double rate(const InferenceEstimate& estimate, Outlook outlook) const;
    bool metBy(const InferenceEstimate& estimate, Outlook outlook) const;
};

/// The most requests in flight that meet the targets when they arrive at random; 0 if even one does not.
double mostWithin(const ServingTargets& targets, const ModelShape& shape, const Hardware& hardware,
                  InferenceQuery query, Outlook outlook, const Calibration& calibration);

} // namespace rackwright
