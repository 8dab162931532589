#pragma once

#include "core/document/document.h"
#include "ui/render/shape_painter.h"

namespace rackwright {

/// Sets blocks to a width, as drawings whose height is what they need. It knows nothing of pages.
class Typesetter {
public:
    explicit Typesetter(double width) : width_(width), measure_(Theme::of(Shade::Light)) {}

    Drawing set(const Title& title) const;
    Drawing set(const Heading& heading) const;
    Drawing set(const Paragraph& paragraph) const;
    Drawing set(const Banner& banner) const;
    Drawing set(const SignOff& signOff) const;
    /// The words of a cover, on a page's body of that height.
    Drawing set(const Cover& cover, double height) const;
    /// Empty if no column has a title.
    Drawing setHeader(const Table& table) const;
    Drawing setRow(const Table& table, const TableRow& row) const;

private:
    /// Wraps `style.text` within its box's width, from the box's top, and returns the y below it.
    double flow(Drawing& drawing, const Lettering& style) const;
    Drawing setHeadingRow(const Table& table, const TableCell& cell) const;
    Drawing setCell(const TableCell& cell, double width, Align align, double size) const;

    double width_;
    ShapePainter measure_;
};

} // namespace rackwright
