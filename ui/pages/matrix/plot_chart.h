#pragma once

#include "core/document/drawings/plot_drawing.h"

#include <QChartView>

#include <functional>

namespace rackwright {

/// A plot's axes and traces by Qt Charts, under the drawing's own notes.
class PlotChart : public QChartView {
public:
    /// The drawing must outlive it.
    PlotChart(const PlotDrawing& drawing, std::function<void(const std::string&)> choose);

    void rebuild();

protected:
    void changeEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    const PlotDrawing& drawing_;
    std::function<void(const std::string&)> choose_;
};

} // namespace rackwright
