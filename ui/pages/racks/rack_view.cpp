#include "ui/pages/racks/rack_view.h"

#include "core/base/format.h"
#include "core/plan/tenancy.h"
#include "ui/render/shape_painter.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace rackwright {
namespace {

/// Pixels to the millimetre above which a rack shows its lettering, its devices, and their colours at all.
constexpr double legibleScale = 1.7;
constexpr double plainScale = 0.8;
constexpr double silhouetteScale = 0.07;

bool adds(Qt::KeyboardModifiers keys) {
    return keys.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
}

template <class Ids>
Ids toggled(Ids ids, typename Ids::value_type id) {
    if (ids.erase(id) == 0) {
        ids.insert(id);
    }
    return ids;
}

} // namespace

RackView::RackView(Workspace& workspace)
    : CanvasView(0.01, 16), workspace_(workspace), commands_(workspace), tip_(new DragTip(this)) {
    setAccessibleName(tr("Rack elevations"));
    setAcceptDrops(true);

    connect(&workspace, &Workspace::planReplaced, this, [this] {
        release();
        fitRow();
    });
}

void RackView::refresh() {
    if (std::exchange(revision_, workspace_.revision()) != workspace_.revision()) {
        clearAim();
        arrange();
    }
    const Selection& selection = workspace_.selection();

    if ((shown_.rack != selection.rack || shown_.device != selection.device) && !pointing_) {
        revealSelection();
    }
    shown_ = {selection.rack, selection.device};
    invalidate();
}

void RackView::setFaces(std::vector<Face> faces) {
    const RackBoard::Stand* middle = board_.standAt(visibleScene().middle());
    const std::optional<RackId> inView = middle != nullptr ? std::optional(middle->rack->id) : std::nullopt;
    faces_ = std::move(faces);
    arrange();
    if (const RackBoard::Stand* stand = inView && steered() ? board_.standOf(*inView) : nullptr) {
        reveal(stand->box());
    }
}

void RackView::setShading(DeviceShading shading) {
    shading_ = std::move(shading);
    invalidate();
}

void RackView::arrange() {
    const auto firstHeight = [this] {
        return board_.rows.empty() ? 0 : board_.rows.front().box.bottom() - board_.bounds.y;
    };
    const double before = firstHeight();
    board_ = boardOf(workspace_.site(), faces_);
    setContent(board_.bounds);
    if (!steered() && firstHeight() != before) {
        fitRow();
    }
}

void RackView::fitRow() {
    constexpr double smallest = 2;
    constexpr double largest = 5;
    if (!board_.rows.empty()) {
        look(std::clamp((viewport()->height() - 1) / (board_.rows.front().box.bottom() + 1 - content().y), smallest,
                        largest),
             content().corner(), {});
    }
}

void RackView::showRow(std::size_t row) {
    const Box& box = board_.rows.at(row).box;
    steer(std::max(zoom(), legibleScale), box.corner() + content().corner(), {});
}

void RackView::revealSelection() {
    const Selection& selection = workspace_.selection();
    const RackBoard::Stand* stand = selection.rack ? board_.standOf(*selection.rack) : nullptr;
    if (stand == nullptr) {
        return;
    }
    if (zoom() < plainScale && selection.devices.size() + selection.racks.size() == 1) {
        steer(viewport()->height() / (stand->box().height + 12), stand->box().middle(), viewport()->rect().center());
    }
    const std::optional<Located> found =
        selection.device ? findDevice(workspace_.site(), *selection.device) : std::nullopt;
    const bool fitsWhole = stand->box().height * zoom() <= viewport()->height() + 2;
    reveal(fitsWhole || !found
               ? stand->box().inset(-2, 0)
               : stand->geometry.boxOf(*found->device, *stand->rack).moved(stand->corner).inset(-6, -6));
}

QPoint RackView::pointAt(RackId rack, double unit) const {
    const RackBoard::Stand& stand = *board_.standOf(rack);
    const Box well = stand.geometry.well().moved(stand.corner);
    return viewAt({well.middle().x, well.bottom() - (unit - 0.5) * RackGeometry::unit});
}

