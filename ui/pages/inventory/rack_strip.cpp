#include "ui/pages/inventory/rack_strip.h"

#include "core/document/drawings/elevation.h"
#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QCoreApplication>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

#include <algorithm>

namespace rackwright {
namespace {

constexpr double pitch = RackGeometry::width + 5;

} // namespace

RackStrip::RackStrip() {
    setAccessibleName(tr("The racks that will result"));
    setFrameShape(NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void RackStrip::setRacks(std::vector<Shared<Rack>> racks, Standards standards) {
    racks_ = std::move(racks);
    standards_ = std::move(standards);
    fit();
}

void RackStrip::fit() {
    int tallest = 24;
    for (const Shared<Rack>& rack : racks_) {
        tallest = std::max(tallest, heightOf(*rack, standards_).base / 2);
    }
    scale_ = std::max(viewport()->height(), 50) / (RackGeometry(tallest).cabinet().bottom() + 2);
    const int whole = qRound(pitch * scale_ * static_cast<double>(racks_.size()));
    horizontalScrollBar()->setRange(0, std::max(0, whole - viewport()->width()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setSingleStep(qRound(pitch * scale_ / 3));
    viewport()->update();
}

void RackStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().colour(Ink::Surface));
    const double left = horizontalScrollBar()->value() / scale_;
    Drawing drawing{viewport()->width() / scale_, viewport()->height() / scale_};
    for (auto index = static_cast<std::size_t>(left / pitch);
         index < racks_.size() && pitch * static_cast<double>(index) < left + drawing.width; ++index) {
        drawing.place(drawElevation(*racks_[index], budgetsOf(*racks_[index], standards_)),
                      pitch * static_cast<double>(index) - left, 0);
    }
    painter.scale(scale_, scale_);
    ShapePainter(theme()).paint(painter, drawing);
}

void RackStrip::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void RackStrip::wheelEvent(QWheelEvent* event) {
    QCoreApplication::sendEvent(horizontalScrollBar(), event);
}

} // namespace rackwright
