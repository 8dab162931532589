#include "ui/pages/floor/floor_inspector.h"

#include "core/plan/edits/edits.h"
#include "core/plan/fields/site_fields.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/limits_forms.h"
#include "ui/workspace/preferences.h"

#include <QFileDialog>

namespace rackwright {

FloorInspector::FloorInspector(FloorEditor& editor, FloorView& view)
    : InspectorPanel(editor.workspace()), editor_(editor), view_(view) {
    connect(&editor.workspace(), &Workspace::planReplaced, this, [this] {
        layout_.reset();
        scalePoints_.reset();
        view_.setPreview({});
    });
}

void FloorInspector::refresh() {
    const FloorPlan& floor = editor_.floor();
    if (built_ && (built_->room != floor.room || built_->things != editor_.selectedIds())) {
        layout_.reset();
        scalePoints_.reset();
    }
    const Subject subject{floor.room,           editor_.selectedIds(),
                          floor.outline.size(), floor.floor.backdrop.has_value(),
                          layout_.has_value(),  scalePoints_ && floor.floor.backdrop};
    const auto gather = [this] { things_ = editor_.selected().empty() ? things_ : editor_.selected(); };
    if (built_ == subject) {
        gather();
    } else {
        rebuild([&] {
            built_ = subject;
            gather();
            if (subject.laysOut || subject.scales) {
                subject.laysOut ? buildRowLayout() : buildScaling();
            } else {
                subject.things.empty() ? buildRoom() : buildThings();
            }
        });
    }
    view_.setPreview(layout_ ? rowsAsLaidOut(editor_.workspace().site(), floor, subject.things, *layout_) : Things());
    reread();
}

Form::Choices FloorInspector::facings() {
    Form::Choices choices;
    for (const Named<Facing>& name : namesOf<Facing>) {
        choices.emplace_back(name.key, qs(name.label));
    }
    return choices;
}

QString FloorInspector::length(double millimetres) const {
    return qs(formatLength(millimetres, editor_.floor().floor.imperial));
}

void FloorInspector::addLength(const QString& label, const NumberRule& rule, const Form::Read<Figure>& read,
                               const Form::Commit<Figure>& commit, const Form::Read<QString>& hint) {
    form().addLength(label, rule, [this] { return editor_.floor().floor.imperial; }, read, commit, hint);
}

void FloorInspector::addNeeded(const QString& label, const NumberRule& rule, const Form::Read<double>& read,
                               const Form::Commit<double>& commit) {
    addLength(label, rule, read, [=](const Figure& figure) {
        return figure ? commit(*figure) : fail(tr("Enter a length").toStdString());
    });
}

void FloorInspector::buildRoom() {
    const FloorPlan& floor = editor_.floor();
    Workspace& workspace = editor_.workspace();
    follow([&] { setTitles(qs(floor.name), qs(floorSizeText(floor))); });
    addNote([&] { return qs(floorAssumptions(floor)); });
    QPushButton* accept = makeButton(tr("Accept these positions"), ButtonRole::Link,
                                     [this] { editor_.report(editor_.apply(tr("Accept the layout"), fixLayout)); });
    form().addWide(accept);
    follow([&, accept] {
        accept->setVisible(std::ranges::count(floor.things, Placing::Assumed, &FloorThing::placing) > 0);
    });

    form().addSection(tr("Room"));
    // Before a plan had units of its own, each floor had.
    if (findRoom(workspace.site(), floor.room)->floor.imperial && !workspace.units().imperial) {
        form().addWide(makeButton(tr("Show this floor in metric"), ButtonRole::Link, [this] {
            editor_.report(
                editor_.changeFloor(tr("Change the units"), [](Floor& changed) { changed.imperial = false; }));
        }));
    }
    addWallRows();

    addSiteFacts(workspace, tr("What it offers"), "it_power_kw", [&] {
        return factsOf(workspace, roomFields(), roomLimitsOf(workspace, floor.room).read(),
                       {"it_power_kw", "air_cooling_kw", "liquid_cooling_kw"});
    });
    form().addSection(tr("Tiles"));
    addNeeded(
        tr("Tile"), bounds::tileSize, [&] { return floor.floor.tile.base; },
        [this](double size) {
            return editor_.changeFloor(tr("Change the tiles"),
                                       [&](Floor& changed) { changed.tile = millimetres(size); });
        });
    for (const auto& [label, axis] :
         {std::pair(tr("Grid starts, east"), &Spot::x), {tr("Grid starts, south"), &Spot::y}}) {
        addNeeded(
            label, bounds::floorPosition, [&, along = axis] { return floor.floor.tileOrigin.*along; },
            [this, along = axis](double at) {
                return editor_.changeFloor(tr("Change the tiles"),
                                           [&](Floor& changed) { changed.tileOrigin.*along = at; });
            });
    }
    addBackdropRows();
    form().addSection(tr("Rooms"));
    addButtons({{tr("Add a room"), [this] { editor_.addRoom(); }},
                {tr("Remove room"), [&] {
                     workspace.apply(tr("Remove %1").arg(qs(floor.name)), removeRoom(workspace.plan(), floor.room));
                 }}});
}

void FloorInspector::addWallRows() {
    constexpr std::size_t mostCornersListed = 24;
    const FloorPlan& floor = editor_.floor();
    const auto setWalls = [this](const std::vector<Spot>& outline) {
        return editor_.changeFloor(tr("Change the walls"), [&](Floor& changed) { changed.outline = outline; });
    };
    for (const auto& [label, side] :
         {std::pair(tr("West to east"), &Box::width), {tr("North to south"), &Box::height}}) {
        const auto commit = [&, setWalls, size = side](const Figure& figure) {
            Box walls = boundsOf(floor.outline);
            walls.*size = figure.value_or(0);
            Workspace& workspace = editor_.workspace();
            return figure ? workspace.tryApply(tr("Change the walls"),
                                               resizeRoom(workspace.plan(), floor.room, walls.width, walls.height))
                          : setWalls({});
        };
        addLength(
            label, bounds::roomSize,
            [&, size = side] { return floor.outlineAssumed() ? std::nullopt : Figure(boundsOf(floor.outline).*size); },
            commit, [&, size = side] { return tr("%1 assumed").arg(length(boundsOf(floor.outline).*size)); });
    }
    addLength(
        tr("Ceiling"), bounds::roomSize,
        [&] { return floor.floor.ceiling ? Figure(floor.floor.ceiling->base) : std::nullopt; },
        [this](const Figure& height) {
            return editor_.changeFloor(tr("Change the ceiling"), [&](Floor& changed) {
                changed.ceiling = height ? std::optional(millimetres(*height)) : std::nullopt;
            });
        },
        [] { return tr("Not stated"); });
    form().addWide(makeButton(tr("Draw walls of another shape"), ButtonRole::Link,
                              [this] { view_.setTool(makeWallsTool(editor_)); }));
    const std::size_t count = floor.outline.size();
    for (std::size_t index = 0; count != 4 && count <= mostCornersListed && index < count; ++index) {
        for (const auto& [label, axis] :
             {std::pair(tr("Corner %1, east"), &Spot::x), {tr("Corner %1, south"), &Spot::y}}) {
            addNeeded(
                label.arg(index + 1), bounds::floorPosition,
                [&, index, along = axis] { return floor.outline[index % floor.outline.size()].*along; },
                [&, setWalls, index, along = axis](double at) {
                    std::vector<Spot> outline = floor.outline;
                    outline[index % outline.size()].*along = at;
                    return setWalls(outline);
                });
        }
    }
}

void FloorInspector::addBackdropRows() {
    const std::optional<Backdrop>& backdrop = editor_.floor().floor.backdrop;
    form().addSection(tr("Background picture"));
    if (!backdrop) {
        form().addWide(makeButton(tr("Choose a picture to trace…"), ButtonRole::Link, [this] { chooseBackdrop(); }));
        return;
    }
    for (const auto& [label, edge] : {std::pair(tr("Its corner, east"), &Box::x), {tr("Its corner, south"), &Box::y}}) {
        addNeeded(
            label, bounds::floorPosition, [&, along = edge] { return backdrop ? backdrop->area.*along : 0; },
            [this, along = edge](double at) {
                return editor_.changeFloor(tr("Move the picture"), [&](Floor& changed) {
                    if (changed.backdrop) {
                        changed.backdrop->area.*along = at;
                    }
                });
            });
    }
    addButtons({{tr("Set its scale"), [this] { scaleBackdrop(); }},
                {tr("Remove it"), [this] {
                     editor_.report(editor_.changeFloor(tr("Remove the picture"),
                                                        [](Floor& changed) { changed.backdrop.reset(); }));
                 }}});
}

void FloorInspector::chooseBackdrop() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Background picture"), preferences::lastFolder(),
                                                      tr("Pictures (*.png *.jpg *.jpeg)"));
    if (!path.isEmpty()) {
        editor_.report(editor_.setBackdrop(path).map([this] { scaleBackdrop(); }));
    }
}

