#include "core/sizing/own_curve.h"

#include <cmath>
#include <numeric>

namespace rackwright {
namespace {

// The shares of an estimate's variance that are common to the whole deployment, that vary with the load, and that
// differ between two runs alike.
constexpr double commonVariance = 0.6;
constexpr double varyingVariance = 0.4;
constexpr double runVariance = 0.003;
/// How far apart, in logarithms, two loads are before their errors part.
constexpr std::array<double, 3> reach{5, 8, 8};
/// No benchmark is the service itself, so this share of a range always stays.
constexpr double leastDoubt = 0.15;

Spread narrowed(Spread spread, double doubt) {
    // What the published errors lean towards, the user's points have settled.
    const double even = std::pow(spread.below * spread.above, doubt / 2);
    return {even, even, std::min(std::sqrt(even), std::pow(spread.margin, std::sqrt(doubt)))};
}

double latencyOf(const InferenceQuery& query, const InferenceEstimate& estimate) {
    return inSeconds(estimate.timeToFirstToken.value) +
           (query.outputTokens - 1) * inSeconds(estimate.timePerOutputToken.value);
}

} // namespace

double OwnCurve::Residuals::covariance(const Load& one, const Load& other) const {
    double apart = 0;
    for (std::size_t axis = 0; axis < reach.size(); ++axis) {
        apart += std::pow((one.at(axis) - other.at(axis)) / reach.at(axis), 2);
    }
    const double alike = one[3] == other[3] ? 1 : arrivalsMatter_ ? 0.3 : 0.95;
    return alike * (commonVariance + varyingVariance * std::exp(-std::sqrt(apart)));
}

std::vector<double> OwnCurve::Residuals::whitened(const Load& load) const {
    std::vector<double> row;
    for (std::size_t index = 0; index < loads_.size(); ++index) {
        const std::vector<double>& known = factor_[index];
        row.push_back(
            (covariance(load, loads_[index]) - std::inner_product(row.begin(), row.end(), known.begin(), 0.0)) /
            known.back());
    }
    return row;
}

void OwnCurve::Residuals::add(const Load& load, double ratio) {
    std::vector<double> row = whitened(load);
    const double own = std::sqrt(1 + runVariance - std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
    scaled_.push_back((std::log(ratio) - std::inner_product(row.begin(), row.end(), scaled_.begin(), 0.0)) / own);
    row.push_back(own);
    factor_.push_back(std::move(row));
    loads_.push_back(load);
}

std::pair<double, double> OwnCurve::Residuals::at(const Load& load) const {
    const std::vector<double> row = whitened(load);
    const double variance = std::max(0.0, 1 - std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
    return {std::exp(std::inner_product(row.begin(), row.end(), scaled_.begin(), 0.0)),
            std::min(1.0, std::sqrt(variance + leastDoubt * leastDoubt))};
}

OwnCurve::Load OwnCurve::loadOf(const InferenceQuery& query, const InferenceEstimate& estimate) {
    return {std::log(query.concurrency.value_or(estimate.runningRequests)), std::log(query.inputTokens),
            std::log(query.outputTokens), query.arrivals == Arrivals::Random ? 1.0 : 0.0};
}

OwnCurve::OwnCurve(const ModelShape& shape, const Hardware& hardware, InferenceQuery query,
                   const std::vector<MeasuredPoint>& points) {
    // A benchmark's prompts are random words, which share nothing.
    query.sharedPrefixTokens = query.cachedTokens = 0;
    query.own.reset();
    std::vector<std::pair<InferenceQuery, InferenceEstimate>> runs;
    for (const MeasuredPoint& point : points) {
        std::tie(query.concurrency, query.inputTokens, query.outputTokens, query.arrivals) =
            std::tie(point.concurrency, point.inputTokens, point.outputTokens, point.arrivals);
        const InferenceEstimate& estimate = runs.emplace_back(query, estimateInference(shape, hardware, query)).second;
        const Load load = loadOf(query, estimate);
        if (point.tpotMs) {
            perToken_.add(load, *point.tpotMs / inMilliseconds(estimate.timePerOutputToken.value));
        } else if (point.tokensPerSecond) {
            perToken_.add(load, estimate.outputTokensPerSecond.value / *point.tokensPerSecond);
        }
        if (point.ttftMs) {
            firstToken_.add(load, *point.ttftMs / inMilliseconds(estimate.timeToFirstToken.value));
        }
    }
    // The times explain most of the rate, and this is what is left.
    Residuals rate;
    for (std::size_t index = 0; index < points.size(); ++index) {
        auto& [run, estimate] = runs[index];
        correct(run, estimate);
        if (const std::optional<double> measured = points[index].tokensPerSecond) {
            rate.add(loadOf(run, estimate), *measured / estimate.outputTokensPerSecond.value);
        }
    }
    rate_ = std::move(rate);
}

void OwnCurve::correct(const InferenceQuery& query, InferenceEstimate& estimate) const {
    const Load load = loadOf(query, estimate);
    const double before = latencyOf(query, estimate);
    if (!perToken_.empty()) {
        const auto [ratio, doubt] = perToken_.at(load);
        estimate.timePerOutputToken.value = estimate.timePerOutputToken.value * ratio;
        estimate.tokenSpread = narrowed(estimate.tokenSpread, doubt);
        estimate.rateSpread = narrowed(estimate.rateSpread, doubt);
        estimate.evidence = Evidence::Own;
    }
    if (!firstToken_.empty()) {
        const auto [ratio, doubt] = firstToken_.at(load);
        estimate.timeToFirstToken.value = estimate.timeToFirstToken.value * ratio;
        estimate.firstTokenSpread = narrowed(estimate.firstTokenSpread, doubt);
    }
    estimate.outputTokensPerSecond.value *= before / latencyOf(query, estimate) * rate_.at(load).first;
}

} // namespace rackwright
