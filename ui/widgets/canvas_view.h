#pragma once

#include "core/base/box.h"
#include "ui/widgets/frame_cache.h"

#include <QAbstractScrollArea>
#include <QTimer>

#include <optional>

namespace rackwright {

/// A view of a drawing. It zooms at the pointer, pans, fits, shows a minimap, and draws a rubber band.
class CanvasView : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// In place of the frame style that Qt calls so.
    using Box = rackwright::Box;

    /// Pixels to one unit of the scene.
    double zoom() const { return viewpoint_.zoom; }
    void zoomBy(double factor);
    /// Shows all of the content.
    void fitAll();
    /// Scrolls as little as will bring a part of the scene into view.
    void reveal(const Box& part);

    Spot sceneAt(QPointF viewPoint) const;
    QPoint viewAt(Spot spot) const;
    Box visibleScene() const;
    /// Empty while most of the content is in view.
    QRect minimapRect() const;
    void setMinimapWanted(bool wanted);
    /// Whether all that is in view has been painted at this zoom.
    bool sharp() const { return frames_.sharp(); }

signals:
    void viewChanged();

protected:
    CanvasView(double leastZoom, double mostZoom);

    void setContent(const Box& content);
    const Box& content() const { return content_; }
    /// Has the scene painted anew. For the overlay alone, update the viewport.
    void invalidate();
    /// Sets the zoom, with `spot` at `viewPoint`.
    void look(double zoom, Spot spot, QPointF viewPoint);
    /// The same, and leaves the view the user's.
    void steer(double zoom, Spot spot, QPointF viewPoint);
    void showWhole(const Box& part);
    /// Whether the user has zoomed or panned, after which the view is theirs.
    bool steered() const { return steered_; }
    void release() { steered_ = false; }
    /// While a point is held near an edge the view scrolls, and `scrolled` is called. With none, it stops.
    void scrollTowards(std::optional<QPoint> point, const std::function<void()>& scrolled = {});

    /// Both painters are in the scene's units. The scene is kept between frames, and the overlay is not.
    virtual void paintScene(QPainter& painter, const Box& within) = 0;
    virtual void paintOverlay(QPainter& painter) = 0;

    /// Says whether it takes the press; if not, the left button draws a band.
    virtual bool pressed(Spot spot, const QMouseEvent& event) = 0;
    /// Follows the pointer once a press that was taken has become a drag.
    virtual void dragged(Spot spot, Qt::KeyboardModifiers keys) = 0;
    virtual void released(Spot spot, bool wasDragged) = 0;
    virtual void banded(const Box& band, Qt::KeyboardModifiers keys) = 0;
    /// Escape was pressed, in the middle of a drag or not.
    virtual void cancelled(bool inDrag) = 0;
    virtual QString tipAt(Spot spot) const = 0;
    /// Forgets the press, for a drag that goes on elsewhere.
    void endGesture();

    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Gesture { None, Pan, Minimap, Band, Own };

    void zoomAt(double factor, QPointF viewPoint);
    void setViewpoint(const Viewpoint& viewpoint);
    void followPointer();
    void scrollAtEdge();
    void paintMinimap(QPainter& painter);

    double leastZoom_;
    double mostZoom_;
    Box content_;
    Viewpoint viewpoint_;
    FrameCache frames_;
    QImage minimap_;
    bool minimapWanted_ = true;
    bool steered_ = false;
    bool settingBars_ = false;

    Gesture gesture_ = Gesture::None;
    bool moved_ = false;
    bool spaceHeld_ = false;
    Spot held_;
    QPoint pressedAt_;
    QPoint pointer_;
    Qt::KeyboardModifiers keys_;
    QTimer edgeScroll_;
    std::function<void()> scrolled_;
};

} // namespace rackwright
