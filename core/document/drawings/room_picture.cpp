#include "core/document/drawings/room_picture.h"

#include "core/plan/floor_geometry.h"

#include <cmath>
#include <numbers>

namespace rackwright {
namespace {

constexpr double drawnWallHeight = 2800;

/// The two ends of one side of a footprint.
using FootEdge = std::pair<Spot, Spot>;

FootEdge edgeOf(const Box& area, Facing side) {
    const Box strip = stripAhead(area, side, 0);
    return {strip.corner(), {strip.right(), strip.bottom()}};
}

class Projection {
public:
    Projection(const RoomScene& scene, const Camera& camera)
        : centre_(scene.bounds().middle()), towards_{std::sin(radians(camera.turn)), std::cos(radians(camera.turn))},
          flat_(std::sin(radians(camera.tilt))), upright_(std::cos(radians(camera.tilt))) {}

    Spot towardsViewer() const { return towards_; }
    double upright() const { return upright_; }
    double flat() const { return flat_; }

    Spot at(Spot spot, double height) const {
        const Spot from = spot - centre_;
        return {from.x * towards_.y - from.y * towards_.x,
                (from.x * towards_.x + from.y * towards_.y) * flat_ - height * upright_};
    }

    std::vector<Spot> level(std::vector<Spot> outline, double height) const {
        for (Spot& corner : outline) {
            corner = at(corner, height);
        }
        return outline;
    }

    std::vector<Spot> wall(const FootEdge& edge, double bottom, double top) const {
        return {at(edge.first, bottom), at(edge.second, bottom), at(edge.second, top), at(edge.first, top)};
    }

    std::array<Facing, 2> sidesInView() const {
        return {towards_.x > 0 ? Facing::East : Facing::West, towards_.y > 0 ? Facing::South : Facing::North};
    }

private:
    static double radians(double degrees) { return degrees * std::numbers::pi / 180; }

    Spot centre_;
    Spot towards_;
    double flat_;
    double upright_;
};

class RoomPainter {
public:
    RoomPainter(const RoomScene& scene, const Camera& camera, const PictureStyle& style)
        : scene_(scene), view_(scene, camera), style_(style) {}

    Drawing draw() && {
        addShell();
        for (const FloorThing& mark : scene_.marks()) {
            drawing_.add(
                Facet::through(view_.level(cornersOf(mark.area), 0), mark.isVent() ? Ink::AccentPale : Ink::Line));
        }
        for (const Solid* solid : scene_.fromTheBack(view_.towardsViewer())) {
            solid->thing.isContainment() ? addGlass(*solid) : addSolid(*solid);
        }
        return std::move(drawing_);
    }

private:
    void addOutlined(Facet facet, Ink outline, double pixels = 1) {
        facet.outline = outline;
        facet.thickness = pixels * style_.pixel;
        drawing_.add(std::move(facet));
    }

    /// The floor, and those walls that stand behind all of it.
    void addShell() {
        const std::vector<Spot>& outline = scene_.outline();
        addOutlined(Facet::through(view_.level(outline, 0), Ink::Subtle), Ink::Border);
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const FootEdge edge{outline[index], outline[(index + 1) % outline.size()]};
            const auto ahead = [&](Spot spot) {
                const Spot along = edge.second - edge.first;
                const auto side = [&](Spot step) { return along.x * step.y - along.y * step.x; };
                return side(spot - edge.first) * side(view_.towardsViewer()) >= -1;
            };
            if (std::ranges::all_of(outline, ahead)) {
                addOutlined(Facet::through(view_.wall(edge, 0, drawnWallHeight), Ink::Surface,
                                           edge.first.x == edge.second.x ? 0.95 : 0.98),
                            Ink::Border);
            }
        }
    }

    void addGlass(const Solid& solid) {
        const auto add = [&](std::vector<Spot> corners) {
            Facet facet = Facet::through(std::move(corners),
                                         solid.thing.kind == ThingKind::HotAisle ? Ink::BadFill : Ink::Accent);
            facet.opacity = 0.14;
            addOutlined(std::move(facet), solid.thing.width() > 40 * style_.pixel ? Ink::Faint : Ink::None, 0.7);
        };
        for (const Facing side : view_.sidesInView()) {
            add(view_.wall(edgeOf(solid.thing.area, side), 0, solid.height));
        }
        add(view_.level(cornersOf(solid.thing.area), solid.height));
    }

