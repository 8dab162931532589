#include "ui/widgets/canvas_view.h"

#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"
#include "ui/workspace/item_roles.h"

#include <QGestureEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace rackwright {
namespace {

constexpr double zoomStep = 1.25;

/// How far to move a span so that it lies within another; one that is too long comes to start with it.
double shiftInto(double from, double length, double start, double room) {
    if (from <= start && from + length >= start + room) {
        return 0;
    }
    return from < start || length > room ? from - start : std::max(0.0, from + length - start - room);
}

} // namespace

CanvasView::CanvasView(double leastZoom, double mostZoom) : leastZoom_(leastZoom), mostZoom_(mostZoom) {
    setFrameShape(NoFrame);
    // Scroll bars that came and went would shift the point that is being zoomed at.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setMouseTracking(true);
    viewport()->grabGesture(Qt::PinchGesture);
    edgeScroll_.setInterval(25);
    connect(&edgeScroll_, &QTimer::timeout, this, &CanvasView::scrollAtEdge);
}

Spot CanvasView::sceneAt(QPointF viewPoint) const {
    const QPointF point = (viewPoint + viewpoint_.offset) / zoom();
    return {point.x(), point.y()};
}

QPoint CanvasView::viewAt(Spot spot) const {
    return viewpoint_.transform().map(QPointF(spot.x, spot.y)).toPoint();
}

Box CanvasView::visibleScene() const {
    return Box::between(sceneAt({}), sceneAt(QPoint(viewport()->width(), viewport()->height())));
}

void CanvasView::setContent(const Box& content) {
    content_ = content;
    setViewpoint(viewpoint_);
    invalidate();
}

void CanvasView::invalidate() {
    frames_.invalidate();
    minimap_ = {};
    viewport()->update();
}

void CanvasView::setViewpoint(const Viewpoint& viewpoint) {
    const bool changed = std::exchange(viewpoint_, viewpoint) != viewpoint;
    const QRect all = QRectF(rectOf(content_).topLeft() * zoom(), rectOf(content_).size() * zoom()).toRect();
    const auto setBar = [](QScrollBar* bar, int at, int start, int length, int room) {
        bar->setRange(std::min(at, start), std::max(at, start + length - room));
        bar->setPageStep(room);
        bar->setSingleStep(30);
        bar->setValue(at);
        bar->setEnabled(start < at - 2 || start + length > at + room + 2);
    };
    settingBars_ = true;
    setBar(horizontalScrollBar(), viewpoint.offset.x(), all.x(), all.width(), viewport()->width());
    setBar(verticalScrollBar(), viewpoint.offset.y(), all.y(), all.height(), viewport()->height());
    settingBars_ = false;
    viewport()->update();
    if (changed) {
        emit viewChanged();
    }
}

void CanvasView::scrollContentsBy(int /*across*/, int /*down*/) {
    if (!settingBars_) {
        steered_ = true;
        viewpoint_.offset = {horizontalScrollBar()->value(), verticalScrollBar()->value()};
        viewport()->update();
        emit viewChanged();
    }
}

void CanvasView::look(double zoom, Spot spot, QPointF viewPoint) {
    zoom = std::clamp(zoom, leastZoom_, mostZoom_);
    setViewpoint({zoom, (QPointF(spot.x, spot.y) * zoom - viewPoint).toPoint()});
}

void CanvasView::steer(double zoom, Spot spot, QPointF viewPoint) {
    steered_ = true;
    look(zoom, spot, viewPoint);
}

void CanvasView::zoomAt(double factor, QPointF viewPoint) {
    pointer_ = viewPoint.toPoint();
    steer(zoom() * factor, sceneAt(viewPoint), viewPoint);
}

void CanvasView::zoomBy(double factor) {
    zoomAt(factor, viewport()->rect().center());
}

void CanvasView::showWhole(const Box& part) {
    if (part.width > 0 && part.height > 0) {
        look(std::min(viewport()->width() / part.width, viewport()->height() / part.height), part.middle(),
             QRectF(viewport()->rect()).center());
    }
}

void CanvasView::fitAll() {
    steered_ = true;
    showWhole(content_);
}

void CanvasView::reveal(const Box& part) {
    const Box seen = visibleScene();
    const Spot step{shiftInto(part.x, part.width, seen.x, seen.width),
                    shiftInto(part.y, part.height, seen.y, seen.height)};
    if (std::hypot(step.x, step.y) * zoom() > 2) {
        steer(zoom(), seen.corner() + step, {});
    }
}

