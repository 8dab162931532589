#include "ui/pages/matrix/plot_view.h"

#include "core/base/format.h"
#include "ui/widgets/appearance.h"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <QScatterSeries>
#include <QValueAxis>

namespace rackwright {
namespace {

QFont labelFont(bool bold = false) {
    return theme().font(theme().size("small"), bold);
}

/// From zero to a little past `largest`, ticked at round numbers.
QValueAxis* makeAxis(const std::string& title, double largest, bool gridded) {
    const double top = largest > 0 ? largest * 1.15 : 1;
    auto* axis = new QValueAxis;
    axis->setRange(0, top);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(roundStep(top / 5));
    axis->setLabelFormat("%.7g");
    axis->setTruncateLabels(false);
    axis->setLabelsFont(labelFont());
    axis->setLabelsColor(theme().colour(Ink::Muted));
    axis->setTitleText(qs(title).toHtmlEscaped());
    axis->setTitleFont(labelFont());
    axis->setTitleBrush(theme().colour(Ink::Muted));
    axis->setLinePenColor(theme().colour(Ink::Border));
    axis->setGridLineColor(theme().colour(Ink::Line));
    axis->setGridLineVisible(gridded);
    return axis;
}

/// The first place around `anchor` that is inside `bounds` and clear of everything `taken`.
std::optional<QRectF> placeLabel(QPointF anchor, QSizeF size, const QRectF& bounds, const std::vector<QRectF>& taken) {
    const double right = 9;
    const double left = -9 - size.width();
    const double centre = -size.width() / 2;
    // Nearest first, so that a label is not read as its neighbour's.
    for (const auto& [across, lines] :
         {std::pair(right, 0), {left, 0}, {centre, -1}, {centre, 1}, {right, -1}, {right, 1}, {left, -1}, {left, 1}}) {
        const QRectF place(anchor + QPointF(across, size.height() * (lines - 0.5)), size);
        if (bounds.contains(place) &&
            std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace

PlotView::PlotView(std::function<void(const std::string&)> choose) : choose_(std::move(choose)) {
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setAccessibleName(tr("Chart"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({0, 4, 4, 0});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
}

void PlotView::setPlot(Plot plot, std::string chosen) {
    plot_ = std::move(plot);
    chosen_ = std::move(chosen);
    setAccessibleDescription(tr("%1 against %2").arg(qs(plot_.yTitle), qs(plot_.xTitle)));
    rebuild();
}

void PlotView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        rebuild();
    }
    QChartView::changeEvent(event);
}

QPen PlotView::penOf(std::size_t trace) const {
    constexpr std::array inks{Ink::Panel, Ink::Gpu, Ink::WarnFill, Ink::Network};
    constexpr std::array dashes{Qt::DashDotDotLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    if (plot_.traces.at(trace).system == chosen_) {
        return {theme().colour(Ink::Accent), 2.5};
    }
    return {theme().colour(plot_.lines ? inks.at(trace % inks.size()) : Ink::Faint), 1.8,
            dashes.at(trace % dashes.size())};
}

void PlotView::rebuild() {
    chart()->removeAllSeries();
    for (QAbstractAxis* axis : chart()->axes()) {
        chart()->removeAxis(axis);
        delete axis;
    }
    if (plot_.traces.empty()) {
        return;
    }
    Plot::Point largest{plot_.target.value_or(0), 0};
    for (const Plot::Trace& trace : plot_.traces) {
        for (const Plot::Point& point : trace.points) {
            largest = {std::max(largest.x, point.x), std::max(largest.y, point.y)};
        }
    }
    QValueAxis* across = makeAxis(plot_.xTitle, largest.x, false);
    QValueAxis* up = makeAxis(plot_.yTitle, largest.y, true);
    chart()->addAxis(across, Qt::AlignBottom);
    chart()->addAxis(up, Qt::AlignLeft);
    // Backwards, so that the chosen trace lies on top.
    for (std::size_t index = plot_.traces.size(); index-- > 0;) {
        const Plot::Trace& trace = plot_.traces[index];
        QXYSeries* series = nullptr;
        if (trace.points.size() == 1) {
            series = new QScatterSeries;
            series->setMarkerSize(12);
            series->setBrush(penOf(index).color());
            series->setPen(theme().colour(Ink::Surface));
        } else {
            series = new QLineSeries;
            series->setPen(penOf(index));
        }
        for (const Plot::Point& point : trace.points) {
            series->append(point.x, point.y);
        }
        // Choosing rebuilds the series, so it must wait until the click is over.
        connect(
            series, &QXYSeries::clicked, this, [this, system = trace.system] { choose_(system); },
            Qt::QueuedConnection);
        chart()->addSeries(series);
        series->attachAxis(across);
        series->attachAxis(up);
    }
}

void PlotView::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    painter->setFont(labelFont());
    painter->setPen(theme().colour(Ink::Muted));
    if (plot_.traces.empty()) {
        painter->drawText(sceneRect(), Qt::AlignCenter, tr("No system has an estimate to draw."));
        return;
    }
    if (plot_.target) {
        const QRectF bounds = chart()->plotArea();
        const double x = chart()->mapToPosition({*plot_.target, 0}).x();
        painter->drawText(QRectF(x - 85, bounds.top(), 80, 14), Qt::AlignRight, tr("Target"));
        painter->setPen(QPen(theme().colour(Ink::Muted), 1, Qt::DashLine));
        painter->drawLine(QLineF(x, bounds.top(), x, bounds.bottom()));
    }
    if (plot_.lines) {
        drawLegend(*painter);
    } else {
        drawLabels(*painter);
    }
}

/// The curves rise from the lower left, which leaves the lower right empty.
void PlotView::drawLegend(QPainter& painter) const {
    constexpr double rowHeight = 14;
    constexpr double sampleWidth = 26;
    double width = 0;
    for (const Plot::Trace& trace : plot_.traces) {
        width = std::max(width, QFontMetricsF(labelFont(true)).horizontalAdvance(qs(trace.label)) + sampleWidth + 2);
    }
    const double height = rowHeight * static_cast<double>(plot_.traces.size());
    QRectF row(chart()->plotArea().bottomRight() - QPointF(width, height + 4), QSizeF(width, rowHeight));
    painter.fillRect(QRectF(row.topLeft(), QSizeF(width, height)), theme().colour(Ink::Surface));
    for (std::size_t index = 0; index < plot_.traces.size(); ++index, row.translate(0, rowHeight)) {
        painter.setPen(penOf(index));
        painter.drawLine(QLineF(row.left() + 2, row.center().y(), row.left() + sampleWidth - 6, row.center().y()));
        painter.setPen(theme().colour(Ink::Text));
        painter.setFont(labelFont(plot_.traces[index].system == chosen_));
        painter.drawText(row.adjusted(sampleWidth, 0, 0, 0), Qt::AlignVCenter, qs(plot_.traces[index].label));
    }
}

void PlotView::drawLabels(QPainter& painter) const {
    std::vector<QRectF> taken;
    for (const Plot::Trace& trace : plot_.traces) {
        const QPointF centre = chart()->mapToPosition({trace.points.front().x, trace.points.front().y});
        taken.emplace_back(centre - QPointF(5, 5), QSizeF(10, 10));
    }
    painter.setPen(theme().colour(Ink::Text));
    for (std::size_t index = 0; index < plot_.traces.size(); ++index) {
        const Plot::Trace& trace = plot_.traces[index];
        painter.setFont(labelFont(trace.system == chosen_));
        const QSizeF size(painter.fontMetrics().horizontalAdvance(qs(trace.label)) + 2, 13);
        if (const std::optional<QRectF> place = placeLabel(taken[index].center(), size, chart()->plotArea(), taken)) {
            painter.drawText(*place, Qt::AlignCenter | Qt::TextDontClip, qs(trace.label));
            taken.push_back(*place);
        }
    }
}

} // namespace rackwright
