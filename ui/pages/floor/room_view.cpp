#include "ui/pages/floor/room_view.h"

#include "ui/render/qt_text.h"
#include "ui/render/shape_painter.h"
#include "ui/widgets/appearance.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace rackwright {

RoomView::RoomView(FloorEditor& editor) : CanvasView(0.0002, 2), editor_(editor) {
    setAccessibleName(tr("Room in 3D"));
    setAccessibleDescription(tr("Drag, or use the arrow keys, to turn the room. Click a rack to select it."));
    connect(&editor.workspace(), &Workspace::planReplaced, this, [this] { release(); });
}

void RoomView::setShading(std::function<RackShade(RackId)> shadeOf, bool byPhase) {
    shadeOf_ = std::move(shadeOf);
    byPhase_ = byPhase;
    built_.reset();
    refresh();
}

void RoomView::refresh() {
    if (!isVisible()) {
        return;
    }
    editor_.refresh();
    const std::pair now(editor_.workspace().revision(), editor_.floor().room);
    if (std::exchange(built_, now) != now) {
        scene_ = RoomScene(editor_.workspace().site(), editor_.floor(), shadeOf_, byPhase_);
        frame();
    }
    viewport()->update();
}

void RoomView::setCamera(Camera camera) {
    camera_ = {std::remainder(camera.turn, 360), std::clamp(camera.tilt, 5.0, 89.0)};
    frame();
}

void RoomView::frame() {
    const Box extent = extentOf(scene_, camera_);
    setContent(extent.inset(-extent.width * 0.03, -extent.height * 0.03));
    if (!steered()) {
        showWhole(content());
    }
}

void RoomView::paintRoom(QPainter& painter, const Box& within) const {
    const PictureStyle style{1 / painter.worldTransform().m11(), editor_.selectedIds()};
    ShapePainter(theme()).paintWithin(painter, drawRoom(scene_, camera_, style), within);
}

void RoomView::paintScene(QPainter& painter, const Box& within) {
    // Turning changes every pixel, so only the minimap is worth keeping between frames.
    if (painter.worldTransform().m11() < 0.99 * zoom()) {
        paintRoom(painter, within);
    }
}

void RoomView::paintOverlay(QPainter& painter) {
    paintRoom(painter, visibleScene());
    painter.resetTransform();
    painter.setPen(theme().colour(Ink::Muted));
    painter.drawText(viewport()->rect().adjusted(14, 4, 0, 0), tr("Drag to turn · wheel to zoom · click to select"));
}

bool RoomView::pressed(Spot /*spot*/, const QMouseEvent& event) {
    grabbed_ = event.pos();
    adding_ = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    return true;
}

void RoomView::dragged(Spot spot, Qt::KeyboardModifiers /*keys*/) {
    constexpr double degreesPerPixel = 0.35;
    const QPoint step = viewAt(spot) - std::exchange(grabbed_, viewAt(spot));
    setCamera({camera_.turn - step.x() * degreesPerPixel, camera_.tilt + step.y() * degreesPerPixel});
}

void RoomView::released(Spot spot, bool wasDragged) {
    if (wasDragged) {
        return;
    }
    ThingIds ids = adding_ ? editor_.selectedIds() : ThingIds();
    if (const Solid* solid = solidAt(scene_, camera_, spot); solid != nullptr && ids.erase(solid->thing.id) == 0) {
        ids.insert(solid->thing.id);
    }
    editor_.select(ids);
}

void RoomView::cancelled(bool inDrag) {
    if (!inDrag) {
        editor_.select({});
    }
}

QString RoomView::tipAt(Spot spot) const {
    const Solid* solid = solidAt(scene_, camera_, spot);
    return solid != nullptr ? qs(solid->thing.name + "\n" + solid->shade.figure + " " + solid->shade.unit).trimmed()
                            : QString();
}

void RoomView::showEvent(QShowEvent* event) {
    CanvasView::showEvent(event);
    refresh();
}

void RoomView::resizeEvent(QResizeEvent* event) {
    CanvasView::resizeEvent(event);
    frame();
}

void RoomView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    editor_.openElevation();
}

void RoomView::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 10;
    switch (event->key()) {
    case Qt::Key_Left: setCamera({camera_.turn + step, camera_.tilt}); break;
    case Qt::Key_Right: setCamera({camera_.turn - step, camera_.tilt}); break;
    case Qt::Key_Up: setCamera({camera_.turn, camera_.tilt + step}); break;
    case Qt::Key_Down: setCamera({camera_.turn, camera_.tilt - step}); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: editor_.openElevation(); break;
    default: CanvasView::keyPressEvent(event);
    }
}

} // namespace rackwright