void CanvasView::scrollTowards(std::optional<QPoint> point, const std::function<void()>& scrolled) {
    pointer_ = point.value_or(pointer_);
    scrolled_ = scrolled;
    if (!point) {
        edgeScroll_.stop();
    } else if (!edgeScroll_.isActive()) {
        edgeScroll_.start();
    }
}

void CanvasView::scrollAtEdge() {
    constexpr int edge = 24;
    const auto scroll = [](QScrollBar* bar, int position, int extent) {
        const int before = bar->value();
        bar->setValue(before + std::clamp(std::min(0, position - edge) + std::max(0, position - extent + edge),
                                          -2 * edge, 2 * edge));
        return bar->value() != before;
    };
    const bool across = scroll(horizontalScrollBar(), pointer_.x(), viewport()->width());
    if (scroll(verticalScrollBar(), pointer_.y(), viewport()->height()) || across) {
        // A copy, since the call may set another.
        const std::function<void()> scrolled = scrolled_;
        scrolled();
    }
}

QRect CanvasView::minimapRect() const {
    constexpr int margin = 8;
    const Box seen = visibleScene();
    const double shown = std::min(1.0, seen.width / content_.width) * std::min(1.0, seen.height / content_.height);
    if (!minimapWanted_ || content_.width <= 0 || shown > 0.15) {
        return {};
    }
    const QSize size =
        QSizeF(content_.width, content_.height).scaled(170, 104, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
    return {QPoint(viewport()->width() - size.width() - margin, viewport()->height() - size.height() - margin), size};
}

void CanvasView::setMinimapWanted(bool wanted) {
    minimapWanted_ = wanted;
    viewport()->update();
}

void CanvasView::paintMinimap(QPainter& painter) {
    const QRect frame = minimapRect();
    if (frame.isEmpty()) {
        return;
    }
    const QTransform small = QTransform::fromTranslate(-content_.x, -content_.y) *
                             QTransform::fromScale(frame.width() / content_.width, frame.width() / content_.width);
    if (minimap_.isNull()) {
        minimap_ = QImage(frame.size() * devicePixelRatioF(), QImage::Format_RGB32);
        minimap_.setDevicePixelRatio(devicePixelRatioF());
        minimap_.fill(theme().colour(Ink::Surface));
        QPainter inside(&minimap_);
        inside.setTransform(small);
        paintScene(inside, content_);
    }
    painter.setPen(theme().colour(Ink::Border));
    painter.setBrush(theme().colour(Ink::Surface));
    painter.drawRect(frame.adjusted(-3, -3, 2, 2));
    painter.drawImage(frame.topLeft(), minimap_);
    painter.setPen(QPen(theme().colour(Ink::Accent), 2));
    painter.setBrush(theme().colour(Ink::Wash));
    painter.drawRect(small.mapRect(rectOf(visibleScene())).translated(frame.topLeft()).adjusted(-1, -1, 1, 1) &
                     QRectF(frame));
}

void CanvasView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.drawImage(0, 0,
                      frames_.picture(viewpoint_, viewport()->size(), devicePixelRatioF(), pointer_,
                                      [this](QPainter& scene, const QRect& cell) {
                                          paintScene(scene, Box::between(sceneAt(cell.topLeft()),
                                                                         sceneAt(cell.bottomRight() + QPoint(1, 1))));
                                      }));
    painter.setTransform(viewpoint_.transform());
    paintOverlay(painter);
    painter.resetTransform();
    if (gesture_ == Gesture::Band && moved_) {
        QColor tint = theme().colour(Ink::Accent);
        painter.setPen(tint);
        tint.setAlpha(36);
        painter.setBrush(tint);
        painter.drawRect(QRect(viewAt(held_), pointer_).normalized());
    }
    paintMinimap(painter);
    if (!frames_.sharp()) {
        QTimer::singleShot(0, viewport(), [this] { viewport()->update(); });
    }
}

void CanvasView::resizeEvent(QResizeEvent* /*event*/) {
    setViewpoint(viewpoint_);
}

void CanvasView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) {
        invalidate();
    }
    QAbstractScrollArea::changeEvent(event);
}