    void addEquipment(const Solid& solid, Facing side, double light) {
        const Box opening = rowRunsAcross(side) ? solid.thing.area.inset(solid.thing.width() * 0.13, 0)
                                                : solid.thing.area.inset(0, solid.thing.width() * 0.13);
        const double seam = std::min(style_.pixel, 12.0);
        for (const Band& band : solid.bands) {
            if ((side == solid.thing.facing ? band.front : band.rear) &&
                (band.top - band.bottom) * view_.upright() >= 0.7 * style_.pixel) {
                drawing_.add(Facet::through(
                    view_.wall(edgeOf(opening, side), band.bottom + seam / 2, band.top - seam / 2), band.ink, light));
            }
        }
    }

    void addSolid(const Solid& solid) {
        const FloorThing& thing = solid.thing;
        const bool selected = style_.selected.contains(thing.id);
        const double pixels = thing.width() / style_.pixel;
        // A gap between neighbours parts them without lines.
        const double gap = std::min(style_.pixel / 2, 15.0);
        const Box body = rowRunsAcross(thing.facing) ? thing.area.inset(gap, 0) : thing.area.inset(0, gap);
        const Ink outline = selected ? Ink::Accent : Ink::None;
        for (const Facing side : view_.sidesInView()) {
            const bool open =
                thing.kind == ThingKind::Rack && rowRunsAcross(side) == rowRunsAcross(thing.facing) && pixels >= 3;
            const double light = rowRunsAcross(side) ? 0.86 : 0.7;
            addOutlined(Facet::through(view_.wall(edgeOf(body, side), 0, solid.height),
                                       open ? Ink::Frame : solid.shade.ink, open ? 1 : light),
                        outline, 2.5);
            if (open) {
                addEquipment(solid, side, side == thing.facing ? 1 : 0.8);
            }
        }
        addOutlined(
            Facet::through(view_.level(cornersOf(body), solid.height), selected ? Ink::Accent : solid.shade.ink),
            selected ? Ink::OnFill : Ink::None, 1.5);
        addName(solid);
    }

    void addName(const Solid& solid) {
        const FloorThing& thing = solid.thing;
        const Spot middle = view_.at(thing.area.middle(), solid.height);
        const double room = Facet::through(view_.level(cornersOf(thing.area), solid.height), Ink::None).box.width / 2;
        // Where the label of the next in its row would be.
        const Spot next = view_.at(thing.area.middle() +
                                       (rowRunsAcross(thing.facing) ? Spot{thing.width(), 0} : Spot{0, thing.width()}),
                                   solid.height) -
                          middle;
        const auto sizeFor = [&](const std::string& text, double lines) {
            const double letters = 0.66 * static_cast<double>(std::max<std::size_t>(text.size(), 3));
            return std::min({11 * style_.pixel, (thing.kind == ThingKind::Rack ? 1.4 : 0.9) * room / letters,
                             std::max(0.9 * std::abs(next.x) / letters, std::abs(next.y) / (1.15 * lines))});
        };
        const double least = 6.5 * style_.pixel;
        const double paired = std::min(sizeFor(thing.name, 2), sizeFor(solid.shade.figure, 2));
        const bool both = !solid.shade.figure.empty() && paired >= least && thing.depth() * view_.flat() > 2.2 * paired;
        const double size = both ? paired : sizeFor(thing.name, 1);
        if (size < least || thing.kind == ThingKind::Column) {
            return;
        }
        const Box line{middle.x - room, middle.y - size / 2, 2 * room, size};
        drawing_.add(
            Lettering{both ? line.moved({0, -size * 0.55}) : line, thing.name, size, Ink::OnFill, Align::Centre, true});
        if (both) {
            drawing_.add(Lettering{line.moved({0, size * 0.55}), solid.shade.figure, size, Ink::OnFill, Align::Centre});
        }
    }

