#include "core/sizing/serving_targets.h"

#include <cmath>

namespace rackwright {

double ServingTargets::slowness(Spread spread, Outlook outlook) const {
    const double sized = marginAt(confidence, spread.margin, spread.above);
    switch (outlook) {
    case Outlook::Fast: return 1 / spread.below;
    case Outlook::Likely: return 1;
    case Outlook::Sized: return sized;
    default: return std::max(sized, spread.above);
    }
}

Duration ServingTargets::tokenTime(const InferenceEstimate& estimate, Outlook outlook) const {
    return estimate.timePerOutputToken.value * (tokenTail * slowness(estimate.tokenSpread, outlook));
}

Duration ServingTargets::wait(const InferenceEstimate& estimate, Outlook outlook) const {
    return estimate.timeToFirstToken.value * (firstTokenTail * slowness(estimate.firstTokenSpread, outlook)) +
           roundTrip;
}

double ServingTargets::rate(const InferenceEstimate& estimate, Outlook outlook) const {
    // Held to a time per token, the rate is the requests over that time, so the one doubt covers both.
    if (perToken) {
        return estimate.outputTokensPerSecond.value / slowness(estimate.tokenSpread, outlook);
    }
    const Spread& spread = estimate.rateSpread;
    return estimate.outputTokensPerSecond.value / slowness({spread.above, spread.below, spread.margin}, outlook);
}

bool ServingTargets::metBy(const InferenceEstimate& estimate, Outlook outlook) const {
    return estimate.fits && (!perToken || tokenTime(estimate, outlook) <= *perToken) &&
           (!firstToken || wait(estimate, outlook) <= *firstToken);
}

double mostWithin(const ServingTargets& targets, const ModelShape& shape, const Hardware& hardware,
                  InferenceQuery query, Outlook outlook, const Calibration& calibration) {
    query.arrivals = Arrivals::Random;
    query.concurrency.reset();
    const InferenceEstimate full = estimateInference(shape, hardware, query, calibration);
    const auto meets = [&](double requests) {
        query.concurrency = requests;
        return targets.metBy(estimateInference(shape, hardware, query, calibration), outlook);
    };
    // Held to a time, a copy may fill its cache. Flat out, more than the engine's own limit gains nothing.
    double bad = std::floor(targets.perToken ? std::min(full.mostRequests, 2 * full.runningRequests)
                                             : std::min(full.mostRequests, full.runningRequests));
    if (bad < 1 || meets(bad)) {
        return bad;
    }
    if (!meets(1)) {
        return 0;
    }
    double good = 1;
    while (bad - good > 1) {
        const double middle = std::floor((good + bad) / 2);
        (meets(middle) ? good : bad) = middle;
    }
    return good;
}

} // namespace rackwright
