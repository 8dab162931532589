#pragma once

#include "tests/calibration/samples.h"

#include <cmath>
#include <map>

namespace rackwright::fitting {

/// A constant that is fitted, with what was believed of it beforehand.
struct Unknown {
    std::string name;
    double prior = 1;
    /// The factor by which the prior may well be wrong: one standard deviation.
    double doubt = 2;
    double most = HUGE_VAL;
};

/// An estimate beside its measurement.
struct Outcome {
    const Sample* sample = nullptr;
    double estimate = 0;

    double ratio() const { return estimate / sample->measured; }
};

using Outcomes = std::vector<Outcome>;

/// `base` with the unknowns that best explain the samples, starting from their priors.
/// Errors are in logarithms and under a robust loss, so a few wild rows do not drag the rest.
Calibration fit(const Samples& samples, const std::vector<Unknown>& unknowns, const Calibration& base);

using Grouping = std::function<std::string(const Sample&)>;
using Fits = std::map<std::string, Calibration>;

/// For each group of samples, a fit that never saw it.
Fits fitsWithout(const Grouping& groupOf, const Samples& samples, const std::vector<Unknown>& unknowns,
                 const Calibration& base);

/// Each sample's estimate from the fit that never saw its group.
Outcomes outcomesOf(const Samples& samples, const Fits& fits, const Grouping& groupOf);
Outcomes outcomesOf(const Samples& samples, const Calibration& calibration);

/// The errors of one metric, by the samples' weights.
class Errors {
public:
    Errors(const Outcomes& outcomes, std::string_view metric);

    std::size_t rows() const { return outcomes_.size(); }
    /// Of |estimate / measured - 1|.
    double quantile(double share) const;
    /// The share of the measurements that lie within that spread of their estimates.
    double covered(Spread spread) const;
    /// The spread that leaves a tenth of the measurements on either side. `moreIsWorse` is for a time.
    Spread spread(bool moreIsWorse) const;
    /// Of estimate / measured.
    double ratioAt(double share) const;

private:
    double quantileOf(double share, double (*figure)(const Outcome&)) const;

    Outcomes outcomes_;
    double weight_ = 0;
};

} // namespace rackwright::fitting
