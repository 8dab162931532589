#include "core/document/drawings/plot_drawing.h"

#include "core/base/format.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

constexpr double plotLineHeight = 14;
constexpr double plotMarkerRadius = 5;

PlotAxis axisPast(double largest) {
    const double top = largest > 0 ? largest * 1.15 : 1;
    return {top, roundStep(top / 5)};
}

Box markerAround(Spot centre) {
    return Box{centre.x, centre.y}.inset(-plotMarkerRadius, -plotMarkerRadius);
}

/// The dashes run on from one leg into the next.
void addDashedLine(Drawing& drawing, const std::vector<Spot>& spots, const TraceStyle& style) {
    std::size_t dash = 0;
    double left = style.dashes.empty() ? HUGE_VAL : style.dashes[0] * style.thickness;
    for (std::size_t leg = 1; leg < spots.size(); ++leg) {
        const Spot way = spots[leg] - spots[leg - 1];
        const double length = std::hypot(way.x, way.y);
        for (double done = 0; done < length - 1e-6;) {
            const double part = std::min(left, length - done);
            if (dash % 2 == 0) {
                const Spot from = spots[leg - 1] + Spot{way.x * done / length, way.y * done / length};
                drawing.add(
                    Stroke{{from.x, from.y, way.x * part / length, way.y * part / length}, style.ink, style.thickness});
            }
            done += part;
            left -= part;
            if (left <= 0) {
                left = style.dashes[++dash % style.dashes.size()] * style.thickness;
            }
        }
    }
}

double distanceToLeg(Spot spot, Spot from, Spot to) {
    const Spot way = to - from;
    const Spot off = spot - from;
    const double along =
        from == to ? 0 : std::clamp((off.x * way.x + off.y * way.y) / (way.x * way.x + way.y * way.y), 0.0, 1.0);
    return std::hypot(off.x - along * way.x, off.y - along * way.y);
}

