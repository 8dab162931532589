#include "ui/pages/floor/floor_tools.h"
#include "ui/render/qt_text.h"

namespace rackwright {
namespace {

/// A tool that picks points.
class PointTool : public FloorTool {
public:
    PointTool(FloorEditor& editor, const ThingIds& absent) : editor(editor), snapper_(editor.floor(), absent) {}

    void follow(const Pointing& pointing) override {
        pixel = pointing.pixel;
        at = pointing.spot +
             (pointing.snaps && snaps() ? snapper_.pull({pointing.spot.x, pointing.spot.y}, 8 * pixel) : Spot{});
    }

protected:
    virtual bool snaps() const { return true; }

    void addLength(Drawing& drawing, Spot from, Spot to) const {
        addDimension(drawing, from, to, editor.floor().floor.imperial, pixel, Ink::Accent);
    }

    void addDot(Drawing& drawing, Spot spot) const {
        drawing.add(Patch{Box{spot.x, spot.y}.inset(-3 * pixel, -3 * pixel), Ink::Accent, 3 * pixel});
    }

    void addSides(Drawing& drawing, const std::vector<Spot>& corners, bool closed) const {
        for (std::size_t index = 0; index + (closed ? 0 : 1) < corners.size(); ++index) {
            addLength(drawing, corners[index], corners[(index + 1) % corners.size()]);
        }
        addDot(drawing, at);
    }

    bool setWalls(const std::vector<Spot>& outline) const {
        const Result<void> done =
            editor.changeFloor(FloorEditor::tr("Change the walls"), [&](Floor& floor) { floor.outline = outline; });
        editor.report(done);
        return done.has_value();
    }

    FloorEditor& editor;
    Spot at;
    double pixel = 1;

private:
    Snapper snapper_;
};

class HandleTool : public PointTool {
public:
    HandleTool(FloorEditor& editor, std::size_t handle)
        : PointTool(editor, editor.selectedIds()), corners_(handlesOf(editor)), handle_(handle) {}

    bool put() override {
        if (Things things = editor.selected(); !things.empty()) {
            things.front().area = boundsOf(corners());
            editor.report(editor.place(FloorEditor::tr("Resize %1"), things));
        } else {
            setWalls(corners());
        }
        return true;
    }

    void draw(Drawing& drawing, const FloorStyle& /*style*/) const override { addSides(drawing, corners(), true); }

private:
    /// A wall that ran straight across or down still does.
    std::vector<Spot> corners() const {
        std::vector<Spot> moved = corners_;
        const Spot old = std::exchange(moved[handle_], at);
        for (const std::size_t neighbour :
             {(handle_ + 1) % moved.size(), (handle_ + moved.size() - 1) % moved.size()}) {
            Spot& corner = moved[neighbour];
            corner = {corner.x == old.x ? at.x : corner.x, corner.y == old.y ? at.y : corner.y};
        }
        return moved;
    }

    std::vector<Spot> corners_;
    std::size_t handle_;
};

class WallsTool : public PointTool {
public:
    explicit WallsTool(FloorEditor& editor) : PointTool(editor, {}) {}

    void follow(const Pointing& pointing) override {
        PointTool::follow(pointing);
        for (const Spot corner : pointing.snaps ? corners_ : std::vector<Spot>()) {
            at.x = std::abs(pointing.spot.x - corner.x) < 8 * pixel ? corner.x : at.x;
            at.y = std::abs(pointing.spot.y - corner.y) < 8 * pixel ? corner.y : at.y;
        }
    }

    bool put() override {
        if (corners_.size() > 2 && (at == corners_.front() || at == corners_.back())) {
            return setWalls(corners_);
        }
        if (corners_.empty() || at != corners_.back()) {
            corners_.push_back(at);
        }
        return false;
    }

    void draw(Drawing& drawing, const FloorStyle& /*style*/) const override {
        std::vector<Spot> soFar = corners_;
        soFar.push_back(at);
        addSides(drawing, soFar, false);
        addDot(drawing, soFar.front());
    }

    QString prompt() const override {
        return FloorEditor::tr("Click each corner, and then the first again. Escape cancels.");
    }

private:
    std::vector<Spot> corners_;
};

class MeasureTool : public PointTool {
public:
    MeasureTool(FloorEditor& editor, std::function<void(Spot, Spot)> measured)
        : PointTool(editor, {}), measured_(std::move(measured)) {}

    bool put() override {
        if (!from_ || to_) {
            from_ = at;
            to_.reset();
        } else if (at != *from_) {
            to_ = at;
        }
        if (to_ && measured_) {
            measured_(*from_, *to_);
        }
        return to_ && measured_;
    }

    void draw(Drawing& drawing, const FloorStyle& /*style*/) const override {
        if (from_) {
            addLength(drawing, *from_, to_.value_or(at));
        }
        addDot(drawing, at);
    }

    QString prompt() const override {
        if (!from_ || measured_) {
            return measured_ ? FloorEditor::tr("Click two points of the picture whose distance you know.")
                             : FloorEditor::tr("Click two points. Escape ends it.");
        }
        const Spot step = to_.value_or(at) - *from_;
        const auto length = [this](double size) {
            return qs(formatLength(std::abs(size), editor.floor().floor.imperial));
        };
        return FloorEditor::tr("%1: %2 across and %3 down")
            .arg(length(std::hypot(step.x, step.y)), length(step.x), length(step.y));
    }

private:
    /// A picture that is not to scale yet lines up with nothing.
    bool snaps() const override { return !measured_; }

    std::function<void(Spot, Spot)> measured_;
    std::optional<Spot> from_;
    std::optional<Spot> to_;
};

} // namespace

std::vector<Spot> handlesOf(const FloorEditor& editor) {
    const Things& selected = editor.selected();
    if (selected.empty()) {
        return editor.floor().outline;
    }
    return selected.size() == 1 && !selected.front().isEquipment() ? cornersOf(selected.front().area)
                                                                   : std::vector<Spot>();
}

ToolPointer makeHandleTool(FloorEditor& editor, std::size_t handle) {
    return std::make_unique<HandleTool>(editor, handle);
}

ToolPointer makeWallsTool(FloorEditor& editor) {
    return std::make_unique<WallsTool>(editor);
}

ToolPointer makeMeasureTool(FloorEditor& editor, std::function<void(Spot, Spot)> measured) {
    return std::make_unique<MeasureTool>(editor, std::move(measured));
}

} // namespace rackwright
