#include "ui/pages/floor/floor_page.h"

#include "core/catalog/item_text.h"
#include "ui/pages/floor/air_views.h"
#include "ui/pages/floor/floor_inspector.h"
#include "ui/pages/floor/room_view.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/findings_table.h"
#include "ui/workspace/preferences.h"

#include <QComboBox>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>

namespace rackwright {

FloorPage::FloorPage(Workspace& workspace)
    : Page(workspace), editor_(new FloorEditor(workspace)), air_(new AirLayer(*editor_)),
      view_(new FloorView(*editor_)), inspector_(new FloorInspector(*editor_, *view_)), legend_(new LegendBar(view_)),
      room_(new RoomView(*editor_)), roomLegend_(new LegendBar(room_)), views_(new QStackedWidget) {
    auto* above = new QWidget;
    QVBoxLayout* column = makeColumn(above, 0, 0);
    column->addLayout(makeTools());
    column->addWidget(views_, 1);
    for (const QList<QWidget*>& parts :
         {QList<QWidget*>{new AirBar(*air_, *view_), view_, legend_}, QList<QWidget*>{room_, roomLegend_}}) {
        auto* holder = new QWidget;
        QVBoxLayout* stack = makeColumn(holder, 0, 0);
        for (QWidget* part : parts) {
            stack->addWidget(part, qobject_cast<CanvasView*>(part) != nullptr ? 1 : 0);
        }
        views_->addWidget(holder);
    }
    // Whatever is drawn with the pointer is drawn on the plan.
    connect(view_, &FloorView::toolStarted, this, [this] { solid_->setChecked(false); });

    auto* below = new QWidget;
    dress(below, Surface::Panel);
    QVBoxLayout* findings = makeColumn(below);
    findings->setContentsMargins(10, 0, 2, 0);
    findings->addWidget(new AirPane(*air_, new FindingsTable(workspace)));

    QHBoxLayout* row = makeRow(this, 0, 0);
    row->addWidget(makeSplit("floor/split", above, below), 1);
    auto* side = new AirSide(*air_, inspector_);
    side->setFocusProxy(view_);
    row->addWidget(side);
    // Last among the children, so that it outlives the widgets that read it.
    air_->setParent(this);
    editor_->setParent(this);
    setFocusProxy(view_);
    addCommands();

    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(view_, &QWidget::customContextMenuRequested, this,
            [this](QPoint point) { commands_.showMenu(view_->mapToGlobal(point)); });
    connect(editor_, &FloorEditor::roomChanged, this, [this] {
        showRooms();
        room_->refresh();
        inspector_->refresh();
        air_->refresh();
    });
    connect(&workspace, &Workspace::evaluationChanged, this, [this] {
        if (isVisible()) {
            colour();
        }
    });
    connect(air_, &AirLayer::mapChanged, this, &FloorPage::colour);
    refreshOn(&Workspace::selectionChanged);
    refreshOn(&Workspace::outagesChanged);
}

QLayout* FloorPage::makeTools() {
    QHBoxLayout* tools = makeRow(nullptr, 0, 6);
    tools->setContentsMargins(14, 9, 14, 3);
    rooms_ = makePicker(tr("Room in view"), 150, [this](int index) {
        const std::vector<Room>& rooms = workspace().site().rooms;
        index < std::ssize(rooms) ? editor_->showRoom(rooms[static_cast<std::size_t>(index)].id) : editor_->addRoom();
    });
    overlays_ = makePicker(tr("Overlay"), 210, [this](int index) {
        preferences::setLayoutOf("floor/overlay", qs(keyOf(static_cast<Overlay>(index))));
        colour();
    });
    for (const Named<Overlay>& name : namesOf<Overlay>) {
        overlays_->addItem(tr("Show: %1").arg(qs(name.label).toLower()));
    }
    overlays_->setCurrentIndex(static_cast<int>(
        fromKey<Overlay>(preferences::layoutOf("floor/overlay").toString().toStdString()).value_or(Overlay::Status)));
    candidates_ = makePicker(tr("Equipment to fit"), 200, [this](int) { colour(); });
    for (QComboBox* picker : {rooms_, overlays_, candidates_}) {
        tools->addWidget(picker, 3);
    }
    QPushButton* temperatures = makeButton(tr("Temperatures"), ButtonRole::Tab);
    temperatures->setCheckable(true);
    connect(temperatures, &QPushButton::toggled, air_, &AirLayer::setShown);
    commands_.add(tr("Show or hide temperatures"), Qt::Key_T, [=] { temperatures->toggle(); });
    tools->addWidget(temperatures);
    solid_ = makeButton(tr("3D"), ButtonRole::Tab);
    solid_->setCheckable(true);
    connect(solid_, &QPushButton::toggled, this, [this](bool solid) {
        views_->setCurrentIndex(solid ? 1 : 0);
        setFocusProxy(solid ? static_cast<QWidget*>(room_) : view_);
        setFocus();
    });
    commands_.add(tr("Show the room in 3D, or as a plan"), Qt::Key_3, [this] { solid_->toggle(); });
    tools->addWidget(solid_);
    tools->addStretch();
    tools->addWidget(
        makeButton(tr("Measure"), ButtonRole::Plain, [this] { view_->setTool(makeMeasureTool(*editor_)); }));
    QPushButton* add = makeButton(tr("Add"), ButtonRole::Menu);
    add->setMenu(new QMenu(tr("Add"), add));
    for (const Named<ThingKind>& name : namesOf<ThingKind>) {
        add->menu()->addAction(qs(name.label), this,
                               [this, kind = name.value] { view_->setTool(makeAddTool(*editor_, kind)); });
    }
    addAction(add->menu()->menuAction());
    tools->addWidget(add);
    tools->addWidget(makeButton(tr("Lay out rows"), ButtonRole::Primary, [this] { inspector_->startRowLayout(); }));
    return tools;
}

void FloorPage::addCommands() {
    FloorEditor& editor = *editor_;
    const auto any = [&] { return !editor.selected().empty(); };
    const auto none = [&] { return editor.selected().empty(); };
    const auto rack = [&] { return std::ranges::count(editor.selected(), ThingKind::Rack, &FloorThing::kind) > 0; };

    commands_.add(tr("Open the elevation"), {}, [&] { editor.openElevation(); }, rack);
    commands_.addSeparator();
    commands_.add(tr("Turn clockwise"), Qt::Key_R, [this] { view_->turn(1); });
    commands_.add(
        tr("Turn around"), tr("Shift+R"),
        [&] { editor.report(editor.place(tr("Turn %1 around"), turnedAround(editor.selected()))); }, any);
    commands_.add(
        tr("Type a position…"), Qt::Key_P, [this] { inspector_->focusField(FloorInspector::tr("East")); }, any);
    commands_.add(tr("Lay out rows…"), {}, [this] { inspector_->startRowLayout(); });
    commands_.add(
        tr("Leave to the automatic layout"), {},
        [&] {
            editor.report(editor.apply(
                tr("Release %1").arg(editor.selectionName()),
                [ids = editor.selectedIds()](const Plan& plan, RoomId) { return releaseThings(plan, ids); }));
        },
        [&] { return std::ranges::any_of(editor.selected(), &FloorThing::isEquipment); });
    commands_.addSeparator();
    commands_.add(tr("Rename…"), Qt::Key_F2, [this] { inspector_->focusField(FloorInspector::tr("Name")); });
    commands_.add(tr("Lock or unlock"), tr("Ctrl+L"), [&] { editor.toggleLock(); }, rack);
    commands_.add(tr("Duplicate"), tr("Ctrl+D"), [&] { editor.duplicate(); }, any);
    commands_.add(tr("Remove"), QKeySequence::Delete, [&] { editor.remove(); }, any);
    commands_.add(tr("Select all"), QKeySequence::SelectAll, [&] {
        ThingIds ids;
        std::ranges::transform(editor.floor().things, std::inserter(ids, ids.end()), &FloorThing::id);
        editor.select(ids);
    });
    commands_.addSeparator();
    commands_.add(tr("Measure"), Qt::Key_M, [this] { view_->setTool(makeMeasureTool(*editor_)); });
    commands_.add(tr("Draw the walls"), {}, [this] { view_->setTool(makeWallsTool(*editor_)); }, none);
    commands_.add(tr("Choose a background picture…"), {}, [this] { inspector_->chooseBackdrop(); }, none);
    commands_.add(tr("Add a room"), {}, [&] { editor.addRoom(); }, none);
    commands_.add(tr("Go to the drawing"), Qt::Key_F6, [this] { view_->setFocus(); });
}

void FloorPage::shade(const RackShading& shading) {
    legend_->setLegend(shading.legend);
    roomLegend_->setLegend(shading.legend);
    view_->setShading(shading.shadeOf);
    room_->setShading(shading.shadeOf,
                      !air_->shown() && static_cast<Overlay>(overlays_->currentIndex()) == Overlay::Phase);
}

void FloorPage::colour() {
    fitJob_.cancel();
    overlays_->setEnabled(!air_->shown());
    if (air_->shown()) {
        candidates_->hide();
        coloured_ = workspace().sharedEvaluation();
        shade({air_->hasMap() ? airLegend(workspace().units()) : Legend(),
               [this](RackId rack) { return air_->shadeOf(rack); }});
        view_->setUnderlay([this](const FloorStyle& style) { return air_->drawUnderlay(style); });
        return;
    }
    view_->setUnderlay({});
    const auto overlay = static_cast<Overlay>(overlays_->currentIndex());
    candidates_->setVisible(overlay == Overlay::Fit);
    OptionalType candidate;
    if (overlay == Overlay::Fit) {
        const std::string chosen = candidates_->currentData().toString().toStdString();
        candidates_->clear();
        for (const Equipment* item : searchRackable(workspace().catalog(), "")) {
            if (item->chassis.mounting != Mounting::ZeroU) {
                candidates_->addItem(qs(item->info.name()), qs(item->info.id));
            }
        }
        const std::vector<Device>& waiting = workspace().site().unracked;
        candidates_->setCurrentIndex(std::max(
            0, candidates_->findData(qs(chosen.empty() && !waiting.empty() ? waiting.front().type->info.id : chosen))));
        candidate = *workspace().catalog().findEquipment(candidates_->currentData().toString().toStdString());
    }
    coloured_ = workspace().sharedEvaluation();
    const auto show = std::bind_front(&FloorPage::shade, this);
    show(shadingOf(overlay, workspace().sharedEvaluation(), std::nullopt));
    // Counting what fits takes seconds in a large hall.
    if (candidate) {
        fitJob_.start([overlay, evaluation = workspace().sharedEvaluation(),
                       candidate] { return shadingOf(overlay, evaluation, candidate); },
                      show);
    }
}

void FloorPage::showRooms() {
    const std::vector<Room>& rooms = workspace().site().rooms;
    QStringList names;
    for (const Room& room : rooms) {
        names.append(qs(room.name));
    }
    setEntries(rooms_, names << tr("Add a room…"),
               static_cast<int>(std::ranges::find(rooms, editor_->floor().room, &Room::id) - rooms.begin()));
}

void FloorPage::refresh() {
    editor_->refresh();
    if (coloured_.lock() != workspace().sharedEvaluation()) {
        colour();
    }
    showRooms();
    commands_.refresh();
    view_->refresh();
    room_->refresh();
    inspector_->refresh();
    air_->refresh();
}

} // namespace rackwright
