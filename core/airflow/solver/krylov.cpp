#include "core/airflow/solver/krylov.h"

#include <cmath>

// Corrections are found in single precision, which halves the traffic to memory. The answer is kept in double, and
// is judged by its true residual.
namespace rackwright::air {
namespace {

using Part = Network::Part;
using Singles = std::vector<float>;
using Sums = std::array<double, 2>;

/// The steps between fresh residuals, and so the most directions that are remembered.
constexpr std::size_t roundOfResiduals = 12;
constexpr int roundOfGradients = 40;

double residualOf(const Network& network, const Values& source, const Values& x, Singles& residual) {
    return std::sqrt(network.sumParts([&](const Part& part) {
        double squares = 0;
        for (Node node = part.first; node < part.last; ++node) {
            const double left = source[node] - Network::leftSide(part, node, x.data());
            residual[node] = static_cast<float>(left);
            squares += left * left;
        }
        return Sums{squares};
    })[0]);
}

double dot(const Part& part, const Singles& one, const Singles& other) {
    // Separate running sums let the compiler use vector instructions.
    std::array<float, 8> lanes{};
    Node node = part.first;
    for (; node + lanes.size() <= part.last; node += lanes.size()) {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            lanes[lane] += one[node + lane] * other[node + lane];
        }
    }
    double sum = 0;
    for (; node < part.last; ++node) {
        sum += one[node] * other[node];
    }
    for (const float lane : lanes) {
        sum += lane;
    }
    return sum;
}

template <class Number>
void addScaled(const Part& part, std::vector<Number>& sum, double factor, const Singles& term) {
    const auto scale = static_cast<Number>(factor);
    for (std::size_t node = part.first, last = part.last; node < last; ++node) {
        sum[node] += scale * term[node];
    }
}

void multiply(const Part& part, const Singles& x, Singles& product) {
    for (Node node = part.first; node < part.last; ++node) {
        product[node] = Network::leftSide(part, node, x.data());
    }
}

/// Repeats `round(residual, progress)` until the true residual meets the goal.
template <class Round>
Convergence inRounds(const Network& network, const Values& source, Values& x, const Goal& goal, const Round& round) {
    Singles residual(network.size());
    Convergence convergence;
    while (true) {
        const double left = residualOf(network, source, x, residual);
        convergence.converged = left <= goal.residual;
        if (convergence.converged || !std::isfinite(left) || convergence.steps >= goal.mostSteps ||
            goal.progress.cancelled()) {
            return convergence;
        }
        round(residual, convergence);
    }
}

bool goesOn(double squares, const Goal& goal) {
    return std::sqrt(squares) > 0.95 * goal.residual && !goal.progress.cancelled();
}

} // namespace

Convergence solveSymmetric(const Network& network, Multigrid& multigrid, const Values& source, Values& x,
                           const Goal& goal) {
    Singles hint(network.size());
    Singles direction(network.size());
    Singles image(network.size());
    return inRounds(network, source, x, goal, [&](Singles& residual, Convergence& convergence) {
        double before = 0;
        for (int step = 0; step < roundOfGradients; ++step) {
            ++convergence.steps;
            multigrid.apply(residual, hint);
            const double now = network.sumParts([&](const Part& part) { return Sums{dot(part, residual, hint)}; })[0];
            network.forParts(
                [&](const Part& part, std::size_t) { addScaled(part, hint, step == 0 ? 0 : now / before, direction); });
            std::swap(hint, direction);
            before = now;
            const double length = now / network.sumParts([&](const Part& part) {
                multiply(part, direction, image);
                return Sums{dot(part, direction, image)};
            })[0];
            const Sums left = network.sumParts([&](const Part& part) {
                addScaled(part, x, length, direction);
                addScaled(part, residual, -length, image);
                return Sums{dot(part, residual, residual)};
            });
            if (!goesOn(left[0], goal)) {
                return;
            }
        }
    });
}

Convergence solveGeneral(const Network& network, Multigrid& multigrid, const Values& source, Values& x,
                         const Goal& goal) {
    struct Direction {
        Singles step;
        Singles image;
        double squares = 0;
    };
    std::vector<Direction> directions(roundOfResiduals);
    return inRounds(network, source, x, goal, [&](Singles& residual, Convergence& convergence) {
        for (std::size_t count = 0; count < directions.size(); ++count) {
            ++convergence.steps;
            Direction& own = directions[count];
            own.step.resize(network.size());
            own.image.resize(network.size());
            multigrid.apply(residual, own.step);
            std::array<std::array<double, roundOfResiduals>, 2> overlaps{};
            network.forParts([&](const Part& part, std::size_t half) {
                multiply(part, own.step, own.image);
                for (std::size_t old = 0; old < count; ++old) {
                    overlaps[half][old] = dot(part, own.image, directions[old].image) / directions[old].squares;
                }
            });
            const Sums sums = network.sumParts([&](const Part& part) {
                for (std::size_t old = 0; old < count; ++old) {
                    addScaled(part, own.step, -overlaps[0][old] - overlaps[1][old], directions[old].step);
                    addScaled(part, own.image, -overlaps[0][old] - overlaps[1][old], directions[old].image);
                }
                return Sums{dot(part, own.image, own.image), dot(part, own.image, residual)};
            });
            own.squares = sums[0];
            const Sums left = network.sumParts([&](const Part& part) {
                addScaled(part, x, sums[1] / sums[0], own.step);
                addScaled(part, residual, -sums[1] / sums[0], own.image);
                return Sums{dot(part, residual, residual)};
            });
            if (!goesOn(left[0], goal)) {
                return;
            }
        }
    });
}

} // namespace rackwright::air