    const RoomScene& scene_;
    Projection view_;
    const PictureStyle& style_;
    Drawing drawing_;
};

bool encloses(const std::vector<Spot>& corners, Spot spot) {
    const std::vector<double> edges = crossings(corners, true, spot.y);
    return edges.size() >= 2 && spot.x >= edges.front() && spot.x <= edges.back();
}

void addRoomKey(Drawing& sheet, const RoomScene& scene) {
    std::set<Ink> used;
    for (const Solid& solid : scene.solids()) {
        used.insert(solid.shade.ink);
    }
    const Legend entries{{Ink::Server, "Existing rack"},
                         {Ink::Gpu, "Rack with planned equipment"},
                         {Ink::Facility, "Cooler"},
                         {Ink::Network, "CDU"},
                         {Ink::Storage, "Panel, busway or UPS"},
                         {Ink::BadSoft, "Contained hot aisle"},
                         {Ink::AccentSoft, "Contained cold aisle"}};
    double x = 0;
    for (const auto& [ink, label] : entries) {
        if (used.contains(ink)) {
            const double width = 3 + 1.25 * static_cast<double>(label.size());
            sheet.add(Patch{{x, sheet.height + 1.6, 2.6, 2.6}, ink, 0.4});
            sheet.add(Lettering{{x + 3.6, sheet.height + 1, width, 4}, label, 2.4, Ink::Muted});
            x += width + 4.5;
        }
    }
    sheet.height += 5;
}

} // namespace

Drawing drawRoom(const RoomScene& scene, const Camera& camera, const PictureStyle& style) {
    return scene.outline().empty() ? Drawing() : RoomPainter(scene, camera, style).draw();
}

Box extentOf(const RoomScene& scene, const Camera& camera) {
    const Projection view(scene, camera);
    Box extent;
    for (const Spot corner : cornersOf(scene.bounds())) {
        extent = extent.united(Box::between(view.at(corner, 0), view.at(corner, drawnWallHeight + 200)));
    }
    return extent;
}

const Solid* solidAt(const RoomScene& scene, const Camera& camera, Spot spot) {
    const Projection view(scene, camera);
    const Solid* found = nullptr;
    for (const Solid* solid : scene.fromTheBack(view.towardsViewer())) {
        const auto onSide = [&](Facing side) {
            return encloses(view.wall(edgeOf(solid->thing.area, side), 0, solid->height), spot);
        };
        if (!solid->thing.isContainment() && (encloses(view.level(cornersOf(solid->thing.area), solid->height), spot) ||
                                              std::ranges::any_of(view.sidesInView(), onSide))) {
            found = solid;
        }
    }
    return found;
}

Drawing drawRoomSheet(const Site& site, const Room& room, double width, double mostHeight) {
    const RoomScene scene(site, floorPlanOf(site, room));
    const Camera camera{.turn = 24, .tilt = 30};
    const Box extent = extentOf(scene, camera);
    const double scale = std::min(width / extent.width, mostHeight / extent.height);
    Drawing sheet{width, extent.height * scale};
    sheet.place(drawRoom(scene, camera, {.pixel = 0.2 / scale}), (width - extent.width * scale) / 2 - extent.x * scale,
                -extent.y * scale, scale);
    addRoomKey(sheet, scene);
    return sheet;
}

std::vector<Block> roomPictures(const Site& site, std::size_t most, double mostHeight) {
    std::vector<const Room*> rooms;
    for (const Room& room : site.rooms) {
        if (!room.racks.empty()) {
            rooms.push_back(&room);
        }
    }
    std::ranges::stable_partition(rooms, [](const Room* room) {
        return std::ranges::any_of(
            room->racks, [](const Shared<Rack>& rack) { return std::ranges::any_of(rack->devices, &Device::planned); });
    });
    rooms.resize(std::min(rooms.size(), most));
    std::vector<Block> blocks;
    for (const Room* room : rooms) {
        const bool assumed = std::ranges::any_of(room->racks, [](const Shared<Rack>& rack) { return !rack->pose; });
        append(blocks, {Heading{room->name + (assumed ? ", in an assumed layout" : "")},
                        Figure{drawRoomSheet(site, *room, figureWidth, mostHeight), 0.55}});
    }
    return blocks;
}

} // namespace rackwright
