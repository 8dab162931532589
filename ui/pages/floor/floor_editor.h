#pragma once

#include "core/facility/floor/floor_moves.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

std::set<RackId> racksAmong(const Things& things);

/// The room in view and what is selected in it, with the edits of the Floor page. Each edit is one undo step.
class FloorEditor : public QObject {
    Q_OBJECT

public:
    explicit FloorEditor(Workspace& workspace) : workspace_(workspace) {}

    /// Follows the workspace. It turns to the room of something newly selected.
    void refresh();
    void showRoom(RoomId room);

    Workspace& workspace() const { return workspace_; }
    const FloorPlan& floor() const { return floor_; }
    const ThingIds& selectedIds() const { return selectedIds_; }
    const Things& selected() const { return selected_; }
    /// "A01" or "4 things".
    QString selectionName() const;
    void select(const ThingIds& things);
    /// Selects the nearest thing that way from the selection.
    void selectNeighbour(Facing side, bool extend);

    /// Shows a refusal in passing, for edits that have no field to show it under.
    void report(const Result<void>& outcome) const;
    /// Applies an edit, and says so if it fixed an assumed layout.
    Result<void> apply(const QString& title, const std::function<Result<Plan>(const Plan&, RoomId)>& edit);
    /// `title` takes the selection's name.
    Result<void> place(const QString& title, const Things& things);
    Result<void> changeFloor(const QString& title, const std::function<void(Floor&)>& change);
    Result<void> add(const FloorThing& thing);
    void duplicate();
    void remove();
    void toggleLock();
    void addRoom();
    /// Reads a PNG or JPEG file, and stretches it across the room until it is scaled.
    Result<void> setBackdrop(const QString& path);
    /// Shows the first selected rack on the Racks page.
    void openElevation() const;

signals:
    /// Another room is in view.
    void roomChanged();

private:
    void readFloor(RoomId room);

    Workspace& workspace_;
    int revision_ = 0;
    FloorPlan floor_;
    ThingIds wanted_;
    ThingIds selectedIds_;
    Things selected_;
};

} // namespace rackwright
