#include "core/document/drawings/drawing.h"

#include <algorithm>

namespace rackwright {
namespace {

void enlarge(Patch& patch, double scale) {
    patch.radius *= scale;
    patch.thickness *= scale;
}

void enlarge(Stroke& stroke, double scale) {
    stroke.thickness *= scale;
}

void enlarge(Facet& facet, double scale) {
    facet.thickness *= scale;
    for (Spot& corner : facet.corners) {
        corner = {corner.x * scale, corner.y * scale};
    }
}

void enlarge(Lettering& lettering, double scale) {
    lettering.size *= scale;
}

} // namespace

Facet Facet::through(std::vector<Spot> corners, Ink fill, double light) {
    Box box{corners.front().x, corners.front().y};
    for (const Spot corner : corners) {
        box = box.united({corner.x, corner.y});
    }
    for (Spot& corner : corners) {
        corner = corner - box.corner();
    }
    return {box, std::move(corners), fill, light};
}

void Drawing::place(const Drawing& other, double x, double y, double scale) {
    for (const Shape& original : other.shapes) {
        std::visit(
            [&](auto shape) {
                shape.box = {x + shape.box.x * scale, y + shape.box.y * scale, shape.box.width * scale,
                             shape.box.height * scale};
                enlarge(shape, scale);
                add(std::move(shape));
            },
            original);
    }
}

void Drawing::addBar(const Box& box, double share, Ink ink) {
    add(Patch{box, Ink::Track, box.height / 2});
    if (share > 0) {
        add(Patch{
            {box.x, box.y, std::clamp(box.width * share, box.height, box.width), box.height}, ink, box.height / 2});
    }
}

} // namespace rackwright
