#pragma once

#include "core/document/drawings/drawing.h"
#include "ui/render/theme.h"

#include <QFontMetricsF>
#include <QRectF>

#include <array>

class QPainter;

namespace rackwright {

inline QRectF rectOf(const Box& box) {
    return {box.x, box.y, box.width, box.height};
}

QColor colourOf(const Facet& facet, const Theme& theme);

/// Measures and paints drawings, on any device and at any scale. Use one for each thread.
class ShapePainter {
public:
    explicit ShapePainter(const Theme& theme);

    /// One unit of the painter is one millimetre of the drawing.
    void paint(QPainter& painter, const Drawing& drawing) const;

    /// For a screen: leaves out what lies beyond `within` or is too small to see, and keeps plain rectangles crisp.
    void paintWithin(QPainter& painter, const Drawing& drawing, const Box& within) const;

    /// A lettering's text as it is shown, and where its baseline starts.
    struct Line {
        QString text;
        QPointF start;
        double width = 0;
    };
    Line lineOf(const Lettering& lettering) const;

    double widthOf(const std::string& text, double size, bool bold) const;
    /// Breaks text into lines no wider than `width`, between words where it can.
    std::vector<std::string> wrapped(const std::string& text, double size, bool bold, double width) const;

private:
    void paint(QPainter& painter, const Patch& patch) const;
    void paint(QPainter& painter, const Stroke& stroke) const;
    void paint(QPainter& painter, const Facet& facet) const;
    void paint(QPainter& painter, const Lettering& lettering) const;

    struct Typeface {
        explicit Typeface(const QFont& of) : font(of), metrics(of) {}

        QFont font;
        QFontMetricsF metrics;
    };

    const Typeface& faceFor(const QString& text, bool bold) const;

    const Theme* theme_;
    /// Regular and bold, and then the same for scripts that need shaping.
    std::array<Typeface, 4> faces_;
};

} // namespace rackwright
