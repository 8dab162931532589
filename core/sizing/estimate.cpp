#include "core/sizing/estimate.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rackwright {

double normalQuantile(double share) {
    double value = 0;
    for (int round = 0; round < 12; ++round) {
        const double density = std::exp(-value * value / 2) / std::sqrt(2 * std::numbers::pi);
        value -= (std::erfc(-value / std::numbers::sqrt2) / 2 - share) / density;
    }
    return value;
}

double marginAt(double confidence, double margin, double worse) {
    static const double usual = normalQuantile(usualConfidence);
    static const double atBound = normalQuantile(0.9);
    const double wanted = confidence == usualConfidence ? usual : normalQuantile(confidence);
    // The errors have long tails, so the scale runs through both of the measured points.
    return wanted <= usual ? std::pow(margin, wanted / usual)
                           : margin * std::pow(std::max(1.0, worse / margin), (wanted - usual) / (atBound - usual));
}

} // namespace rackwright