/// The first place around `anchor` that is inside `area` and clear of everything `taken`.
std::optional<Box> clearPlaceAround(Spot anchor, double width, const Box& area, const std::vector<Box>& taken) {
    const double right = 9;
    const double left = -9 - width;
    const double centre = -width / 2;
    // Nearest first, so that a label is not read as its neighbour's.
    for (const auto& [across, lines] :
         {std::pair(right, 0), {left, 0}, {centre, -1}, {centre, 1}, {right, -1}, {right, 1}, {left, -1}, {left, 1}}) {
        const Box place{anchor.x + across, anchor.y + plotLineHeight * (lines - 0.5), width, plotLineHeight};
        if (area.contains(place.x, place.y) && area.contains(place.right(), place.bottom()) &&
            std::ranges::none_of(taken, [&](const Box& other) { return other.overlaps(place); })) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace

PlotDrawing::PlotDrawing(Plot plot, std::string chosen, double textSize, Measure measure)
    : plot_(std::move(plot)), chosen_(std::move(chosen)), size_(textSize), measure_(std::move(measure)) {
    Plot::Point largest{plot_.target.value_or(0), 0};
    for (const Plot::Trace& trace : plot_.traces) {
        for (const Plot::Point& point : trace.points) {
            largest = {std::max(largest.x, point.x), std::max(largest.y, point.y)};
        }
    }
    across_ = axisPast(largest.x);
    up_ = axisPast(largest.y);
}

TraceStyle PlotDrawing::styleOfTrace(std::size_t trace) const {
    static const std::array<TraceStyle, 4> others{{{Ink::Panel, 1.8, {4, 2, 1, 2, 1, 2}},
                                                   {Ink::Gpu, 1.8, {4, 2}},
                                                   {Ink::WarnFill, 1.8, {1, 2}},
                                                   {Ink::Network, 1.8, {4, 2, 1, 2}}}};
    if (plot_.traces.at(trace).system == chosen_) {
        return {Ink::Accent, 2.5};
    }
    return plot_.lines ? others.at(trace % others.size()) : TraceStyle{Ink::Faint, 1.8};
}

Spot PlotDrawing::spotOf(Plot::Point point, const Box& area) const {
    return {area.x + area.width * point.x / across_.top, area.bottom() - area.height * point.y / up_.top};
}

Box PlotDrawing::areaWithin(double width, double height) const {
    const double left =
        measure_(formatUpTo(std::floor(up_.top / up_.step) * up_.step + up_.step / 2, 6), size_, false) + 10;
    const double top = plotLineHeight + 10;
    return {left, top, std::max(1.0, width - left - 20), std::max(1.0, height - top - 2 * plotLineHeight - 8)};
}

Drawing PlotDrawing::draw(double width, double height) const {
    Drawing drawing{width, height};
    const Box area = areaWithin(width, height);
    if (!plot_.traces.empty()) {
        addAxes(drawing, area);
    }
    // Backwards, so that the chosen trace lies on top.
    for (std::size_t index = plot_.traces.size(); index-- > 0;) {
        std::vector<Spot> spots;
        for (const Plot::Point& point : plot_.traces[index].points) {
            spots.push_back(spotOf(point, area));
        }
        if (spots.size() == 1) {
            drawing.add(Patch{markerAround(spots[0]), styleOfTrace(index).ink, plotMarkerRadius});
        }
        addDashedLine(drawing, spots, styleOfTrace(index));
    }
    drawing.place(notes(area), 0, 0);
    return drawing;
}

void PlotDrawing::addAxes(Drawing& drawing, const Box& area) const {
    for (int mark = 0; mark * up_.step <= up_.top; ++mark) {
        const double y = spotOf({0, mark * up_.step}, area).y;
        drawing.add(Stroke{{area.x, y, area.width, 0}, mark == 0 ? Ink::Border : Ink::Line, 1});
        drawing.add(Lettering{{0, y - plotLineHeight / 2, area.x - 6, plotLineHeight},
                              formatUpTo(mark * up_.step, 6),
                              size_,
                              Ink::Muted,
                              Align::Right});
    }
    for (int mark = 0; mark * across_.step <= across_.top; ++mark) {
        const double x = spotOf({mark * across_.step, 0}, area).x;
        drawing.add(Stroke{{x, area.bottom(), 0, 4}, Ink::Border, 1});
        drawing.add(Lettering{{x - 40, area.bottom() + 4, 80, plotLineHeight},
                              formatUpTo(mark * across_.step, 6),
                              size_,
                              Ink::Muted,
                              Align::Centre});
    }
    drawing.add(Stroke{{area.x, area.y, 0, area.height}, Ink::Border, 1});
    drawing.add(Lettering{{0, 4, drawing.width, plotLineHeight}, plot_.yTitle, size_, Ink::Muted});
    drawing.add(Lettering{{area.x, area.bottom() + plotLineHeight + 6, area.width, plotLineHeight},
                          plot_.xTitle,
                          size_,
                          Ink::Muted,
                          Align::Centre});
}

Drawing PlotDrawing::notes(const Box& area) const {
    Drawing drawing;
    if (plot_.traces.empty()) {
        drawing.add(Lettering{area, "No system has an estimate to draw.", size_, Ink::Muted, Align::Centre});
        return drawing;
    }
    if (plot_.target) {
        const double x = spotOf({*plot_.target, 0}, area).x;
        drawing.add(Lettering{{x - 85, area.y, 80, plotLineHeight}, "Target", size_, Ink::Muted, Align::Right});
        drawing.add(Stroke{{x, area.y, 0, area.height}, Ink::Muted, 1, true});
    }
    if (plot_.lines) {
        addLegend(drawing, area);
    } else {
        addLabels(drawing, area);
    }
    return drawing;
}

/// The curves rise from the lower left, which leaves the lower right empty.
void PlotDrawing::addLegend(Drawing& drawing, const Box& area) const {
    constexpr double sampleWidth = 26;
    double width = 0;
    for (const Plot::Trace& trace : plot_.traces) {
        width = std::max(width, measure_(trace.label, size_, true) + sampleWidth + 2);
    }
    const double height = plotLineHeight * static_cast<double>(plot_.traces.size());
    Box row{area.right() - width, area.bottom() - height - 4, width, plotLineHeight};
    drawing.add(Patch{{row.x, row.y, width, height}, Ink::Surface});
    for (std::size_t index = 0; index < plot_.traces.size(); ++index, row.y += plotLineHeight) {
        const Plot::Trace& trace = plot_.traces[index];
        addDashedLine(drawing, {{row.x + 2, row.middle().y}, {row.x + sampleWidth - 6, row.middle().y}},
                      styleOfTrace(index));
        drawing.add(Lettering{{row.x + sampleWidth, row.y, width - sampleWidth, row.height},
                              trace.label,
                              size_,
                              Ink::Text,
                              Align::Left,
                              trace.system == chosen_});
    }
}

void PlotDrawing::addLabels(Drawing& drawing, const Box& area) const {
    std::vector<Box> taken;
    taken.reserve(2 * plot_.traces.size());
    for (const Plot::Trace& trace : plot_.traces) {
        taken.push_back(markerAround(spotOf(trace.points.front(), area)));
    }
    for (std::size_t index = 0; index < plot_.traces.size(); ++index) {
        const Plot::Trace& trace = plot_.traces[index];
        const bool bold = trace.system == chosen_;
        if (const std::optional<Box> place =
                clearPlaceAround(taken[index].middle(), measure_(trace.label, size_, bold) + 2, area, taken)) {
            drawing.add(Lettering{*place, trace.label, size_, Ink::Text, Align::Centre, bold});
            taken.push_back(*place);
        }
    }
}

std::string PlotDrawing::systemAt(Spot spot, const Box& area) const {
    std::string system;
    double nearest = 2 * plotMarkerRadius;
    for (const Plot::Trace& trace : plot_.traces) {
        for (std::size_t index = 0; index < trace.points.size(); ++index) {
            const Spot from = spotOf(trace.points[index == 0 ? 0 : index - 1], area);
            if (const double distance = distanceToLeg(spot, from, spotOf(trace.points[index], area));
                distance < nearest) {
                nearest = distance;
                system = trace.system;
            }
        }
    }
    return system;
}

} // namespace rackwright
