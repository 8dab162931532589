#include "ui/pages/floor/floor_editor.h"

#include "core/airflow/vents.h"
#include "core/base/format.h"
#include "core/plan/edits/bulk_edits.h"
#include "ui/render/qt_text.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>

namespace rackwright {
namespace {

ThingIds thingsIn(const Selection& selection) {
    ThingIds ids = selection.things;
    for (const RackId rack : selection.racks) {
        ids.insert({rack.value});
    }
    if (selection.rack) {
        ids.insert({selection.rack->value});
    }
    return ids;
}

std::optional<RoomId> roomOf(const Selection& selection, const Site& site) {
    if (selection.rack) {
        return roomHolding(site, *selection.rack)->id;
    }
    const Plant* unit = selection.things.empty() ? nullptr : findPlant(site, PlantId{selection.things.begin()->value});
    return unit != nullptr ? roomOf(*unit, site) : std::nullopt;
}

} // namespace

RackIds racksAmong(const Things& things) {
    RackIds racks;
    for (const FloorThing& thing : things) {
        if (thing.kind == ThingKind::Rack) {
            racks.insert({thing.id.value});
        }
    }
    return racks;
}

void FloorEditor::readFloor(RoomId room) {
    const Site& site = workspace_.site();
    const Room* found = findRoom(site, room);
    floor_ = floorPlanOf(site, found != nullptr ? *found : site.rooms.front());
    revision_ = workspace_.revision();
}

void FloorEditor::refresh() {
    const RoomId before = floor_.room;
    const ThingIds wanted = thingsIn(workspace_.selection());
    const RoomId room = std::exchange(wanted_, wanted) != wanted
                            ? roomOf(workspace_.selection(), workspace_.site()).value_or(before)
                            : before;
    if (revision_ != workspace_.revision() || room != before) {
        readFloor(room);
    }
    selected_ = thingsOf(floor_, wanted);
    selectedIds_.clear();
    std::ranges::transform(selected_, std::inserter(selectedIds_, selectedIds_.end()), &FloorThing::id);
    if (floor_.room != before) {
        emit roomChanged();
    }
}

void FloorEditor::showRoom(RoomId room) {
    select({});
    readFloor(room);
    emit roomChanged();
}

QString FloorEditor::selectionName() const {
    const bool racks = std::ranges::count(selected_, ThingKind::Rack, &FloorThing::kind) == std::ssize(selected_);
    return qs(selected_.size() == 1 ? selected_.front().name
                                    : formatCount(static_cast<double>(selected_.size()), racks ? "rack" : "thing"));
}

void FloorEditor::select(const ThingIds& things) {
    const RackIds racks = racksAmong(thingsOf(floor_, things));
    ThingIds others = things;
    std::erase_if(others, [&](ThingId id) { return racks.contains({id.value}); });
    workspace_.selectRacks(racks, {}, others);
}

void FloorEditor::selectNeighbour(Facing side, bool extend) {
    const Box from = boundsOf(selected_);
    const FloorThing* nearest = nullptr;
    double least = 0;
    for (const FloorThing& thing : floor_.things) {
        const Spot step = thing.area.middle() - from.middle();
        const double ahead = distanceAhead(Box::between(from.middle(), from.middle()), side,
                                           Box::between(thing.area.middle(), thing.area.middle()));
        // What lies straight ahead comes before what is nearer but aside.
        const double distance = selected_.empty() ? 0 : ahead + 3 * std::abs(rowRunsAcross(side) ? step.x : step.y);
        const bool eligible =
            thing.id != ThingId{} && !selectedIds_.contains(thing.id) && (selected_.empty() || ahead > floorTolerance);
        if (eligible && (nearest == nullptr || distance < least)) {
            nearest = &thing;
            least = distance;
        }
    }
    if (nearest != nullptr) {
        ThingIds ids = extend ? selectedIds_ : ThingIds();
        ids.insert(nearest->id);
        select(ids);
    }
}

void FloorEditor::report(const Result<void>& outcome) const {
    if (!outcome && !Workspace::isCancellation(outcome.error())) {
        workspace_.complain(qs(outcome.error().message));
    }
}

Result<void> FloorEditor::apply(const QString& title, const std::function<Result<Plan>(const Plan&, RoomId)>& edit) {
    const auto assumed = [this] { return std::ranges::count(floor_.things, Placing::Assumed, &FloorThing::placing); };
    const auto before = assumed();
    return workspace_.tryApplyLong(title, [&, room = floor_.room] { return edit(workspace_.plan(), room); }).map([&] {
        if (before > 1 && assumed() == 0) {
            workspace_.announce(
                tr("The layout is no longer an assumption: everything stays where it is drawn, and is checked"));
        }
    });
}

Result<void> FloorEditor::place(const QString& title, const Things& things) {
    return apply(title.arg(selectionName()),
                 [&](const Plan& plan, RoomId room) { return placeThings(plan, room, things); });
}

Result<void> FloorEditor::changeFloor(const QString& title, const std::function<void(Floor&)>& change) {
    Floor changed = findRoom(workspace_.site(), floor_.room)->floor;
    change(changed);
    return workspace_.tryApply(title, setFloor(workspace_.plan(), floor_.room, std::move(changed)));
}

Result<void> FloorEditor::add(const FloorThing& thing) {
    return apply(tr("Add: %1").arg(qs(labelOf(thing.kind))),
                 [&](const Plan& plan, RoomId room) { return air::addThingAmongVents(plan, room, thing); })
        .map([this] { select({{workspace_.plan().lastId}}); });
}

void FloorEditor::duplicate() {
    const std::int64_t lastId = workspace_.plan().lastId;
    const auto copy = [things = selected_](const Plan& plan, RoomId room) {
        return duplicateThings(plan, room, things);
    };
    report(apply(tr("Duplicate %1").arg(selectionName()), copy).map([&] {
        ThingIds copies;
        for (const FloorThing& thing : floor_.things) {
            if (thing.id.value > lastId) {
                copies.insert(thing.id);
            }
        }
        select(copies);
    }));
}

void FloorEditor::remove() {
    const QString name = selectionName();
    const std::size_t waiting = workspace_.site().unracked.size();
    report(apply(tr("Remove %1").arg(name),
                 [ids = selectedIds_](const Plan& plan, RoomId room) { return removeThings(plan, room, ids); }));
    if (const std::size_t now = workspace_.site().unracked.size(); now > waiting) {
        workspace_.announce(tr("Removed %1. What it held stays in the plan, not racked: %2")
                                .arg(name, qs(formatCount(static_cast<double>(now - waiting), "device"))));
    }
}

void FloorEditor::toggleLock() {
    const bool locked = std::ranges::any_of(
        selected_, [](const FloorThing& thing) { return thing.kind == ThingKind::Rack && !thing.locked; });
    report(apply((locked ? tr("Lock %1") : tr("Unlock %1")).arg(selectionName()),
                 [=, racks = racksAmong(selected_)](const Plan& plan, RoomId) {
                     return changeRacks(plan, racks, [&](Rack& rack) {
                         rack.locked = locked;
                         return Result<void>();
                     });
                 }));
}

void FloorEditor::addRoom() {
    if (workspace_.apply(tr("Add a room"), rackwright::addRoom(workspace_.plan()))) {
        showRoom({workspace_.plan().lastId});
    }
}

Result<void> FloorEditor::setBackdrop(const QString& path) {
    const auto refuse = [&](const QString& cause) { return fail((path + ": " + cause).toStdString()); };
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return refuse(file.errorString());
    }
    if (file.size() > bounds::mostBackdropBytes) {
        return refuse(tr("a picture may take at most %1 MB").arg(bounds::mostBackdropBytes / 1'000'000));
    }
    QByteArray bytes = file.readAll();
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    if (reader.format() != "png" && reader.format() != "jpeg") {
        return refuse(tr("this is not a PNG or JPEG picture"));
    }
    QSize size;
    if (!workspace_.waitFor(tr("Read the picture"), [&](const Progress&) { size = reader.read().size(); })) {
        return {};
    }
    if (size.isEmpty()) {
        return refuse(tr("the picture cannot be read: %1").arg(reader.errorString()));
    }
    const Box walls = boundsOf(floor_.outline);
    return changeFloor(tr("Add a background picture"), [&](Floor& floor) {
        floor.backdrop = Backdrop{Shared(bytes.toStdString()),
                                  {walls.x, walls.y, walls.width, walls.width * size.height() / size.width()}};
    });
}

void FloorEditor::openElevation() const {
    if (const RackIds racks = racksAmong(selected_); !racks.empty()) {
        workspace_.selectRack(*racks.begin());
        workspace_.showPage(PageId::Racks);
    }
}

} // namespace rackwright
