#pragma once

#include "core/sizing/inference.h"

#include <array>
#include <vector>

namespace rackwright {

/// One run of the user's benchmark. Times are means.
struct MeasuredPoint {
    double concurrency = 1;
    double inputTokens = 1;
    double outputTokens = 1;
    std::optional<double> tpotMs;
    std::optional<double> ttftMs;
    std::optional<double> tokensPerSecond;
    Arrivals arrivals = Arrivals::Benchmark;
};

inline constexpr std::size_t mostMeasuredPoints = 99;

/// Bends a deployment's estimates through the user's measurements of it. The logarithm of measurement over estimate is
/// taken as a Gaussian process over the load, so a range is narrow near a point and widens away from them all.
class OwnCurve {
public:
    OwnCurve(const ModelShape& shape, const Hardware& hardware, InferenceQuery query,
             const std::vector<MeasuredPoint>& points);

    /// Moves the estimate's values and spreads.
    void correct(const InferenceQuery& query, InferenceEstimate& estimate) const;

private:
    /// The logarithms of the requests, the input and the output, and whether arrivals are random.
    using Load = std::array<double, 4>;

    class Residuals {
    public:
        /// `arrivalsMatter` is for a figure that a benchmark's waves change altogether.
        explicit Residuals(bool arrivalsMatter = false) : arrivalsMatter_(arrivalsMatter) {}
        void add(const Load& load, double ratio);
        bool empty() const { return loads_.empty(); }
        /// The ratio to expect, and the share of the first doubt that is left.
        std::pair<double, double> at(const Load& load) const;

    private:
        double covariance(const Load& one, const Load& other) const;
        std::vector<double> whitened(const Load& load) const;

        bool arrivalsMatter_;
        std::vector<Load> loads_;
        /// The rows of the Cholesky factor of the points' covariance, and the residuals divided by it.
        std::vector<std::vector<double>> factor_;
        std::vector<double> scaled_;
    };

    static Load loadOf(const InferenceQuery& query, const InferenceEstimate& estimate);

    Residuals perToken_;
    Residuals firstToken_{true};
    Residuals rate_;
};

} // namespace rackwright
