#include "tests/calibration/plot.h"

#include "core/base/format.h"

#include <fmt/core.h>

#include <cstdlib>

namespace rackwright::fitting {
namespace {

constexpr double side = 300;
constexpr double margin = 70;
constexpr double cell = side + margin + 30;

Drawing panelOf(const Outcomes& all, const Panel& panel) {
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
    const auto along = [&](double value) { return std::round((std::log10(value) - from) / (to - from) * side); };

    Drawing drawing;
    const double median = 100 * Errors(outcomes, panel.metric).quantile(0.5);
    drawing.add(Lettering{{-margin, -40, cell, 16},
                          fmt::format("{}: median error {:.1f}%", panel.title, median),
                          12,
                          Ink::Text,
                          Align::Centre,
                          true});
    drawing.add(Lettering{{0, side + 22, side, 16}, "Measured", 12, Ink::Muted, Align::Centre});
    drawing.add(Lettering{{-margin, -20, margin - 6, 16}, "Estimated", 12, Ink::Muted, Align::Right});
    for (int power = static_cast<int>(std::ceil(from)); power < to; ++power) {
        const double value = std::pow(10, power);
        const double at = along(value);
        drawing.add(Stroke{{at, 0, 0, side}, Ink::Line, 1});
        drawing.add(Stroke{{0, side - at, side, 0}, Ink::Line, 1});
        drawing.add(Lettering{{at - 30, side + 4, 60, 16}, formatScaled(value), 12, Ink::Text, Align::Centre});
        drawing.add(
            Lettering{{-margin, side - at - 8, margin - 6, 16}, formatScaled(value), 12, Ink::Text, Align::Right});
    }
    drawing.add(Patch{{0, 0, side, side}, Ink::None, 0, Ink::Faint, 1});
    drawing.add(Stroke{{0, side, side, -side}, Ink::Faint, 1});
    for (const Outcome& outcome : outcomes) {
        drawing.add(Patch{Box{along(outcome.sample->measured), side - along(outcome.estimate)}.inset(-1.5, -1.5),
                          Ink::Accent, 1.5});
    }
    return drawing;
}

} // namespace

Drawing plotOf(const Outcomes& outcomes, std::span<const Panel> panels) {
    // About as many pixels as the manual's other pictures.
    constexpr double scale = 0.17;
    Drawing drawing{2 * cell * scale, std::ceil(static_cast<double>(panels.size()) / 2) * cell * scale};
    for (int at = 0; at < std::ssize(panels); ++at) {
        const std::div_t place = std::div(at, 2);
        drawing.place(panelOf(outcomes, panels[static_cast<std::size_t>(at)]), (margin + place.rem * cell) * scale,
                      (50 + place.quot * cell) * scale, scale);
    }
    return drawing;
}

} // namespace rackwright::fitting
