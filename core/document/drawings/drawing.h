#pragma once

#include "core/base/box.h"
#include "core/document/drawings/ink.h"

#include <string>
#include <variant>
#include <vector>

// Shapes in millimetres, with y downwards. The screen and the PDF paint the same ones.
namespace rackwright {

/// A rectangle; with a large radius, a pill or a circle.
struct Patch {
    Box box;
    Ink fill = Ink::None;
    double radius = 0;
    Ink outline = Ink::None;
    double thickness = 0.2;
    bool dashed = false;
};

/// A straight line from the box's top left to its bottom right.
struct Stroke {
    Box box;
    Ink ink = Ink::Line;
    double thickness = 0.2;
    bool dashed = false;
};

enum class Align { Left, Centre, Right };

/// One line of plain text, centred in its box's height and cut short with "…" if it is too wide.
struct Lettering {
    Box box;
    std::string text;
    /// The font's em.
    double size = 3;
    Ink ink = Ink::Text;
    Align align = Align::Left;
    bool bold = false;
};

/// A flat face of something solid.
struct Facet {
    Box box;
    /// From the box's top left.
    std::vector<Spot> corners;
    Ink fill = Ink::None;
    /// Below 1 it is in shade.
    double light = 1;
    double opacity = 1;
    Ink outline = Ink::None;
    double thickness = 0.2;

    /// With the box around these corners.
    static Facet through(std::vector<Spot> corners, Ink fill, double light = 1);
};

using Shape = std::variant<Patch, Stroke, Lettering, Facet>;

struct Drawing {
    double width = 0;
    double height = 0;
    std::vector<Shape> shapes;

    void add(Shape shape) { shapes.push_back(std::move(shape)); }
    /// Adds another drawing, scaled, with its top left at (x, y).
    void place(const Drawing& other, double x, double y, double scale = 1);

    /// A rounded bar, filled to `share` of its width.
    void addBar(const Box& box, double share, Ink ink);
};

} // namespace rackwright
