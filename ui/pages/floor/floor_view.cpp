#include "ui/pages/floor/floor_view.h"

#include "ui/render/shape_painter.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace rackwright {
namespace {

constexpr double handlePixels = 4;

std::optional<Facing> sideOf(int key) {
    switch (key) {
    case Qt::Key_Up: return Facing::North;
    case Qt::Key_Right: return Facing::East;
    case Qt::Key_Down: return Facing::South;
    case Qt::Key_Left: return Facing::West;
    default: return std::nullopt;
    }
}

Spot stepTo(Facing side, double length) {
    const double signedLength = side == Facing::North || side == Facing::West ? -length : length;
    return rowRunsAcross(side) ? Spot{0, signedLength} : Spot{signedLength, 0};
}

/// It leaves an overlay's colour and figure as they are, unless the thing is too small to show them.
void addSelectionMark(Drawing& drawing, const FloorThing& thing, double pixel) {
    if (thing.width() < 12 * pixel) {
        drawing.add(Patch{thing.area.inset(-pixel, -pixel), Ink::Accent});
        return;
    }
    drawing.add(Patch{thing.area.inset(2 * pixel, 2 * pixel), Ink::None, 0, Ink::OnFill, 1.5 * pixel});
    drawing.add(Patch{thing.area, Ink::None, 0, Ink::Accent, 3 * pixel});
}

/// With room for the walls' lengths.
Box withMargins(const Box& bounds) {
    const double margin = std::max(bounds.width, bounds.height) * 0.05;
    return bounds.inset(-2.6 * margin, -margin).moved({-0.9 * margin, 0});
}

} // namespace

FloorView::FloorView(FloorEditor& editor)
    : CanvasView(0.0002, 2), editor_(editor), tip_(new DragTip(this)), promptBox_(new QWidget(this)),
      prompt_(makeLabel({})) {
    setAccessibleName(tr("Floor plan"));
    dress(promptBox_, Surface::Tip);
    promptBox_->setAttribute(Qt::WA_TransparentForMouseEvents);
    makeRow(promptBox_, 7)->addWidget(prompt_);
    promptBox_->hide();
    const auto startOver = [this] {
        release();
        revision_ = 0;
        refresh();
    };
    connect(&editor, &FloorEditor::roomChanged, this, startOver);
    connect(&editor.workspace(), &Workspace::planReplaced, this, [this] {
        release();
        showWhole(content());
    });
}

void FloorView::refresh() {
    if (const int revision = editor_.workspace().revision(); std::exchange(revision_, revision) != revision) {
        // A tool holds on to the floor as it was.
        setTool(nullptr);
        const Box before = content();
        setContent(withMargins(editor_.floor().bounds()));
        if (!steered() && !pointing_ && content() != before) {
            showWhole(content());
        }
        loadBackdrop();
    }
    if (std::exchange(shown_, editor_.selectedIds()) != editor_.selectedIds() && !shown_.empty() && !pointing_) {
        const Box bounds = boundsOf(editor_.selected());
        if (shown_.size() == 1 && bounds.width * zoom() < 8) {
            steer(0.04, bounds.middle(), viewport()->rect().center());
        }
        reveal(bounds);
    }
    invalidate();
}

void FloorView::loadBackdrop() {
    constexpr int mostPixels = 4096;
    const std::optional<Backdrop>& backdrop = editor_.floor().floor.backdrop;
    if (backdrop && backdropBytes_ && backdrop->image.sameAs(*backdropBytes_)) {
        return;
    }
    backdrop_ = {};
    decoder_.cancel();
    backdropBytes_ = backdrop ? std::optional(backdrop->image) : std::nullopt;
    if (!backdrop) {
        return;
    }
    const auto decode = [bytes = backdrop->image] {
        const QImage image =
            QImage::fromData(QByteArray::fromStdString(*bytes), bytes->starts_with("\x89PNG") ? "png" : "jpeg");
        const bool large = std::max(image.width(), image.height()) > mostPixels;
        return (large ? image.scaled(mostPixels, mostPixels, Qt::KeepAspectRatio, Qt::SmoothTransformation) : image)
            .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    };
    decoder_.start(decode, [this](QImage image) {
        if (backdrop_ = std::move(image); backdrop_.isNull()) {
            editor_.workspace().complain(
                tr("The background picture of %1 cannot be read").arg(qs(editor_.floor().name)));
        }
        invalidate();
    });
}

void FloorView::setShading(std::function<RackShade(RackId)> shadeOf) {
    shadeOf_ = std::move(shadeOf);
    invalidate();
}

void FloorView::setUnderlay(std::function<Drawing(const FloorStyle&)> underlay) {
    underlay_ = std::move(underlay);
    invalidate();
}

void FloorView::setPreview(Things things) {
    preview_ = std::move(things);
    invalidate();
}