void RackView::resizeEvent(QResizeEvent* event) {
    CanvasView::resizeEvent(event);
    if (!steered()) {
        fitRow();
    }
}

void RackView::addStand(Drawing& drawing, const RackBoard::Stand& stand, double scale) const {
    const Rack& rack = *stand.rack;
    if (scale < silhouetteScale || !shading_.inksOf) {
        drawing.add(Patch{stand.geometry.cabinet().moved(stand.corner), Ink::Faint});
    } else if (scale < plainScale) {
        addSilhouette(drawing, rack, stand.geometry, stand.corner, shading_.inksOf(rack));
    } else {
        const RackBudgets budgets = budgetsOf(rack, workspace_.site().standards);
        drawing.place(
            drawElevation(
                rack, budgets,
                {.face = stand.geometry.face(), .detailed = scale >= legibleScale, .inkOf = shading_.inksOf(rack)}),
            stand.corner.x, stand.corner.y);
        if (stand.geometry.face() == faces_.front()) {
            drawing.place(drawMeters(budgets), stand.corner.x, stand.corner.y + stand.geometry.meters().y);
        }
    }
}

void RackView::addMarks(Drawing& drawing, const RackBoard::Stand& stand, double scale) const {
    const Selection& selection = workspace_.selection();
    const Box cabinet = stand.geometry.cabinet().moved(stand.corner);
    const auto outline = [&](const Box& box, Ink ink) {
        if (scale < plainScale) {
            drawing.add(Patch{box.inset(-0.7 / scale, -0.7 / scale), ink});
        } else {
            drawing.add(Patch{box.inset(-0.4, -0.4), Ink::None, 1.1, ink, std::max(0.75, 1.5 / scale)});
        }
    };
    if (takers_.contains(stand.rack->id)) {
        outline(cabinet, Ink::Good);
        drawing.add(Lettering{{cabinet.x, stand.corner.y, cabinet.width * 0.62, cabinet.y - stand.corner.y},
                              "✓",
                              3.3,
                              Ink::Good,
                              Align::Right,
                              true});
    } else if (selection.racks.contains(stand.rack->id)) {
        outline(cabinet, Ink::Accent);
    }
    for (std::size_t index = 0; selection.device && scale >= silhouetteScale && index < stand.rack->devices.size();
         ++index) {
        if (const Device& device = stand.rack->devices[index]; selection.devices.contains(device.id)) {
            const Box box = stand.geometry.boxOf(device, *stand.rack).moved(stand.corner);
            outline(box, Ink::Accent);
            if (scale >= legibleScale) {
                drawing.add(Patch{box.inset(0.15, 0.15), Ink::None, 0.5, Ink::OnFill, 0.35});
            }
        }
    }
}

void RackView::paintScene(QPainter& painter, const Box& within) {
    const double scale = painter.worldTransform().m11();
    const Box reach = within.inset(-2 - 2 / scale, -2 - 2 / scale);
    Drawing drawing;
    for (const RackBoard::Row& row : board_.rows) {
        if (board_.rows.size() > 1 && RackBoard::captionOf(row).overlaps(within)) {
            drawing.add(Lettering{RackBoard::captionOf(row), row.title, std::clamp(11 / scale, 3.2, 8.0), Ink::Muted,
                                  Align::Left, true});
        }
    }
    for (const RackBoard::Stand& stand : board_.stands) {
        if (stand.box().overlaps(reach)) {
            addStand(drawing, stand, scale);
            addMarks(drawing, stand, scale);
        }
    }
    ShapePainter(theme()).paintWithin(painter, drawing, within);
}

void RackView::paintOverlay(QPainter& painter) {
    if (hover_) {
        ShapePainter(theme()).paintWithin(painter, hover_->aim.overlay, visibleScene());
    }
}

