#include "tests/calibration/fit.h"

#include <Eigen/Cholesky>

#include <future>
#include <map>
#include <numbers>
#include <stdexcept>

namespace rackwright::fitting {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// How many independent observations the rows of one source, model and accelerator are worth against the priors.
constexpr double observationsPerGroup = 3;
constexpr int mostIterations = 40;

/// The error beyond which a row's pull fades. Time to first token varies twice as much between runs as the others.
double noiseOf(const Sample& sample) {
    return (sample.metric.ends_with("ttft_ms")        ? 0.2
            : sample.metric == "tokens_per_s_per_gpu" ? 0.06
                                                      : 0.1) *
           (sample.metric.starts_with("typical") ? 1.5 : 1);
}

/// Levenberg-Marquardt on a Cauchy loss, over the logarithms of the unknowns.
class Problem {
public:
    Problem(Samples samples, const std::vector<Unknown>& unknowns, const Calibration& base)
        : samples_(std::move(samples)), current_(base), priors_(std::ssize(unknowns)), stiffness_(priors_.size()),
          most_(priors_.size()) {
        for (const Unknown& unknown : unknowns) {
            const Index at = std::ssize(members_);
            members_.push_back(constantNamed(current_, unknown.name));
            if (members_.back() == nullptr) {
                throw std::runtime_error("this build has no constant " + unknown.name);
            }
            priors_[at] = std::log(unknown.prior);
            stiffness_[at] = 1 / std::pow(std::log(unknown.doubt), 2);
            most_[at] = std::log(unknown.most);
        }
    }

    Calibration solve() {
        VectorXd point = priors_;
        // At its full strictness from the start, the loss would write off every row that the priors miss.
        for (const double leniency : {4.0, 1.0}) {
            leniency_ = leniency;
            descend(point);
        }
        moveTo(point);
        return current_;
    }

private:
    void descend(VectorXd& point) {
        double loss = lossAt(point);
        double damping = 1;
        for (int iteration = 0; iteration < mostIterations; ++iteration) {
            linearise(point);
            const double before = loss;
            while (damping < 1e9 && loss == before) {
                MatrixXd damped = curvature_;
                damped.diagonal() += damping * stiffness_;
                const VectorXd next = (point - damped.ldlt().solve(slope_)).cwiseMin(most_);
                const double nextLoss = lossAt(next);
                damping *= nextLoss < loss ? 0.3 : 5;
                if (nextLoss < loss) {
                    point = next;
                    loss = nextLoss;
                }
            }
            if (before - loss < 2e-4 * loss) {
                break;
            }
        }
    }

    void moveTo(const VectorXd& point) {
        for (Index at = 0; at < point.size(); ++at) {
            *members_[at] = std::exp(point[at]);
        }
    }

    double residualOf(const Sample& sample) const {
        return std::log(sample.estimate(current_) / sample.measured) / noiseOf(sample);
    }

    double lossAt(const VectorXd& point) {
        moveTo(point);
        double loss = stiffness_.dot((point - priors_).cwiseAbs2());
        for (const Sample& sample : samples_) {
            loss += observationsPerGroup * sample.weight * leniency_ * leniency_ *
                    std::log1p(std::pow(residualOf(sample) / leniency_, 2));
        }
        return loss;
    }

    void linearise(const VectorXd& point) {
        constexpr double nudge = 1e-3;
        moveTo(point);
        curvature_ = stiffness_.asDiagonal();
        slope_ = stiffness_.cwiseProduct(point - priors_);
        // Most constants do not touch most rows, which the first pass finds out.
        const bool firstPass = touched_.empty();
        touched_.resize(samples_.size(), std::vector<Index>());
        for (std::size_t row = 0; row < samples_.size(); ++row) {
            const Sample& sample = samples_[row];
            const double residual = residualOf(sample);
            const auto derivative = [&](Index at) {
                const double kept = std::exchange(*members_[at], *members_[at] * (1 + nudge));
                const double moved = residualOf(sample);
                *members_[at] = kept;
                return (moved - residual) / nudge;
            };
            for (Index at = 0; firstPass && at < point.size(); ++at) {
                if (derivative(at) != 0) {
                    touched_[row].push_back(at);
                }
            }
            VectorXd gradient = VectorXd::Zero(point.size());
            for (const Index at : touched_[row]) {
                gradient[at] = derivative(at);
            }
            const double weight = observationsPerGroup * sample.weight / (1 + std::pow(residual / leniency_, 2));
            for (const Index at : touched_[row]) {
                curvature_.col(at) += weight * gradient[at] * gradient;
            }
            slope_ += weight * residual * gradient;
        }
        for (Index at = 0; at < point.size(); ++at) {
            if (point[at] >= most_[at] && slope_[at] < 0) {
                curvature_(at, at) = 1e12; // Held at its bound.
            }
        }
    }

