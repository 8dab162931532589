#include "tests/calibration/plot.h"

#include "core/base/format.h"

#include <fmt/core.h>

#include <set>

namespace rackwright::fitting {
namespace {

constexpr int side = 300;
constexpr int margin = 70;
constexpr int cell = side + margin + 30;

std::string panelOf(const Outcomes& all, const Panel& panel) {
    Outcomes outcomes = all;
    std::erase_if(outcomes, [&](const Outcome& outcome) { return outcome.sample->metric != panel.metric; });
    double least = HUGE_VAL;
    double most = 0;
    for (const Outcome& outcome : outcomes) {
        least = std::min({least, outcome.estimate, outcome.sample->measured});
        most = std::max({most, outcome.estimate, outcome.sample->measured});
    }
    const double from = std::log10(least) - 0.1;
    const double to = std::log10(most) + 0.1;
    const auto along = [&](double value) { return std::lround((std::log10(value) - from) / (to - from) * side); };

    std::string svg =
        fmt::format(R"(<text y="-12" font-weight="bold">{}: median error {:.1f}%</text>)"
                    R"(<text x="{}" y="{}" text-anchor="middle">Measured</text>)"
                    R"svg(<text transform="rotate(-90)" x="-{}" y="-48" text-anchor="middle">Estimated</text>)svg",
                    panel.title, 100 * Errors(outcomes, panel.metric).quantile(0.5), side / 2, side + 36, side / 2);
    for (int power = static_cast<int>(std::ceil(from)); power < to; ++power) {
        const double value = std::pow(10, power);
        svg += fmt::format(R"(<path d="M{0} 0V{2}M0 {1}H{2}" stroke="#e4e7eb"/>)"
                           R"(<text x="{0}" y="{3}" text-anchor="middle">{4}</text>)"
                           R"(<text x="-6" y="{1}" dy="4" text-anchor="end">{4}</text>)",
                           along(value), side - along(value), side, side + 16, formatScaled(value));
    }
    svg += fmt::format(R"(<path d="M0 0H{0}V{0}H0ZM0 {0}L{0} 0" fill="none" stroke="#7b8794"/>)", side);
    std::set<std::pair<long, long>> dots;
    for (const Outcome& outcome : outcomes) {
        dots.emplace(along(outcome.sample->measured), side - along(outcome.estimate));
    }
    svg += R"(<path stroke="#2563eb" stroke-opacity=".7" stroke-width="3" stroke-linecap="round" d=")";
    for (const auto& [x, y] : dots) {
        svg += fmt::format("M{} {}h0", x, y);
    }
    return svg + "\"/>";
}

} // namespace

std::string plotOf(const Outcomes& outcomes, std::span<const Panel> panels) {
    std::string svg =
        fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                    R"(font-family="sans-serif" font-size="12"><rect width="{0}" height="{1}" fill="white"/>)",
                    2 * cell, (panels.size() + 1) / 2 * cell);
    for (std::size_t at = 0; at < panels.size(); ++at) {
        svg += fmt::format("\n<g transform=\"translate({} {})\">{}</g>", margin + at % 2 * cell, 40 + at / 2 * cell,
                           panelOf(outcomes, panels[at]));
    }
    return svg + "\n</svg>\n";
}

} // namespace rackwright::fitting