std::pair<const RackBoard::Stand*, const Device*> RackView::hitAt(Spot spot) const {
    const RackBoard::Stand* stand = board_.standAt(spot);
    return {stand, stand != nullptr ? deviceAt(*stand->rack, stand->geometry, spot - stand->corner) : nullptr};
}

QString RackView::tipAt(Spot spot) const {
    const auto [stand, device] = hitAt(spot);
    if (device == nullptr) {
        return stand != nullptr ? qs(stand->rack->name) : QString();
    }
    const Ruler ruler = rulerOf(limitsOf(*stand->rack, workspace_.site().standards));
    return qs(device->name + " · " + stand->rack->name + " " + spanText(*device, ruler) + "\n" +
              device->type->info.name());
}

bool RackView::pressed(Spot spot, const QMouseEvent& event) {
    const QScopedValueRollback inView(pointing_, true);
    const auto [stand, device] = hitAt(spot);
    const Selection selection = workspace_.selection();
    const bool adding = adds(event.modifiers()) && event.button() == Qt::LeftButton;
    if (device == nullptr) {
        const std::optional<RackId> rack = stand != nullptr ? std::optional(stand->rack->id) : std::nullopt;
        if (adding && rack && !selection.device) {
            workspace_.selectRacks(toggled(selection.racks, *rack));
        } else if (!adding && (event.button() == Qt::LeftButton || !rack || !selection.racks.contains(*rack))) {
            workspace_.selectRack(rack);
        }
        return false;
    }
    const bool selected = selection.devices.contains(device->id);
    const Box box = stand->geometry.boxOf(*device, *stand->rack).moved(stand->corner);
    // Ctrl both adds to a selection and copies in a drag, so which it is waits for the release.
    grab_ = {{.device = device->id,
              .grip = (box.bottom() - spot.y) / box.height,
              .along = selected ? selection.devices : DeviceIds()},
             adding ? toggled(selection.devices, device->id) : DeviceIds{device->id}};
    if (!adding) {
        workspace_.selectDevices(grab_->dragged.along, device->id);
    }
    return true;
}

void RackView::dragged(Spot /*spot*/, Qt::KeyboardModifiers /*keys*/) {
    const Dragged carried = std::exchange(grab_, std::nullopt)->dragged;
    const Relocations relocations = commands_.relocationsFor(carried);
    endGesture();
    if (!relocations.empty()) {
        runDrag(this, carried,
                relocations.size() == 1 ? qs(relocations.front().device.name)
                                        : qs(formatCount(static_cast<double>(relocations.size()), "device")));
        clearAim();
    }
}

void RackView::released(Spot /*spot*/, bool /*wasDragged*/) {
    const QScopedValueRollback inView(pointing_, true);
    workspace_.selectDevices(std::exchange(grab_, std::nullopt)->onRelease);
}

void RackView::banded(const Box& band, Qt::KeyboardModifiers keys) {
    RackIds racks;
    DeviceIds devices;
    for (const RackBoard::Stand& stand : board_.stands) {
        const Box cabinet = stand.geometry.cabinet().moved(stand.corner);
        if (band.overlaps(cabinet) && band.y <= cabinet.y && band.bottom() >= cabinet.bottom()) {
            racks.insert(stand.rack->id);
        }
        for (std::size_t index = 0; racks.empty() && band.overlaps(cabinet) && index < stand.rack->devices.size();
             ++index) {
            if (const Device& device = stand.rack->devices[index];
                stand.geometry.boxOf(device, *stand.rack).moved(stand.corner).overlaps(band)) {
                devices.insert(device.id);
            }
        }
    }
    if (Selection before = workspace_.selection(); adds(keys)) {
        racks.empty() ? devices.merge(before.devices) : racks.merge(before.racks);
    }
    const QScopedValueRollback inView(pointing_, true);
    racks.empty() ? workspace_.selectDevices(devices) : workspace_.selectRacks(racks);
}

void RackView::cancelled(bool inDrag) {
    if (!inDrag) {
        workspace_.selectRack(std::nullopt);
    }
}

