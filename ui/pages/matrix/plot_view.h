#pragma once

#include "core/design/matrix/matrix_plots.h"

#include <QChartView>

#include <functional>

namespace rackwright {

/// A Plot in the theme's colours. Points are named beside themselves, and lines in a legend with their own dashes.
class PlotView : public QChartView {
public:
    /// `choose` hears the system of a trace that the user clicks.
    explicit PlotView(std::function<void(const std::string&)> choose);

    void setPlot(Plot plot, std::string chosen);

protected:
    void changeEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;

private:
    void rebuild();
    void drawLegend(QPainter& painter) const;
    void drawLabels(QPainter& painter) const;
    QPen penOf(std::size_t trace) const;

    std::function<void(const std::string&)> choose_;
    Plot plot_;
    std::string chosen_;
};

} // namespace rackwright
