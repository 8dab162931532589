#pragma once

#include "core/document/drawings/room_picture.h"
#include "ui/pages/floor/floor_editor.h"
#include "ui/widgets/canvas_view.h"

namespace rackwright {

/// The room in view in three dimensions. Dragging or the arrow keys turn it, and a click selects.
class RoomView : public CanvasView {
    Q_OBJECT

public:
    explicit RoomView(FloorEditor& editor);

    /// Follows the editor, while it is in view.
    void refresh();
    void setShading(std::function<RackShade(RackId)> shadeOf, bool byPhase);

    const Camera& camera() const { return camera_; }
    void setCamera(Camera camera);

protected:
    void paintScene(QPainter& painter, const Box& within) override;
    void paintOverlay(QPainter& painter) override;
    bool pressed(Spot spot, const QMouseEvent& event) override;
    void dragged(Spot spot, Qt::KeyboardModifiers keys) override;
    void released(Spot spot, bool wasDragged) override;
    void banded(const Box& /*band*/, Qt::KeyboardModifiers /*keys*/) override {}
    void cancelled(bool inDrag) override;
    QString tipAt(Spot spot) const override;

    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void frame();
    void paintRoom(QPainter& painter, const Box& within) const;

    FloorEditor& editor_;
    RoomScene scene_;
    /// What the scene was made from.
    std::optional<std::pair<int, RoomId>> built_;
    std::function<RackShade(RackId)> shadeOf_;
    bool byPhase_ = false;
    Camera camera_;
    QPoint grabbed_;
    bool adding_ = false;
};

} // namespace rackwright