bool CanvasView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString tip = tipAt(sceneAt(help->pos()));
        QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), viewport());
        return true;
    }
    // A touchpad's pinch, and then a touch screen's.
    if (const auto* native = dynamic_cast<QNativeGestureEvent*>(event);
        native != nullptr && native->gestureType() == Qt::ZoomNativeGesture) {
        zoomAt(1 + native->value(), native->position());
        return true;
    }
    const auto* gestures = dynamic_cast<QGestureEvent*>(event);
    if (const auto* pinch =
            gestures != nullptr ? qobject_cast<QPinchGesture*>(gestures->gesture(Qt::PinchGesture)) : nullptr) {
        endGesture();
        steer(zoom() * pinch->scaleFactor(), sceneAt(viewport()->mapFromGlobal(pinch->lastCenterPoint())),
              viewport()->mapFromGlobal(pinch->centerPoint()));
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void CanvasView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    const bool sideways = event->modifiers().testFlag(Qt::ShiftModifier);
    // Two fingers on a touchpad pan, as does the wheel with Shift.
    if ((event->phase() != Qt::NoScrollPhase || event->angleDelta().x() != 0 || sideways) &&
        !event->modifiers().testFlag(Qt::ControlModifier)) {
        const QPoint step = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
        steer(zoom(), sceneAt({}), sideways && step.x() == 0 ? step.transposed() : step);
    } else {
        zoomAt(std::pow(zoomStep, event->angleDelta().y() / notch), event->position());
    }
    event->accept();
}

void CanvasView::mousePressEvent(QMouseEvent* event) {
    if (gesture_ != Gesture::None && event->buttons() != event->button()) {
        return;
    }
    const bool left = event->button() == Qt::LeftButton;
    pressedAt_ = pointer_ = event->pos();
    keys_ = event->modifiers();
    held_ = sceneAt(event->position());
    moved_ = false;
    if (event->button() == Qt::MiddleButton || (left && spaceHeld_)) {
        gesture_ = Gesture::Pan;
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (left && minimapRect().contains(pointer_)) {
        gesture_ = Gesture::Minimap;
        followPointer();
    } else {
        const bool taken = pressed(held_, *event);
        gesture_ = !left ? Gesture::None : (taken ? Gesture::Own : Gesture::Band);
    }
}

void CanvasView::mouseMoveEvent(QMouseEvent* event) {
    // Less than the usual distance, so that a device can be dragged by a single unit.
    constexpr int dragDistance = 4;
    pointer_ = event->pos();
    keys_ = event->modifiers();
    moved_ = moved_ || (pointer_ - pressedAt_).manhattanLength() >= dragDistance;
    if (gesture_ == Gesture::None || !moved_) {
        return;
    }
    if (gesture_ == Gesture::Band || gesture_ == Gesture::Own) {
        scrollTowards(pointer_, [this] { followPointer(); });
    }
    followPointer();
}

void CanvasView::followPointer() {
    const QRect frame = minimapRect();
    if (gesture_ == Gesture::Pan) {
        steer(zoom(), held_, pointer_);
    } else if (gesture_ == Gesture::Minimap && !frame.isEmpty()) {
        const QPointF inside = QPointF(pointer_ - frame.topLeft()) * content_.width / frame.width();
        steer(zoom(),
              content_.corner() +
                  Spot{std::clamp(inside.x(), 0.0, content_.width), std::clamp(inside.y(), 0.0, content_.height)},
              viewport()->rect().center());
    } else if (gesture_ == Gesture::Own) {
        dragged(sceneAt(pointer_), keys_);
    }
    viewport()->update();
}

void CanvasView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    const Gesture gesture = gesture_;
    endGesture();
    if (gesture == Gesture::Own) {
        released(sceneAt(event->position()), moved_);
    } else if (gesture == Gesture::Band && moved_) {
        banded(Box::between(held_, sceneAt(event->position())), event->modifiers());
    }
}

void CanvasView::endGesture() {
    if (std::exchange(gesture_, Gesture::None) == Gesture::Pan) {
        viewport()->unsetCursor();
    }
    scrollTowards(std::nullopt);
    viewport()->update();
}

void CanvasView::keyPressEvent(QKeyEvent* event) {
    const bool inDrag = gesture_ != Gesture::None;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomBy(zoomStep); break;
    case Qt::Key_Minus: zoomBy(1 / zoomStep); break;
    case Qt::Key_0: fitAll(); break;
    case Qt::Key_Space: spaceHeld_ = true; break;
    case Qt::Key_Escape:
        endGesture();
        cancelled(inDrag);
        break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void CanvasView::keyReleaseEvent(QKeyEvent* event) {
    spaceHeld_ = spaceHeld_ && (event->key() != Qt::Key_Space || event->isAutoRepeat());
    QAbstractScrollArea::keyReleaseEvent(event);
}

void CanvasView::focusOutEvent(QFocusEvent* event) {
    spaceHeld_ = false;
    QAbstractScrollArea::focusOutEvent(event);
}

} // namespace rackwright
