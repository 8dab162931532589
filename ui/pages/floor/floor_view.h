#pragma once

#include "ui/pages/floor/floor_tools.h"
#include "ui/widgets/canvas_view.h"

class QLabel;

namespace rackwright {

class DragTip;

/// One room from above, to scale.
class FloorView : public CanvasView {
    Q_OBJECT

public:
    explicit FloorView(FloorEditor& editor);

    /// Follows the editor.
    void refresh();
    void setShading(std::function<RackShade(RackId)> shadeOf);
    /// A map to paint beneath the floor plan, which then hides as little of it as it can.
    void setUnderlay(std::function<Drawing(const FloorStyle&)> underlay);
    /// Things that are drawn over the floor, as they would stand.
    void setPreview(Things things);
    /// With none, the pointer selects and drags.
    void setTool(ToolPointer tool);
    /// Turns what is being placed, or else the selection.
    void turn(int quarters);

signals:
    void toolStarted();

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
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const FloorThing* thingAt(Spot spot) const;
    void point(Spot spot, Qt::KeyboardModifiers keys);
    void put();
    void pressArrow(Facing side, Qt::KeyboardModifiers keys);
    void loadBackdrop();

    FloorEditor& editor_;
    int revision_ = 0;
    ThingIds shown_;
    bool pointing_ = false;
    std::function<RackShade(RackId)> shadeOf_;
    std::function<Drawing(const FloorStyle&)> underlay_;
    Things preview_;
    ToolPointer tool_;
    /// Starts the tool that a press becomes if it is dragged.
    std::function<ToolPointer()> onDrag_;
    ThingIds onRelease_;
    Spot cursor_;
    DragTip* tip_;
    QWidget* promptBox_;
    QLabel* prompt_;
    std::optional<Shared<std::string>> backdropBytes_;
    QImage backdrop_;
    BackgroundJob decoder_;
};

} // namespace rackwright