void FloorView::setTool(ToolPointer tool) {
    tool_ = std::move(tool);
    tip_->hide();
    promptBox_->hide();
    viewport()->update();
    if (!tool_) {
        viewport()->unsetCursor();
    } else if (!tool_->prompt().isEmpty()) {
        emit toolStarted();
        viewport()->setCursor(Qt::CrossCursor);
        setFocus();
        point(visibleScene().middle(), {});
    }
}

void FloorView::turn(int quarters) {
    if (tool_ && tool_->turn(quarters)) {
        point(cursor_, {});
    } else if (!editor_.selected().empty()) {
        editor_.report(editor_.place(tr("Turn %1"), turnedBy(editor_.selected(), quarters)));
    }
}

void FloorView::resizeEvent(QResizeEvent* event) {
    CanvasView::resizeEvent(event);
    if (!steered()) {
        showWhole(content());
    }
}

void FloorView::paintScene(QPainter& painter, const Box& within) {
    const FloorPlan& floor = editor_.floor();
    const double pixel = 1 / painter.worldTransform().m11();
    QPolygonF walls;
    for (const Spot corner : floor.outline) {
        walls.append({corner.x, corner.y});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().colour(Ink::Surface));
    painter.drawPolygon(walls);
    if (floor.floor.backdrop && !backdrop_.isNull()) {
        painter.save();
        painter.setOpacity(0.45);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(rectOf(floor.floor.backdrop->area), backdrop_);
        painter.restore();
    }
    const bool minimap = pixel > 1.01 / zoom();
    const FloorStyle style{pixel, within, minimap ? nullptr : shadeOf_, underlay_ != nullptr};
    const ShapePainter shapes(theme());
    if (underlay_) {
        shapes.paintWithin(painter, underlay_(style), within);
    }
    painter.setOpacity(preview_.empty() ? 1 : 0.3);
    shapes.paintWithin(painter, drawFloor(floor, style), within);
    painter.setOpacity(1);

    Drawing marks;
    const Box reach = within.inset(-4 * pixel, -4 * pixel);
    for (const FloorThing& thing : preview_) {
        if (thing.area.overlaps(reach)) {
            addFloorThing(marks, thing, style);
        }
    }
    for (const FloorThing& thing : editor_.selected()) {
        if (preview_.empty() && thing.area.overlaps(reach)) {
            addSelectionMark(marks, thing, pixel);
        }
    }
    shapes.paintWithin(painter, marks, within);
}

void FloorView::paintOverlay(QPainter& painter) {
    const double pixel = 1 / zoom();
    Drawing drawing;
    if (tool_) {
        tool_->draw(drawing, {pixel, visibleScene(), shadeOf_});
    } else {
        for (const Spot handle : handlesOf(editor_)) {
            drawing.add(Patch{Box{handle.x, handle.y}.inset(-handlePixels * pixel, -handlePixels * pixel), Ink::Surface,
                              0, Ink::Accent, pixel});
        }
        if (preview_.empty() && editor_.selected().size() == 1 && editor_.selected().front().isEquipment()) {
            drawing.add(Patch{editor_.selected().front().serviceArea(), Ink::None, 0, Ink::Accent, pixel, true});
        }
    }
    ShapePainter(theme()).paintWithin(painter, drawing, visibleScene());
}

const FloorThing* FloorView::thingAt(Spot spot) const {
    const FloorThing* found = nullptr;
    for (const FloorThing& thing : editor_.floor().things) {
        if (thing.id != ThingId{} && thing.area.contains(spot.x, spot.y) &&
            (found == nullptr || thing.kind < found->kind)) {
            found = &thing;
        }
    }
    return found;
}

QString FloorView::tipAt(Spot spot) const {
    const FloorThing* thing = tool_ ? nullptr : thingAt(spot);
    if (thing == nullptr) {
        return {};
    }
    const RackShade shade = thing->kind == ThingKind::Rack && shadeOf_ ? shadeOf_({thing->id.value}) : RackShade{};
    return qs(thing->name + "\n" + shade.figure + " " + shade.unit).trimmed();
}

void FloorView::point(Spot spot, Qt::KeyboardModifiers keys) {
    cursor_ = spot;
    tool_->follow({spot, 1 / zoom(), !keys.testAnyFlags(Qt::AltModifier | Qt::ShiftModifier)});
    if (const std::optional<FloorTool::Advice> advice = tool_->advice()) {
        const Box& box = advice->beside;
        tip_->showBeside(QRect(viewAt(box.corner()), viewAt({box.right(), box.y})), advice->tone, advice->headline,
                         advice->detail);
    }
    prompt_->setText(tool_->prompt());
    promptBox_->adjustSize();
    promptBox_->move((viewport()->width() - promptBox_->width()) / 2, 4);
    promptBox_->setVisible(!prompt_->text().isEmpty());
    viewport()->update();
}

