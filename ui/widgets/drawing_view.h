#pragma once

#include "core/document/drawings/drawing.h"

#include <QWidget>

namespace rackwright {

/// Shows a drawing as large as fits, from the top left.
class DrawingView : public QWidget {
public:
    explicit DrawingView(Drawing drawing = {}) : drawing_(std::move(drawing)) {}

    void setDrawing(Drawing drawing);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Drawing drawing_;
};

} // namespace rackwright