void FloorInspector::scaleBackdrop() {
    editor_.select({});
    view_.setTool(makeMeasureTool(editor_, [this](Spot first, Spot second) {
        scalePoints_ = {first, second};
        refresh();
        focusField(tr("True distance"));
    }));
}

void FloorInspector::buildScaling() {
    const auto finish = [this] {
        scalePoints_.reset();
        refresh();
    };
    setTitles(tr("Scale the picture"), tr("How far apart are those two points really?"));
    form().addSection(tr("Between the points"));
    addLength(
        tr("True distance"), bounds::floorSize, [] { return Figure(); },
        [=, this, points = *scalePoints_](const Figure& distance) {
            const auto scale = [&](Floor& floor) {
                if (floor.backdrop && distance) {
                    floor.backdrop =
                        scaledThrough(*floor.backdrop, points.first, points.second, millimetres(*distance));
                }
            };
            return editor_.changeFloor(tr("Scale the picture"), scale).map(finish);
        });
    form().addWide(makeButton(tr("Leave it as it is"), ButtonRole::Link, finish));
}

void FloorInspector::startRowLayout() {
    // One rack is no row, and is more likely left over from a click than meant.
    if (std::ranges::count(editor_.selected(), ThingKind::Rack, &FloorThing::kind) < 2) {
        editor_.select({});
    }
    layout_ = usualLayout(editor_.floor(), editor_.selectedIds());
    refresh();
    focusField(tr("Racks in a row"));
}

