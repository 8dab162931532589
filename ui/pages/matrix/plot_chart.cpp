#include "ui/pages/matrix/plot_chart.h"

#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <QScatterSeries>
#include <QValueAxis>

namespace rackwright {
namespace {

QValueAxis* makeAxis(const std::string& title, PlotAxis extent, bool gridded) {
    const QFont font = theme().font(theme().size("small"));
    auto* axis = new QValueAxis;
    axis->setRange(0, extent.top);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(extent.step);
    axis->setLabelFormat("%.7g");
    axis->setTruncateLabels(false);
    axis->setLabelsFont(font);
    axis->setLabelsColor(theme().colour(Ink::Muted));
    axis->setTitleText(qs(title).toHtmlEscaped());
    axis->setTitleFont(font);
    axis->setTitleBrush(theme().colour(Ink::Muted));
    axis->setLinePenColor(theme().colour(Ink::Border));
    axis->setGridLineColor(theme().colour(Ink::Line));
    axis->setGridLineVisible(gridded);
    return axis;
}

QXYSeries* makeSeries(const Plot::Trace& trace, const TraceStyle& style) {
    QXYSeries* series = nullptr;
    if (trace.points.size() == 1) {
        series = new QScatterSeries;
        series->setMarkerSize(12);
        series->setBrush(theme().colour(style.ink));
        series->setPen(theme().colour(Ink::Surface));
    } else {
        QPen pen(theme().colour(style.ink), style.thickness, Qt::SolidLine, Qt::FlatCap);
        pen.setDashPattern({style.dashes.begin(), style.dashes.end()});
        series = new QLineSeries;
        series->setPen(pen);
    }
    for (const Plot::Point& point : trace.points) {
        series->append(point.x, point.y);
    }
    return series;
}

} // namespace

PlotChart::PlotChart(const PlotDrawing& drawing, std::function<void(const std::string&)> choose)
    : drawing_(drawing), choose_(std::move(choose)) {
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({0, 4, 4, 0});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
}

void PlotChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        rebuild();
    }
    QChartView::changeEvent(event);
}

void PlotChart::rebuild() {
    chart()->removeAllSeries();
    for (QAbstractAxis* axis : chart()->axes()) {
        chart()->removeAxis(axis);
        delete axis;
    }
    const Plot& plot = drawing_.plot();
    if (plot.traces.empty()) {
        return;
    }
    QValueAxis* across = makeAxis(plot.xTitle, drawing_.across(), false);
    QValueAxis* up = makeAxis(plot.yTitle, drawing_.up(), true);
    chart()->addAxis(across, Qt::AlignBottom);
    chart()->addAxis(up, Qt::AlignLeft);
    // Backwards, so that the chosen trace lies on top.
    for (std::size_t index = plot.traces.size(); index-- > 0;) {
        QXYSeries* series = makeSeries(plot.traces[index], drawing_.styleOfTrace(index));
        // Choosing rebuilds the series, so it must wait until the click is over.
        connect(
            series, &QXYSeries::clicked, this, [this, system = plot.traces[index].system] { choose_(system); },
            Qt::QueuedConnection);
        chart()->addSeries(series);
        series->attachAxis(across);
        series->attachAxis(up);
    }
}

void PlotChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    ShapePainter(theme()).paint(*painter, drawing_.notes({area.x(), area.y(), area.width(), area.height()}));
}

} // namespace rackwright
