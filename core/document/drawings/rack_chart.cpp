#include "core/document/drawings/rack_chart.h"

#include "core/base/format.h"
#include "core/document/document.h"

#include <algorithm>

namespace rackwright {
namespace {

constexpr std::size_t mostBars = 240;

struct Bar {
    std::string name;
    Budget budget;
    /// Stacked on top, and not held to the limit.
    double more = 0;
    /// The part of the budget that is there today.
    double existing = 0;
};

double axisStep(double top) {
    const double magnitude = std::pow(10.0, std::floor(std::log10(top / 4)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (top <= multiple * magnitude * 4) {
            return multiple * magnitude;
        }
    }
    return 10 * magnitude;
}

/// Where racks are too many to draw, the worst of each run stands for it.
template <class MakeBar>
std::vector<Bar> barsOf(const RackAssessments& racks, const MakeBar& barOf) {
    const std::size_t run = (racks.size() + mostBars - 1) / mostBars;
    const auto rank = [](const Bar& bar) {
        return std::pair(bar.budget.state() == BudgetState::Over, bar.budget.required + bar.more);
    };
    std::vector<Bar> bars;
    for (std::size_t index = 0; index < racks.size(); ++index) {
        Bar bar = barOf(*racks[index]);
        if (index % run == 0) {
            bars.push_back(std::move(bar));
        } else if (rank(bar) > rank(bars.back())) {
            bars.back() = std::move(bar);
        }
    }
    return bars;
}

Drawing drawBars(const std::vector<Bar>& bars, std::size_t racks, const std::string& caption, const char* limitIs) {
    const Box plot{14, 2, figureWidth - 14, 30};
    Drawing chart{figureWidth, 42};
    double top = 1;
    for (const Bar& bar : bars) {
        top = std::max({top, bar.budget.required + bar.more, bar.budget.available.value_or(0)});
    }
    const auto yOf = [&](double kilowatts) { return plot.bottom() - plot.height * kilowatts / top; };
    for (int line = 0; line * axisStep(top) <= top; ++line) {
        const double y = yOf(line * axisStep(top));
        chart.add(Stroke{{plot.x, y, plot.width, 0}});
        chart.add(Lettering{{0, y - 2, plot.x - 1.5, 4},
                            formatKilowatts(kilowatts(line * axisStep(top))),
                            2.4,
                            Ink::Muted,
                            Align::Right});
    }
    const double pitch = plot.width / static_cast<double>(std::max<std::size_t>(bars.size(), 1));
    const double barWidth = std::min(pitch * 0.7, 16.0);
    const auto labelEvery = static_cast<std::size_t>(std::ceil(7.5 / pitch));
    bool anyLimit = false;
    for (std::size_t index = 0; index < bars.size(); ++index) {
        const auto& [name, budget, more, existing] = bars[index];
        const double middle = plot.x + pitch * (static_cast<double>(index) + 0.5);
        const auto addPart = [&](double from, double to, Ink ink) {
            chart.add(Patch{{middle - barWidth / 2, yOf(to), barWidth, yOf(from) - yOf(to)}, ink});
        };
        addPart(0, existing, Ink::Faint);
        addPart(existing, budget.required, budget.state() == BudgetState::Over ? Ink::BadFill : Ink::Gpu);
        addPart(budget.required, budget.required + more, Ink::AccentPale);
        if (budget.available) {
            anyLimit = true;
            chart.add(Stroke{{middle - pitch / 2, yOf(*budget.available), pitch, 0}, Ink::BadFill, 0.35, pitch > 4});
        }
        if (index % labelEvery == 0) {
            const double room = pitch * static_cast<double>(labelEvery);
            chart.add(
                Lettering{{middle - room / 2, plot.bottom() + 0.5, room, 4}, name, 2.4, Ink::Muted, Align::Centre});
        }
    }
    chart.add(Lettering{{0, chart.height - 4.5, figureWidth, 4},
                        caption + (racks > bars.size() ? ", the worst of each run of racks. " : ". ") +
                            (anyLimit ? std::string("Line: ") + limitIs + "." : "No limit is stated."),
                        2.7,
                        Ink::Muted});
    return chart;
}

} // namespace

Drawing drawLoadChart(const Evaluation& evaluation) {
    const auto barOf = [](const RackAssessment& rack) {
        Bar bar{rack.rack->name, rack.budgets.power};
        for (const Device& device : rack.rack->devices) {
            bar.existing += device.planned() ? 0 : inKilowatts(device.draw().value_or(Power{}));
        }
        bar.existing = bar.budget.state() == BudgetState::Over ? 0 : std::min(bar.existing, bar.budget.required);
        return bar;
    };
    return drawBars(barsOf(evaluation.racks, barOf), evaluation.racks.size(), "Bars: sustained draw, existing in grey",
                    "what the rack's feeds carry with one lost");
}

Drawing drawHeatChart(const Evaluation& evaluation) {
    const auto barOf = [](const RackAssessment& rack) {
        return Bar{rack.rack->name, rack.budgets.air, inKilowatts(rack.budgets.load.heatToLiquid)};
    };
    return drawBars(barsOf(evaluation.racks, barOf), evaluation.racks.size(),
                    evaluation.load.heatToLiquid > Power{} ? "Bars: heat to air, and in pale above it heat to liquid"
                                                           : "Bars: heat to air",
                    "the rack's limit for air");
}

} // namespace rackwright