void RackView::keyPressEvent(QKeyEvent* event) {
    const auto key = static_cast<Qt::Key>(event->key());
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_Left && key != Qt::Key_Right) {
        CanvasView::keyPressEvent(event);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        commands_.nudge(key, board_);
        revealSelection();
    } else {
        commands_.selectNeighbour(key, board_, event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void RackView::dragEnterEvent(QDragEnterEvent* event) {
    const std::optional<Dragged> carried = draggedIn(event->mimeData());
    event->setAccepted(carried.has_value());
    if (!carried) {
        return;
    }
    hover_ = {*carried, commands_.relocationsFor(*carried)};
    search_.start([site = workspace_.site(), relocations = hover_->carried,
                   tenant = workspace_.evaluation().tenant] { return racksThatTake(site, relocations, tenant); },
                  [this](std::vector<Shared<Rack>> racks) {
                      const RackIds origins = racksIn(hover_->carried);
                      std::erase_if(racks, [&](const Shared<Rack>& rack) { return origins.contains(rack->id); });
                      for (const Shared<Rack>& rack : racks) {
                          takers_.insert(rack->id);
                      }
                      hover_->elsewhere = std::move(racks);
                      invalidate();
                      aim();
                  });
    follow(*event);
}

void RackView::dragMoveEvent(QDragMoveEvent* event) {
    follow(*event);
    event->setDropAction(event->proposedAction());
    event->setAccepted(hover_ && hover_->aim.droppable());
}

void RackView::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    clearAim();
}

void RackView::dropEvent(QDropEvent* event) {
    follow(*event);
    const std::optional<Hover> hover = hover_;
    clearAim();
    if (hover && hover->aim.droppable()) {
        event->acceptProposedAction();
        setFocus();
        const QScopedValueRollback inView(pointing_, true);
        hover->aim.inTheOpen ? commands_.putInNewRack(hover->dragged)
                             : commands_.put(hover->dragged, hover->aim.relocations, hover->copy);
    }
}

void RackView::follow(const QDropEvent& event) {
    if (hover_) {
        hover_->point = event.position().toPoint();
        hover_->copy = event.proposedAction() == Qt::CopyAction;
        scrollTowards(hover_->point, [this] { aim(); });
        aim();
    }
}

void RackView::aim() {
    hover_->aim =
        aimDrop(workspace_.site(), workspace_.evaluation(), tenantOf(workspace_.plan().project, workspace_.site()),
                board_, hover_->carried, hover_->dragged.grip, hover_->copy, sceneAt(hover_->point));
    const DropAim& drop = hover_->aim;
    const QRect ghost(viewAt(drop.ghost.corner()), viewAt({drop.ghost.right(), drop.ghost.bottom()}));
    if (drop.inTheOpen) {
        tip_->showBeside(ghost, Tone::Good, tr("Add a rack for it"), tr("It takes the next free name."));
    } else if (drop.relocations.empty()) {
        tip_->hide();
    } else {
        tip_->showBeside(
            ghost, drop.tone(), qs(drop.preview.headline), qs(drop.preview.detail),
            (qs(drop.changes) + "\n" + (drop.tone() == Tone::Bad ? elsewhereText() : QString())).trimmed());
    }
    viewport()->update();
}

QString RackView::elsewhereText() const {
    if (!hover_->elsewhere) {
        return {};
    }
    std::vector<std::string> names;
    for (const Shared<Rack>& rack : *hover_->elsewhere) {
        if (rack->id != hover_->aim.relocations.front().place.rack) {
            names.push_back(rack->name);
        }
    }
    return names.empty() ? tr("No other rack can take it") : tr("Fits in %1").arg(qs(listed(names, 3)));
}

void RackView::clearAim() {
    if (!std::exchange(hover_, std::nullopt)) {
        return;
    }
    search_.cancel();
    scrollTowards(std::nullopt);
    tip_->hide();
    takers_.clear();
    invalidate();
}

} // namespace rackwright
