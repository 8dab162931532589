#include "ui/pages/matrix/plot_view.h"

#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>

#ifdef RACKWRIGHT_CHARTS
#include "ui/pages/matrix/plot_chart.h"
#endif

namespace rackwright {
namespace {

PlotDrawing themedPlot(Plot plot, std::string chosen) {
    return {std::move(plot), std::move(chosen), static_cast<double>(theme().size("small")),
            [measure = ShapePainter(theme())](const std::string& text, double size, bool bold) {
                return measure.widthOf(text, size, bold);
            }};
}

} // namespace

PlotView::PlotView(Choose choose) : choose_(std::move(choose)), drawing_(themedPlot({}, {})) {
    setAccessibleName(tr("Chart"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
#ifdef RACKWRIGHT_CHARTS
    auto* cover = new QVBoxLayout(this);
    cover->setContentsMargins({});
    cover->addWidget(chart_ = new PlotChart(drawing_, choose_));
#endif
}

void PlotView::setPlot(Plot plot, std::string chosen) {
    setAccessibleDescription(tr("%1 against %2").arg(qs(plot.yTitle), qs(plot.xTitle)));
    drawing_ = themedPlot(std::move(plot), std::move(chosen));
#ifdef RACKWRIGHT_CHARTS
    chart_->rebuild();
#endif
    update();
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    if (chart_ == nullptr) {
        QPainter painter(this);
        ShapePainter(theme()).paint(painter, drawing_.draw(width(), height()));
    }
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    const Spot spot{event->position().x(), event->position().y()};
    if (const std::string system = drawing_.systemAt(spot, drawing_.areaWithin(width(), height()));
        chart_ == nullptr && !system.empty()) {
        choose_(system);
    }
}

} // namespace rackwright
