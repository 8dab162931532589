#include "core/document/drawings/faceplate.h"

#include "core/base/format.h"
#include "core/document/drawings/elevation.h"

namespace rackwright {
namespace {

constexpr double unit = RackGeometry::unit;
constexpr double partsWidth = 11;

/// Up to `count` rings, as many as the area has room for.
void addRings(Drawing& drawing, const Box& area, int count) {
    const int columns = std::min(count, 4);
    const int rows = std::clamp(std::min((count + 3) / 4, static_cast<int>(area.height / 4)), 1, 2);
    const double size = std::min({area.height / rows - 0.9, area.width / 4 - 1.4, 5.6});
    for (int index = 0; index < std::min(count, columns * rows) && size > 1; ++index) {
        const int row = index / columns;
        const double x = area.x + area.width / 4 * (index % columns + 0.5);
        const double y = area.y + area.height / 2 + (size + 0.9) * (row - (rows - 1) / 2.0);
        drawing.add(Patch{{x - size / 2, y - size / 2, size, size}, Ink::None, size / 2, Ink::Detail, 0.4});
    }
}

/// Ports, drives or supplies, in rows that fill the area.
void addGrid(Drawing& drawing, const Box& area, int count, int rows, bool hollow = false) {
    const int columns = (count + rows - 1) / rows;
    for (int index = 0; index < count; ++index) {
        const int row = index / columns;
        const Box cell{area.x + area.width / columns * (index % columns), area.y + area.height / rows * row,
                       area.width / columns, area.height / rows};
        drawing.add(hollow ? Patch{cell.inset(0.3, 0.25), Ink::None, 0.2, Ink::Detail, 0.3}
                           : Patch{cell.inset(0.17, 0.15), Ink::Detail});
    }
}

void addTrays(Drawing& drawing, const Box& area) {
    for (int tray = 0; (tray + 1) * unit <= area.height; ++tray) {
        drawing.add(Patch{{area.x, area.y + tray * unit, area.width, unit - 0.8}, Ink::None, 0.3, Ink::Detail, 0.25});
    }
}

void addFrontParts(Drawing& drawing, const Equipment& type, const Box& area) {
    const bool tall = area.width > partsWidth;
    if (type.accelerators() > 0) {
        addRings(drawing, area, type.accelerators());
    } else if (type.info.kind == ItemKind::Switch || type.style == "patch") {
        // One mark stands for four ports.
        const int marks = std::clamp(type.network.cages.value_or(type.network.ports.value_or(32)) / 4, 4, 16);
        const int rows = marks > 8 ? 2 : 1;
        const double height = std::min(area.height, rows * (tall ? 3 : 1.3));
        addGrid(drawing, area.inset(0, (area.height - height) / 2), marks, rows);
    } else if (type.info.kind == ItemKind::Storage) {
        addGrid(drawing, area, area.height > unit ? 12 : 6, area.height > unit ? 2 : 1);
    } else if (type.info.kind == ItemKind::Server) {
        addGrid(drawing, area.inset(0, std::max(0.0, area.height / 2 - unit)), 4, 1);
    } else if (type.info.kind != ItemKind::Panel) {
        addGrid(drawing, area.inset(0, std::max(0.0, area.height / 2 - unit)), 3, 1, true);
    }
}

void addRearParts(Drawing& drawing, const Equipment& type, const Box& area) {
    const double height = std::min(area.height, 4.0);
    const int supplies = std::min(type.supplies.count.value_or(0), 8);
    const double width = std::min(area.width, supplies * 5.0);
    if (supplies > 0) {
        addGrid(drawing, {area.right() - width, area.bottom() - height, width, height}, supplies, 1, true);
    }
    if (area.height < 2 * height) {
        return;
    }
    if (const int ports = std::min(type.compute.fabricPorts.value_or(0), 12); ports > 0) {
        addGrid(drawing, {area.x, area.y + 1, ports * 1.8, 1.6}, ports, 1);
    }
    for (int coupling = 1; coupling <= 2 && type.cooling.method == CoolingMethod::Liquid; ++coupling) {
        drawing.add(Patch{{area.right() - coupling * 3.2, area.y + 0.4, 2.6, 2.6}, Ink::Detail, 1.3});
    }
}

std::string detailOf(const Device& device, bool named) {
    const ItemInfo& info = device.type->info;
    const bool estimated = !device.ownDraw && !device.measured && info.provenance.basisOf("max_w") == Basis::Estimated;
    if (device.draw() == Power{}) {
        return "";
    }
    const std::string draw = device.draw() ? (estimated ? "~" : "") + formatPower(*device.draw()) : "draw unknown";
    if (device.measured) {
        return draw + " measured";
    }
    return named && info.model.size() <= 14 ? info.model + " · " + draw : draw;
}

} // namespace

void addPadlock(Drawing& drawing, Spot middle, Ink ink) {
    drawing.add(Patch{{middle.x - 0.5, middle.y - 1, 1, 1.6}, Ink::None, 0.5, ink, 0.25});
    drawing.add(Patch{{middle.x - 0.85, middle.y - 0.25, 1.7, 1.3}, ink, 0.2});
}

void addFaceplate(Drawing& drawing, const Device& device, const Box& plate, bool fromBehind, bool named) {
    const Equipment& type = *device.type;
    const Ink ink = type.isReservation() ? Ink::Muted : Ink::OnFill;
    const bool tall = plate.height > 2.5 * unit && plate.width > 2 * partsWidth && !type.chassis.bays;
    const bool hasParts = !type.chassis.bays && (type.info.kind != ItemKind::Panel || type.style == "patch") &&
                          (tall || (named && plate.width > 2 * partsWidth && plate.height > unit / 2));
    Box label{plate.x + 1.3, plate.y + (tall ? 0.5 : 0), plate.width - 1.8, tall ? 4.4 : plate.height};
    label.width -= type.chassis.bays ? plate.width * RackGeometry::bayShare : (hasParts && !tall ? partsWidth : 0);
    if (device.locked) {
        label.width -= 2.2;
        addPadlock(drawing, {label.right() + 1, label.middle().y}, ink);
    }
    if (device.planned() && named) {
        drawing.add(Patch{{plate.x + 0.35, plate.y + 0.35, 0.45, plate.height - 0.7}, ink});
    }
    const std::string& title = named ? device.name : type.info.model;
    constexpr std::size_t fitsLarge = 20;
    drawing.add(Lettering{label, title, std::min(tall && title.size() <= fitsLarge ? 2.5 : 2.1, plate.height), ink,
                          Align::Left, true});
    if (tall) {
        drawing.add(
            Lettering{{label.x, label.bottom() - 0.6, plate.width - 2.6, 3}, detailOf(device, named), 2.1, ink});
    }
    const Box area = tall ? Box{plate.x + 1.3, plate.y + 7.8, plate.width - 2.6, plate.height - 8.4}
                          : Box{plate.right() - partsWidth - 0.5, plate.y, partsWidth, plate.height}.inset(
                                0, type.accelerators() > 0 ? 0 : 0.3);
    if (type.fillsRack()) {
        addTrays(drawing, area.inset(0, 1));
    } else if (hasParts) {
        fromBehind ? addRearParts(drawing, type, area) : addFrontParts(drawing, type, area);
    }
}

} // namespace rackwright
