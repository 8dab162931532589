#pragma once

#include "core/document/drawings/floor_drawing.h"
#include "ui/pages/floor/floor_editor.h"

namespace rackwright {

/// Where the pointer is on the floor.
struct Pointing {
    Spot spot;
    /// The millimetres in one pixel.
    double pixel = 1;
    bool snaps = true;
};

/// One thing that the pointer is doing to a floor, from its start until it is finished or cancelled.
class FloorTool {
public:
    /// What is said beside the pointer.
    struct Advice {
        Box beside;
        Tone tone = Tone::Good;
        QString headline;
        QString detail;
    };

    virtual ~FloorTool() = default;

    virtual void follow(const Pointing& pointing) = 0;
    /// A click, or the end of a drag. Says whether the tool is finished.
    virtual bool put() = 0;
    virtual void draw(Drawing& drawing, const FloorStyle& style) const = 0;
    virtual std::optional<Advice> advice() const { return std::nullopt; }
    /// What to do next, for a tool that works by clicks.
    virtual QString prompt() const { return {}; }
    /// Says whether it has something to turn.
    virtual bool turn(int /*quarters*/) { return false; }
};

using ToolPointer = std::unique_ptr<FloorTool>;

/// Drags the selection, which is held at a spot.
ToolPointer makeMoveTool(FloorEditor& editor, Spot held);
ToolPointer makeAddTool(FloorEditor& editor, ThingKind kind);

/// The corners that can be dragged: those of one selected fixture, or with nothing selected those of the walls.
std::vector<Spot> handlesOf(const FloorEditor& editor);
ToolPointer makeHandleTool(FloorEditor& editor, std::size_t handle);

ToolPointer makeWallsTool(FloorEditor& editor);
/// With `measured`, it finishes at the second point; otherwise it goes on measuring.
ToolPointer makeMeasureTool(FloorEditor& editor, std::function<void(Spot, Spot)> measured = {});

} // namespace rackwright