void FloorView::put() {
    // The edit that it makes refreshes this view, which would delete it in mid-call.
    ToolPointer tool = std::move(tool_);
    const QScopedValueRollback inView(pointing_, true);
    const int revision = revision_;
    if (tool->put() || revision != revision_) {
        setTool(nullptr);
    } else {
        tool_ = std::move(tool);
        point(cursor_, {});
    }
}

bool FloorView::pressed(Spot spot, const QMouseEvent& event) {
    const QScopedValueRollback inView(pointing_, true);
    const bool left = event.button() == Qt::LeftButton;
    onDrag_ = {};
    if (tool_) {
        point(spot, event.modifiers());
        return true;
    }
    onRelease_ = editor_.selectedIds();
    const std::vector<Spot> handles = handlesOf(editor_);
    const auto handle = std::ranges::find_if(handles, [&](Spot corner) {
        return std::hypot(corner.x - spot.x, corner.y - spot.y) * zoom() < 2 * handlePixels;
    });
    if (handle != handles.end() && left) {
        onDrag_ = [this, index = static_cast<std::size_t>(handle - handles.begin())] {
            return makeHandleTool(editor_, index);
        };
        return true;
    }
    const FloorThing* thing = thingAt(spot);
    const bool adding = left && event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (thing == nullptr) {
        editor_.select(adding ? onRelease_ : ThingIds());
        return false;
    }
    const ThingId id = thing->id;
    const bool selected = onRelease_.erase(id) > 0;
    if (!adding) {
        onRelease_ = {id};
    } else if (!selected) {
        onRelease_.insert(id);
    }
    if (!selected) {
        editor_.select(onRelease_);
    }
    onDrag_ = [this, spot] { return makeMoveTool(editor_, spot); };
    return true;
}

void FloorView::dragged(Spot spot, Qt::KeyboardModifiers keys) {
    if (onDrag_) {
        setTool(std::exchange(onDrag_, {})());
    }
    if (tool_) {
        point(spot, keys);
    }
}

void FloorView::released(Spot /*spot*/, bool wasDragged) {
    const QScopedValueRollback inView(pointing_, true);
    if (tool_) {
        put();
    } else if (!wasDragged) {
        editor_.select(onRelease_);
    }
}

void FloorView::banded(const Box& band, Qt::KeyboardModifiers /*keys*/) {
    const QScopedValueRollback inView(pointing_, true);
    ThingIds ids = editor_.selectedIds();
    for (const FloorThing& thing : editor_.floor().things) {
        const bool enclosed =
            band.contains(thing.area.x, thing.area.y) && band.contains(thing.area.right(), thing.area.bottom());
        if (thing.isSolid() ? thing.area.overlaps(band) : enclosed) {
            ids.insert(thing.id);
        }
    }
    ids.erase(ThingId{});
    editor_.select(ids);
}

void FloorView::cancelled(bool inDrag) {
    if (tool_) {
        setTool(nullptr);
    } else if (!inDrag) {
        editor_.select({});
    }
}

void FloorView::mouseMoveEvent(QMouseEvent* event) {
    CanvasView::mouseMoveEvent(event);
    if (tool_ && event->buttons() == Qt::NoButton) {
        point(sceneAt(event->position()), event->modifiers());
    }
}

void FloorView::mouseDoubleClickEvent(QMouseEvent* event) {
    const FloorThing* thing = tool_ ? nullptr : thingAt(sceneAt(event->position()));
    if (thing != nullptr && thing->kind == ThingKind::Rack && event->modifiers() == Qt::NoModifier) {
        editor_.select({thing->id});
        editor_.openElevation();
    } else {
        mousePressEvent(event);
    }
}

void FloorView::pressArrow(Facing side, Qt::KeyboardModifiers keys) {
    const Floor& floor = editor_.floor().floor;
    const double fine = floor.imperial ? 25.4 : 10;
    const Spot step = stepTo(side, keys.testFlag(Qt::ControlModifier) ? fine : floor.tile.base / 2);
    if (tool_) {
        point(cursor_ + step, keys.testFlag(Qt::ControlModifier) ? Qt::AltModifier : Qt::NoModifier);
        reveal({cursor_.x, cursor_.y});
    } else if (!keys.testFlag(Qt::ShiftModifier)) {
        editor_.selectNeighbour(side, keys.testFlag(Qt::ControlModifier));
    } else if (!editor_.selected().empty()) {
        editor_.report(editor_.place(tr("Move %1"), movedBy(editor_.selected(), step)));
    }
}

void FloorView::keyPressEvent(QKeyEvent* event) {
    if (const std::optional<Facing> side = sideOf(event->key())) {
        pressArrow(*side, event->modifiers());
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        tool_ ? put() : editor_.openElevation();
    } else {
        CanvasView::keyPressEvent(event);
    }
}

} // namespace rackwright
