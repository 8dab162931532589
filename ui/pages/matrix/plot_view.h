#pragma once

#include "core/document/drawings/plot_drawing.h"

#include <QWidget>

#include <functional>

namespace rackwright {

/// Shows a Plot in the theme's colours.
class PlotView : public QWidget {
public:
    /// Hears the system of a trace that the user clicks.
    using Choose = std::function<void(const std::string&)>;

    explicit PlotView(Choose choose);

    void setPlot(Plot plot, std::string chosen);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Choose choose_;
    PlotDrawing drawing_;
    /// Qt Charts' view, which covers this one. A build without Qt Charts has none.
    class PlotChart* chart_ = nullptr;
};

} // namespace rackwright
