#include "core/document/drawings/room_sheets.h"

#include "core/document/drawings/elevation.h"
#include "core/document/drawings/floor_drawing.h"
#include "core/document/drawings/room_picture.h"
#include "core/plan/edits/rows.h"

namespace rackwright {
namespace {

constexpr double margin = 10;
constexpr double leastWidth = 180;

/// Stacks parts down a sheet, which grows to hold them.
class SheetStack {
public:
    explicit SheetStack(const std::string& title) { addLine(title, 6, Ink::Text); }

    void addLine(const std::string& text, double size, Ink ink) {
        sheet_.add(Lettering{{margin, y_, leastWidth, size * 1.8}, text, size, ink, Align::Left, ink == Ink::Text});
        y_ += size * 1.8;
    }

    /// Side by side, standing on one line.
    void addBand(const std::vector<Drawing>& parts) {
        constexpr double gap = 6;
        const double height = std::ranges::max_element(parts, {}, &Drawing::height)->height;
        double x = margin;
        for (const Drawing& part : parts) {
            sheet_.place(part, x, y_ + height - part.height);
            x += part.width + gap;
        }
        sheet_.width = std::max(sheet_.width, x - gap + margin);
        y_ += height + gap;
    }

    Drawing finish() && {
        sheet_.height = y_ + margin / 2;
        sheet_.shapes.insert(sheet_.shapes.begin(), Patch{{0, 0, sheet_.width, sheet_.height}, Ink::Surface});
        return std::move(sheet_);
    }

private:
    Drawing sheet_{leastWidth + 2 * margin};
    double y_ = margin;
};

Drawing drawRack(const Rack& rack, const Standards& standards, Face face) {
    const RackBudgets budgets = budgetsOf(rack, standards);
    const RackGeometry geometry(*budgets.limits.units);
    Drawing drawing = drawElevation(rack, budgets, {.face = face});
    drawing.place(drawMeters(budgets), 0, geometry.meters().y);
    drawing.height = geometry.height();
    return drawing;
}

} // namespace

Drawing drawRackSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms, Face face) {
    constexpr std::size_t mostInRow = 20;
    SheetStack sheet(title);
    for (const Room* room : rooms) {
        sheet.addLine(room->name + ", from the " + std::string(keyOf(face)), 4, Ink::Muted);
        for (const RackRow& row : rowsOf(*room, mostInRow)) {
            std::vector<Drawing> racks;
            for (const Rack* rack : row.racks) {
                racks.push_back(drawRack(*rack, site.standards, face));
            }
            sheet.addBand(racks);
        }
    }
    return std::move(sheet).finish();
}

Drawing drawFloorSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms) {
    // An A2 sheet, less its margins.
    constexpr double mostWidth = 574;
    constexpr double mostHeight = 380;
    SheetStack sheet(title);
    for (const Room* room : rooms) {
        const FloorPlan floor = floorPlanOf(site, *room);
        sheet.addLine(room->name + " · " + floorSizeText(floor), 4, Ink::Muted);
        if (const std::string assumed = floorAssumptions(floor); !assumed.empty()) {
            sheet.addLine(assumed, 2.2, Ink::Muted);
        }
        sheet.addBand({drawFloorSheet(floor, mostWidth, mostHeight)});
    }
    return std::move(sheet).finish();
}

Drawing drawRoomSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms) {
    SheetStack sheet(title);
    for (const Room* room : rooms) {
        sheet.addLine(room->name, 4, Ink::Muted);
        sheet.addBand({drawRoomSheet(site, *room, 400, 260)});
    }
    return std::move(sheet).finish();
}

} // namespace rackwright
