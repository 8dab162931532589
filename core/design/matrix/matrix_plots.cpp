#include "core/design/matrix/matrix_plots.h"

#include "core/base/format.h"
#include "core/design/matrix/matrix_words.h"

#include <algorithm>

namespace rackwright {
namespace {

/// Divides y so that its labels stay short, and returns the word for the scale.
std::string_view rescale(Plot& plot) {
    double largest = 0;
    for (const Plot::Trace& trace : plot.traces) {
        for (const Plot::Point& point : trace.points) {
            largest = std::max(largest, point.y);
        }
    }
    const double divisor = largest >= 1e6 ? 1e6 : (largest >= 1e4 ? 1e3 : 1);
    for (Plot::Trace& trace : plot.traces) {
        for (Plot::Point& point : trace.points) {
            point.y /= divisor;
        }
    }
    if (divisor == 1e6) {
        return "M";
    }
    return divisor == 1e3 ? "k" : "";
}

template <class Measure>
Plot costAgainst(const Matrix& matrix, std::string_view chosen, std::string title, Measure measure) {
    constexpr std::size_t mostPoints = 7;
    Plot plot{.xTitle = std::move(title)};
    for (const Candidate* candidate : contendersOf(matrix, chosen, mostPoints)) {
        if (const std::optional<double> x = measure(*candidate); x && candidate->cost) {
            plot.traces.push_back(
                {candidate->system, candidate->acceleratorName, {{*x, inWholeUnits(*candidate->cost)}}});
        }
    }
    const std::string scale(rescale(plot));
    plot.yTitle = costHeading(matrix) + ", " + (scale.empty() ? "" : scale + " ") + matrix.terms.currency.code;
    return plot;
}

} // namespace

std::vector<const Candidate*> contendersOf(const Matrix& matrix, std::string_view chosen, std::size_t most) {
    std::vector<const Candidate*> contenders;
    if (const Candidate* first = findCandidate(matrix, chosen); first != nullptr && first->sizing) {
        contenders.push_back(first);
    }
    for (const Candidate& candidate : matrix.candidates) {
        const bool repeats = std::ranges::count(contenders, candidate.accelerator, &Candidate::accelerator) > 0;
        if (contenders.size() < most && candidate.sizing && !repeats) {
            contenders.push_back(&candidate);
        }
    }
    return contenders;
}

Plot costAgainstSpeed(const Matrix& matrix, std::string_view chosen) {
    if (!isEstimated(matrix.workload.kind)) {
        return costAgainst(matrix, chosen, "Peak TFLOPS of one GPU",
                           [](const Candidate& candidate) { return candidate.sizing->teraflops; });
    }
    const std::string title = "Speed of one GPU, " + std::string(traitsOf(matrix.workload.kind).output.rateUnit);
    return costAgainst(matrix, chosen, title, [](const Candidate& candidate) { return candidate.sizing->ratePerGpu; });
}

Plot costAgainstPower(const Matrix& matrix, std::string_view chosen) {
    return costAgainst(matrix, chosen, "Sustained maximum, kW", [](const Candidate& candidate) {
        return candidate.power ? std::optional(inKilowatts(*candidate.power)) : std::nullopt;
    });
}

Plot throughputAgainstLatency(const Matrix& matrix, std::string_view chosen, const Catalog& catalog) {
    constexpr std::size_t mostLines = 4;
    Plot plot{.xTitle = "Time per output token, ms", .target = numberOf(matrix.workload, Input::TpotMs), .lines = true};
    for (const Candidate* candidate : contendersOf(matrix, chosen, mostLines)) {
        const auto system = catalog.findEquipment(candidate->system);
        Plot::Trace trace{candidate->system, formatNumber(candidate->gpus) + " × " + candidate->acceleratorName};
        for (const LoadPoint& point :
             system ? loadCurve(matrix.workload, **system, catalog) : std::vector<LoadPoint>{}) {
            // Far past the target, the curve would only squeeze the part that matters.
            if (const double wait = inMilliseconds(point.timePerToken); !plot.target || wait <= *plot.target * 2) {
                trace.points.push_back({wait, point.tokensPerSecond});
            }
        }
        if (!trace.points.empty()) {
            plot.traces.push_back(std::move(trace));
        }
    }
    const std::string scale(rescale(plot));
    plot.yTitle = "Output, " + (scale.empty() ? "" : scale + " ") + "tokens/s";
    return plot;
}

} // namespace rackwright