    Samples samples_;
    Calibration current_;
    std::vector<double*> members_;
    VectorXd priors_;
    VectorXd stiffness_;
    VectorXd most_;
    std::vector<std::vector<Index>> touched_;
    MatrixXd curvature_;
    VectorXd slope_;
    double leniency_ = 1;
};

/// Engines of 2024, and runs whose settings are partly guessed, say less of what is asked today.
double pullOf(const Sample& sample) {
    const bool dated = sample.source == "argonne" || sample.source == "dstack";
    const bool method = sample.metric.starts_with("random") || sample.metric.starts_with("separate") ||
                        sample.metric.starts_with("speculative");
    return dated || method ? 0.4 : 1;
}

Calibration fitTo(const Samples& samples, const std::function<bool(const Sample&)>& used,
                  const std::vector<Unknown>& unknowns, const Calibration& base) {
    std::map<std::string, std::vector<const Sample*>> groups;
    for (const Sample& sample : samples) {
        if (sample.trusted && used(sample)) {
            groups[sample.metric + sample.source + sample.pair()].push_back(&sample);
        }
    }
    // A group weighs the same however many rows it has, so a spread of them stands for all.
    constexpr std::size_t mostRows = 16;
    Samples chosen;
    for (const auto& [name, rows] : groups) {
        const std::size_t kept = std::min(mostRows, rows.size());
        for (std::size_t index = 0; index < kept; ++index) {
            // Steps of the golden ratio never fall in with a table's own order.
            const double along = std::fmod(0.5 + static_cast<double>(index) * std::numbers::phi, 1);
            Sample& sample = chosen.emplace_back(
                *rows[kept == rows.size() ? index
                                          : static_cast<std::size_t>(along * static_cast<double>(rows.size()))]);
            sample.weight *= pullOf(sample) * static_cast<double>(rows.size()) / static_cast<double>(kept);
        }
    }
    return Problem(std::move(chosen), unknowns, base).solve();
}

} // namespace

Calibration fit(const Samples& samples, const std::vector<Unknown>& unknowns, const Calibration& base) {
    return fitTo(samples, [](const Sample&) { return true; }, unknowns, base);
}

Fits fitsWithout(const Grouping& groupOf, const Samples& samples, const std::vector<Unknown>& unknowns,
                 const Calibration& base) {
    std::map<std::string, std::future<Calibration>> running;
    for (const Sample& sample : samples) {
        if (const std::string group = groupOf(sample); !running.contains(group)) {
            running[group] = std::async(std::launch::async, [&, group] {
                return fitTo(samples, [&](const Sample& other) { return groupOf(other) != group; }, unknowns, base);
            });
        }
    }
    Fits fits;
    for (auto& [group, result] : running) {
        fits.emplace(group, result.get());
    }
    return fits;
}

Outcomes outcomesOf(const Samples& samples, const Fits& fits, const Grouping& groupOf) {
    Outcomes outcomes;
    for (const Sample& sample : samples) {
        outcomes.push_back({&sample, sample.estimate(fits.at(groupOf(sample)))});
    }
    return outcomes;
}

Outcomes outcomesOf(const Samples& samples, const Calibration& calibration) {
    Outcomes outcomes;
    for (const Sample& sample : samples) {
        outcomes.push_back({&sample, sample.estimate(calibration)});
    }
    return outcomes;
}

Errors::Errors(const Outcomes& outcomes, std::string_view metric) {
    for (const Outcome& outcome : outcomes) {
        if (outcome.sample->metric == metric) {
            outcomes_.push_back(outcome);
            weight_ += outcome.sample->weight;
        }
    }
}

double Errors::quantileOf(double share, double (*figure)(const Outcome&)) const {
    Outcomes sorted = outcomes_;
    std::ranges::sort(sorted, {}, figure);
    double left = share * weight_;
    for (const Outcome& outcome : sorted) {
        left -= outcome.sample->weight;
        if (left <= 1e-9) {
            return figure(outcome);
        }
    }
    throw std::runtime_error("a metric has no measurements");
}

double Errors::quantile(double share) const {
    return quantileOf(share, [](const Outcome& outcome) { return std::abs(outcome.ratio() - 1); });
}

double Errors::covered(Spread spread) const {
    double inside = 0;
    for (const Outcome& outcome : outcomes_) {
        inside += outcome.ratio() <= spread.below && outcome.ratio() >= 1 / spread.above ? outcome.sample->weight : 0;
    }
    return inside / weight_;
}

double Errors::ratioAt(double share) const {
    return quantileOf(share, [](const Outcome& outcome) { return outcome.ratio(); });
}

Spread Errors::spread(bool moreIsWorse) const {
    const double margin = moreIsWorse ? 1 / ratioAt(1 - usualConfidence) : ratioAt(usualConfidence);
    return {std::max(1.0, ratioAt(0.9)), std::max(1.0, 1 / ratioAt(0.1)), std::max(1.0, margin)};
}

} // namespace rackwright::fitting
