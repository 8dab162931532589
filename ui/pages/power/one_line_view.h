#pragma once

#include "core/document/drawings/one_line.h"
#include "ui/widgets/canvas_view.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

/// The one-line diagram. A click, or Enter, picks the part in hand; the arrow keys step from part to part.
class OneLineView : public CanvasView {
    Q_OBJECT

public:
    explicit OneLineView(Workspace& workspace);

    void setDiagram(OneLine diagram);
    const OneLine& diagram() const { return diagram_; }

protected:
    void paintScene(QPainter& painter, const Box& within) override;
    void paintOverlay(QPainter& painter) override;
    bool pressed(Spot spot, const QMouseEvent& event) override;
    void dragged(Spot /*spot*/, Qt::KeyboardModifiers /*keys*/) override {}
    void released(Spot /*spot*/, bool /*wasDragged*/) override {}
    void banded(const Box& /*band*/, Qt::KeyboardModifiers /*keys*/) override {}
    void cancelled(bool inDrag) override;
    QString tipAt(Spot spot) const override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::size_t> partAt(Spot spot) const;
    void pick(std::size_t part, Qt::KeyboardModifiers keys);
    void frame();

    Workspace& workspace_;
    OneLine diagram_;
    std::optional<std::size_t> inHand_;
};

} // namespace rackwright
