#include "ui/pages/readings/reading_view.h"

#include "core/document/drawings/reading_chart.h"
#include "ui/render/qt_text.h"
#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QMouseEvent>
#include <QPainter>

namespace rackwright {
namespace {

constexpr double pixelsPerMillimetre = 4.3;

} // namespace

ReadingView::ReadingView() {
    setAccessibleName(tr("Chart"));
    setMouseTracking(true);
    setMinimumHeight(170);
}

void ReadingView::setReview(std::optional<ReadingReview> review) {
    review_ = std::move(review);
    setAccessibleDescription(review_ ? qs(review_->advice()) : QString());
    update();
}

void ReadingView::paintEvent(QPaintEvent* /*event*/) {
    if (review_) {
        const ReadingChart chart(*review_, width() / pixelsPerMillimetre, height() / pixelsPerMillimetre);
        QPainter painter(this);
        painter.scale(pixelsPerMillimetre, pixelsPerMillimetre);
        ShapePainter(theme()).paint(painter, chart.draw(pointer_));
    }
}

void ReadingView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position().x() / pixelsPerMillimetre;
    update();
}

void ReadingView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

} // namespace rackwright