void FloorInspector::buildRowLayout() {
    const auto layout = [this] { return layout_.value_or(RowLayout{}); };
    const auto change = [this](const std::function<void(RowLayout&)>& edit) {
        if (layout_) {
            edit(*layout_);
            refresh();
        }
        return Result<void>();
    };
    const auto finish = [this] {
        layout_.reset();
        refresh();
    };
    setTitles(tr("Lay out rows"),
              tr("Fronts face fronts and rears face rears. It moves %1.")
                  .arg(built_->things.empty() ? tr("every rack in the room") : tr("the selected racks")));
    form().addSection(tr("Rows"));
    form().addNumber(
        tr("Racks in a row"), {.least = 1, .most = 1000, .whole = true},
        [=] { return layout().racksInRow ? Figure(*layout().racksInRow) : std::nullopt; },
        [=](const Figure& count) {
            return change([&](RowLayout& rows) {
                rows.racksInRow = count ? std::optional(static_cast<int>(*count)) : std::nullopt;
            });
        },
        [] { return tr("By their names"); });
    form().addChoice(
        tr("First row faces"), facings, [=] { return std::string(keyOf(layout().pattern.facing)); },
        [=](const std::string& key) {
            return change([&](RowLayout& rows) { rows.pattern.facing = *fromKey<Facing>(key); });
        });
    for (const auto& [label, axis] : {std::pair(tr("Start, east"), &Spot::x), {tr("Start, south"), &Spot::y}}) {
        addNeeded(
            label, bounds::floorPosition, [=, along = axis] { return layout().pattern.origin.*along; },
            [=, along = axis](double at) { return change([&](RowLayout& rows) { rows.pattern.origin.*along = at; }); });
    }
    form().addSection(tr("Aisles"));
    for (const auto& [label, aisle] :
         {std::pair(tr("Cold aisle"), &RowPattern::coldAisle), {tr("Hot aisle"), &RowPattern::hotAisle}}) {
        addNeeded(
            label, bounds::floorSize, [=, width = aisle] { return layout().pattern.*width; },
            [=, width = aisle](double size) { return change([&](RowLayout& rows) { rows.pattern.*width = size; }); });
    }
    form().addChoice(
        tr("Contain"),
        [] {
            return Form::Choices{
                {"", tr("Neither")}, {"hot-containment", tr("Hot aisles")}, {"cold-containment", tr("Cold aisles")}};
        },
        [=] { return layout().pattern.containment ? std::string(keyOf(*layout().pattern.containment)) : ""; },
        [=](const std::string& key) {
            return change([&](RowLayout& rows) { rows.pattern.containment = fromKey<ThingKind>(key); });
        });
    addNote([] {
        return tr("Containment here is drawn, and checked for racks that breathe from a hot aisle. It does not change "
                  "a rack's cooling limits.");
    });
    form().addWide(makeButton(tr("Lay them out"), ButtonRole::Primary, [=, this] {
        const auto layOut = [rows = layout(), chosen = editor_.selectedIds()](const Plan& plan, RoomId room) {
            return layOutRows(plan, room, chosen, rows);
        };
        editor_.report(editor_.apply(tr("Lay out rows"), layOut).map(finish));
    }));
    form().addWide(makeButton(tr("Cancel"), ButtonRole::Plain, finish));
}

} // namespace rackwright
