#pragma once

#include "core/design/matrix/matrix_plots.h"
#include "core/document/drawings/drawing.h"

#include <functional>

namespace rackwright {

/// From zero to a little past the largest figure, with marks at round numbers.
struct PlotAxis {
    double top = 1;
    double step = 1;
};

struct TraceStyle {
    Ink ink = Ink::Faint;
    double thickness = 0;
    /// The lengths of its dashes and gaps in turn, in thicknesses. A solid line has none.
    std::vector<double> dashes;
};

/// A Plot as shapes, in pixels. Points are named beside themselves, and lines in a legend with their own dashes.
class PlotDrawing {
public:
    /// The width of a text of that size.
    using Measure = std::function<double(const std::string& text, double size, bool bold)>;

    PlotDrawing(Plot plot, std::string chosen, double textSize, Measure measure);

    const Plot& plot() const { return plot_; }
    PlotAxis across() const { return across_; }
    PlotAxis up() const { return up_; }
    TraceStyle styleOfTrace(std::size_t trace) const;

    /// What the axes leave of a drawing of that size.
    Box areaWithin(double width, double height) const;
    Drawing draw(double width, double height) const;
    /// The target, and the legend or the labels. It is all that a chart whose axes enclose `area` lacks.
    Drawing notes(const Box& area) const;
    /// The system of the trace that passes nearest, or nothing if none is near.
    std::string systemAt(Spot spot, const Box& area) const;

private:
    Spot spotOf(Plot::Point point, const Box& area) const;
    void addAxes(Drawing& drawing, const Box& area) const;
    void addLegend(Drawing& drawing, const Box& area) const;
    void addLabels(Drawing& drawing, const Box& area) const;

    Plot plot_;
    std::string chosen_;
    double size_;
    Measure measure_;
    PlotAxis across_;
    PlotAxis up_;
};

} // namespace rackwright
