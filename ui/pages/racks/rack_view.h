#pragma once

#include "core/document/drawings/shading.h"
#include "ui/pages/racks/drop_aim.h"
#include "ui/pages/racks/rack_commands.h"
#include "ui/widgets/canvas_view.h"

namespace rackwright {

class DragTip;

/// The elevations of every rack. Devices are selected, dragged and dropped here.
class RackView : public CanvasView {
    Q_OBJECT

public:
    explicit RackView(Workspace& workspace);

    /// Follows the workspace's site and selection.
    void refresh();
    void setFaces(std::vector<Face> faces);
    void setShading(DeviceShading shading);
    void showRow(std::size_t row);

    const RackBoard& board() const { return board_; }
    /// The point of the viewport in the middle of one unit of a rack, counted from 1.
    QPoint pointAt(RackId rack, double unit) const;
    /// During a drag, the other racks that could take it; they are marked once they are known.
    const RackIds& takers() const { return takers_; }

protected:
    void paintScene(QPainter& painter, const Box& within) override;
    void paintOverlay(QPainter& painter) override;
    bool pressed(Spot spot, const QMouseEvent& event) override;
    void dragged(Spot spot, Qt::KeyboardModifiers keys) override;
    void released(Spot spot, bool wasDragged) override;
    void banded(const Box& band, Qt::KeyboardModifiers keys) override;
    void cancelled(bool inDrag) override;
    QString tipAt(Spot spot) const override;

    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Grab {
        Dragged dragged;
        /// What a click that never becomes a drag selects.
        DeviceIds onRelease;
    };
    struct Hover {
        Dragged dragged;
        Relocations carried;
        QPoint point;
        bool copy = false;
        DropAim aim;
        /// The other racks that could take it, once they are known.
        std::optional<std::vector<Shared<Rack>>> elsewhere;
    };

    void arrange();
    void fitRow();
    void revealSelection();
    void addStand(Drawing& drawing, const RackBoard::Stand& stand, double scale) const;
    void addMarks(Drawing& drawing, const RackBoard::Stand& stand, double scale) const;
    /// The device at a spot, with the stand that shows it; either may be null.
    std::pair<const RackBoard::Stand*, const Device*> hitAt(Spot spot) const;
    void follow(const QDropEvent& event);
    void aim();
    QString elsewhereText() const;
    void clearAim();

    Workspace& workspace_;
    RackCommands commands_;
    std::vector<Face> faces_{Face::Front};
    RackBoard board_;
    int revision_ = 0;
    DeviceShading shading_;
    Selection shown_;
    /// What the pointer selects is in view already, and must not jump from under it.
    bool pointing_ = false;
    std::optional<Grab> grab_;
    std::optional<Hover> hover_;
    RackIds takers_;
    DragTip* tip_;
    BackgroundJob search_;
};

} // namespace rackwright
