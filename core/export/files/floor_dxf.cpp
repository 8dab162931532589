#include "core/export/files/floor_dxf.h"

#include "core/document/drawings/floor_drawing.h"
#include "core/files/safe_write.h"
#include "core/plan/floor_geometry.h"

#include <QFile>
#include <dl_dxf.h>

#include <memory>

namespace rackwright::exports {
namespace {

/// Each with its colour in AutoCAD's index.
constexpr auto layers = std::to_array<std::pair<const char*, int>>({
    {"0", 7},
    {"WALLS", 7},
    {"RACKS", 5},
    {"RACKS-PLANNED", 3},
    {"PLANT", 4},
    {"PLANT-PLANNED", 3},
    {"FIXTURES", 8},
    {"CONTAINMENT", 6},
    {"CLEARANCE", 9},
    {"LABELS", 7},
    {"NOTES", 1},
});

/// DXF of this age is ASCII, with escapes for the rest. A backslash, a caret or a percent sign would start one.
std::string escaped(const std::string& text) {
    constexpr int longest = 240;
    QString plain;
    for (const QChar letter : QString::fromStdString(text).simplified()) {
        const bool safe = letter.unicode() < 0x7F && letter.isPrint() && !QStringView(u"\\^%").contains(letter);
        plain +=
            safe ? QString(letter) : "\\U+" + QString::number(letter.unicode(), 16).toUpper().rightJustified(4, '0');
        if (plain.size() > longest) {
            break;
        }
    }
    return plain.toStdString();
}

const char* layerOf(const FloorThing& thing) {
    if (thing.kind == ThingKind::Rack) {
        return thing.planned ? "RACKS-PLANNED" : "RACKS";
    }
    if (thing.isEquipment()) {
        return thing.planned ? "PLANT-PLANNED" : "PLANT";
    }
    return thing.isContainment() ? "CONTAINMENT" : "FIXTURES";
}

class DxfFile {
public:
    explicit DxfFile(const QString& path) : out_(dxf_.out(QFile::encodeName(path).constData(), DL_Codes::AC1015)) {}

    bool write(const std::vector<FloorPlan>& floors) {
        if (!out_) {
            return false;
        }
        writePreamble();
        out_->sectionEntities();
        for (const FloorPlan& floor : floors) {
            constexpr double gap = 5000;
            const Box bounds = floor.bounds();
            origin_.x = &floor == &floors.front() ? 0 : nextX_ - bounds.x;
            origin_.y = std::ranges::max(floor.outline, {}, &Spot::y).y;
            nextX_ = origin_.x + bounds.right() + gap;
            writeFloor(floor);
        }
        out_->sectionEnd();
        dxf_.writeObjects(*out_);
        dxf_.writeObjectsEnd(*out_);
        out_->dxfEOF();
        out_->close();
        return !out_->openFailed();
    }

private:
    static DL_Attributes on(const char* layer) { return {layer, 256, -1, "BYLAYER", 1.0}; }

    void writePreamble() {
        dxf_.writeHeader(*out_);
        out_->dxfString(9, "$INSUNITS");
        out_->dxfInt(70, 4);
        out_->sectionEnd();
        out_->sectionTables();
        dxf_.writeVPort(*out_);
        out_->tableLinetypes(3);
        for (const char* name : {"BYBLOCK", "BYLAYER", "CONTINUOUS"}) {
            dxf_.writeLinetype(*out_, {name, "", 0, 0, 0.0});
        }
        out_->tableEnd();
        out_->tableLayers(static_cast<int>(layers.size()));
        for (const auto& [name, colour] : layers) {
            dxf_.writeLayer(*out_, {name, 0}, {"", colour, -1, "CONTINUOUS", 1.0});
        }
        out_->tableEnd();
        out_->tableStyle(1);
        dxf_.writeStyle(*out_, {"Standard", 0, 0.0, 1.0, 0.0, 0, 2.5, "txt", ""});
        out_->tableEnd();
        dxf_.writeView(*out_);
        dxf_.writeUcs(*out_);
        out_->tableAppid(1);
        dxf_.writeAppid(*out_, "ACAD");
        out_->tableEnd();
        dxf_.writeDimStyle(*out_, 100, 50, 50, 25, 100);
        dxf_.writeBlockRecord(*out_);
        out_->tableEnd();
        out_->sectionEnd();
        out_->sectionBlocks();
        for (const char* name : {"*Model_Space", "*Paper_Space", "*Paper_Space0"}) {
            dxf_.writeBlock(*out_, {name, 0, 0.0, 0.0, 0.0});
            dxf_.writeEndBlock(*out_, name);
        }
        out_->sectionEnd();
    }

    /// The floor's y runs south, and a drawing's north.
    Spot placed(Spot spot) const { return {origin_.x + spot.x, origin_.y - spot.y}; }

    void outline(const std::vector<Spot>& corners, const char* layer) {
        constexpr int closed = 1;
        dxf_.writePolyline(*out_, {static_cast<int>(corners.size()), 0, 0, closed}, on(layer));
        for (const Spot corner : corners) {
            dxf_.writeVertex(*out_, {placed(corner).x, placed(corner).y});
        }
        dxf_.writePolylineEnd(*out_);
    }

    void label(Spot spot, const std::string& text, double size, bool centred, const char* layer) {
        const Spot at = placed(spot);
        dxf_.writeText(*out_,
                       {at.x, at.y, 0, at.x, at.y, 0, size, 1, 0, centred ? 1 : 0, 2, escaped(text), "Standard", 0},
                       on(layer));
    }

    /// A line just inside the front.
    void markFront(const FloorThing& thing) {
        const Box inner = thing.area.inset(50, 50);
        const Spot from = placed({thing.facing == Facing::East ? inner.right() : inner.x,
                                  thing.facing == Facing::South ? inner.bottom() : inner.y});
        const Spot to = placed({thing.facing == Facing::West ? inner.x : inner.right(),
                                thing.facing == Facing::North ? inner.y : inner.bottom()});
        dxf_.writeLine(*out_, {from.x, from.y, 0, to.x, to.y, 0}, on(layerOf(thing)));
    }

    void writeFloor(const FloorPlan& floor) {
        outline(floor.outline, "WALLS");
        for (const FloorThing& thing : floor.things) {
            outline(cornersOf(thing.area), layerOf(thing));
            if (thing.isEquipment()) {
                markFront(thing);
                outline(cornersOf(thing.serviceArea()), "CLEARANCE");
            }
            if (!thing.name.empty()) {
                const double size =
                    std::clamp(thing.area.width / static_cast<double>(thing.name.size() + 1), 30.0, 130.0);
                label(thing.area.middle(), thing.name, size, true, "LABELS");
            }
        }
        const Box bounds = floor.bounds();
        label({bounds.x, bounds.y - 500}, floor.name, 300, false, "LABELS");
        if (const std::string assumed = floorAssumptions(floor); !assumed.empty()) {
            label({bounds.x, bounds.bottom() + 400}, assumed, 100, false, "NOTES");
        }
    }

    DL_Dxf dxf_;
    std::unique_ptr<DL_WriterA> out_;
    Spot origin_;
    double nextX_ = 0;
};

} // namespace

Result<void> writeDxf(const std::vector<FloorPlan>& floors, const QString& path) {
    return replaceFile(path, [&](const QString& scratchPath) {
        return DxfFile(scratchPath).write(floors) ? Result<void>() : fail("cannot be written");
    });
}

} // namespace rackwright::exports
