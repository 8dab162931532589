#include "ui/pages/racks/rack_commands.h"

#include "core/base/format.h"
#include "core/design/cluster/cluster_design.h"
#include "core/placement/group_drop.h"
#include "core/placement/placement.h"
#include "core/plan/bounds.h"
#include "core/plan/tenancy.h"
#include "ui/render/qt_text.h"

namespace rackwright {
namespace {

QString counted(std::size_t count, std::string_view noun) {
    return qs(formatCount(static_cast<double>(count), noun));
}

QString nameOf(const Relocations& relocations) {
    return relocations.size() == 1 ? qs(relocations.front().device.name) : counted(relocations.size(), "device");
}

} // namespace

QString RackCommands::selectionName() const {
    if (selection().device) {
        return selection().devices.size() == 1 ? qs(findDevice(site(), *selection().device)->device->name)
                                               : counted(selection().devices.size(), "device");
    }
    return selection().racks.size() == 1 ? tr("rack %1").arg(qs(findRack(site(), *selection().rack)->name))
                                         : counted(selection().racks.size(), "rack");
}

RackIds RackCommands::racksInHand() const {
    return selection().device ? racksIn(relocationsOf(site(), selection().devices)) : selection().racks;
}

std::set<std::int64_t> RackCommands::selectedIds() const {
    std::set<std::int64_t> ids;
    std::ranges::transform(selection().devices, std::inserter(ids, ids.end()), &DeviceId::value);
    std::ranges::transform(selection().racks, std::inserter(ids, ids.end()), &RackId::value);
    return ids;
}

RoomId RackCommands::roomInHand() const {
    return (selection().rack ? *roomHolding(site(), *selection().rack) : site().rooms.front()).id;
}

bool RackCommands::allLocked() const {
    if (!selection().device) {
        return selection().rack && std::ranges::all_of(allRacks(site()), [this](const Shared<Rack>& rack) {
                   return rack->locked || !selection().racks.contains(rack->id);
               });
    }
    return findDevice(site(), *selection().device)->device->locked &&
           std::ranges::all_of(allDevices(site()), [this](const Located& found) {
               return found.device->locked || !selection().devices.contains(found.device->id);
           });
}

bool RackCommands::add(const QString& title, const std::function<Result<Plan>()>& edit) const {
    const std::int64_t lastId = plan().lastId;
    const bool done = workspace_->applyLong(title, edit);
    if (done) {
        selectNew(lastId);
    }
    return done;
}

Relocations RackCommands::relocationsFor(const Dragged& dragged) const {
    if (!dragged.device) {
        const Result<Shared<Equipment>> type = workspace_->catalog().findEquipment(dragged.type);
        if (!type) {
            return {};
        }
        return {{Device{.name = (*type)->info.model, .type = *type}}};
    }
    DeviceIds ids = dragged.along;
    ids.insert(*dragged.device);
    Relocations relocations = relocationsOf(site(), ids);
    const auto held = std::ranges::find_if(relocations, [&](const Relocation& relocation) {
        return relocation.device.id == dragged.device ||
               std::ranges::count(relocation.children, *dragged.device, &Device::id) > 0;
    });
    if (held == relocations.end()) {
        return {};
    }
    std::rotate(relocations.begin(), held, held + 1);
    relocations.erase(std::remove_if(relocations.begin() + 1, relocations.end(),
                                     [](const Relocation& relocation) { return !relocation.place.rack; }),
                      relocations.end());
    return relocations;
}

void RackCommands::put(const Dragged& dragged, const Relocations& aimed, bool copy) const {
    const Catalog& catalog = workspace_->catalog();
    if (!dragged.device) {
        add(tr("Add %1").arg(nameOf(aimed)),
            [&] { return addDevice(plan(), dragged.type, aimed.front().place, catalog); });
    } else if (copy) {
        add(tr("Copy %1").arg(nameOf(aimed)), [&] { return copyToPlaces(plan(), aimed, catalog); });
    } else if (workspace_->apply(tr("Move %1").arg(nameOf(aimed)), moveToPlaces(plan(), aimed))) {
        workspace_->selectDevices(dragged.along, dragged.device);
    }
}

void RackCommands::putAnywhere(const Dragged& dragged) const {
    Relocations relocations = relocationsFor(dragged);
    if (relocations.empty()) {
        return;
    }
    auto& [device, place, children] = relocations.front();
    if (const std::optional<RackId> rack = selection().rack) {
        // A rack that the user picked gets it even over budget. That of the device added last is only tried first.
        const bool picked = !selection().device && !device.type->fillsRack();
        place = placeIn(*findRack(site(), *rack), device, site().standards).value_or(picked ? Place{rack} : Place{});
    }
    const auto search = [this, &relocation = relocations.front()](const Progress&) {
        if (relocation.place.rack) {
            return;
        }
        // Best where the rooms and the plant carry it. Failing that, the findings will say what it overloads.
        const std::string tenant = tenantOf(plan().project, site());
        std::vector<Shared<Rack>> racks = racksThatTake(site(), {relocation}, tenant);
        racks = racks.empty() ? allRacks(site()) : racks;
        for (auto rack = racks.begin(); rack != racks.end() && !relocation.place.rack; ++rack) {
            if (mayShare(relocation.device, **rack, tenant)) {
                relocation.place = placeIn(**rack, relocation.device, site().standards).value_or(Place{});
            }
        }
    };
    if (!workspace_->waitFor(tr("Find a rack"), search)) {
        return;
    }
    if (!place.rack && (device.type->fillsRack() || allRacks(site()).empty())) {
        putInNewRack(dragged);
        return;
    }
    put(dragged, relocations, false);
    if (!place.rack) {
        workspace_->announce(tr("No rack can take %1, so it is in the plan unracked").arg(qs(device.name)));
    }
}

void RackCommands::putInNewRack(const Dragged& dragged) const {
    Relocations relocations = relocationsFor(dragged);
    const auto fill = [&](const Plan& withRack) {
        const Place place{RackId{withRack.lastId}};
        for (Relocation& relocation : relocations) {
            relocation.place = place;
        }
        return dragged.device ? moveToPlaces(withRack, relocations)
                              : addDevice(withRack, dragged.type, place, workspace_->catalog());
    };
    add(tr("Add a rack with %1").arg(nameOf(relocations)),
        [&] { return rackwright::addRack(plan(), roomInHand(), std::nullopt).and_then(fill); });
}

Result<void> RackCommands::addMany(const QString& title, const std::function<Result<Plan>()>& edit) const {
    const std::int64_t lastId = plan().lastId;
    const std::size_t waiting = site().unracked.size();
    return workspace_->tryApplyLong(title, edit).map([&] {
        selectNew(lastId);
        if (const std::size_t now = site().unracked.size(); now > waiting) {
            workspace_->announce(tr("Added to the plan, but not racked: %1").arg(counted(now - waiting, "device")));
        }
    });
}

Result<void> RackCommands::addSeveral(const std::string& type, int count) const {
    return addMany(tr("Add %1").arg(counted(static_cast<std::size_t>(count), "device")),
                   [&] { return addSystems(plan(), type, count, workspace_->catalog()); });
}

void RackCommands::fillWith(const Dragged& dragged) const {
    const Relocations relocations = relocationsFor(dragged);
    if (relocations.empty()) {
        return;
    }
    const auto fill = [&, racks = racksInHand()] {
        Relocation model = relocations.front();
        model.device.name = dragged.device ? model.device.name : Draft(plan()).newDevice(model.device.type).name;
        return fillRacks(plan(), racks, model, workspace_->catalog());
    };
    if (add(tr("Fill with %1").arg(qs(relocations.front().device.type->info.model)), fill)) {
        workspace_->announce(
            tr("Added %1, as many as the limits allow").arg(counted(selection().devices.size(), "device")));
    }
}

void RackCommands::unrack(const DeviceIds& devices) const {
    Relocations relocations = relocationsOf(site(), devices);
    for (Relocation& relocation : relocations) {
        relocation.place = {};
    }
    workspace_->applyLong(tr("Unrack %1").arg(nameOf(relocations)), [&] { return moveToPlaces(plan(), relocations); });
}

void RackCommands::addRack() const {
    add(tr("Add a rack"), [this] { return rackwright::addRack(plan(), roomInHand(), selection().rack); });
}

void RackCommands::placeAutomatically() const {
    if (workspace_->applyLong(tr("Place automatically"), [this] { return placeUnracked(plan()); }) &&
        !site().unracked.empty()) {
        workspace_->complain(tr("No rack can take the last %1").arg(counted(site().unracked.size(), "device")));
    }
}

void RackCommands::remove() const {
    const Selection chosen = selection();
    const QString name = selectionName();
    const DeviceIds waiting = [this] {
        DeviceIds ids;
        std::ranges::transform(site().unracked, std::inserter(ids, ids.end()), &Device::id);
        return ids;
    }();
    if (!workspace_->applyLong(tr("Remove %1").arg(name), [&] {
            return chosen.device ? removeDevices(plan(), chosen.devices) : removeRacks(plan(), chosen.racks);
        })) {
        return;
    }
    if (const auto freed =
            std::ranges::count_if(site().unracked, [&](const Device& device) { return !waiting.contains(device.id); });
        freed > 0) {
        workspace_->announce(tr("Removed %1. What it held stays in the plan, not racked: %2")
                                 .arg(name, counted(static_cast<std::size_t>(freed), "device")));
    }
}

Result<void> RackCommands::duplicate(int times) const {
    const auto copy = [&] {
        if (!selection().device) {
            return copyRacks(plan(), racksOf(site(), selection().racks), times, roomInHand(), plan().catalog);
        }
        const Relocations originals = relocationsOf(site(), selection().devices);
        Relocations copies;
        for (int count = 0; count < times && copies.size() <= bounds::mostDevices; ++count) {
            copies.insert(copies.end(), originals.begin(), originals.end());
        }
        return copyNearOriginals(plan(), site(), std::move(copies));
    };
    const QString title = times == 1 ? tr("Duplicate %1").arg(selectionName())
                                     : tr("Duplicate %1, %2 times").arg(selectionName(), QString::number(times));
    return addMany(title, copy);
}

void RackCommands::duplicateRow() const {
    selectRow();
    add(tr("Duplicate a row"),
        [this] { return copyRacks(plan(), racksOf(site(), selection().racks), 1, roomInHand(), plan().catalog); });
}

void RackCommands::toggleLock() const {
    const bool locked = !allLocked();
    const auto lock = [locked](auto& thing) {
        thing.locked = locked;
        return Result<void>();
    };
    workspace_->applyLong((locked ? tr("Lock %1") : tr("Unlock %1")).arg(selectionName()), [&] {
        return selection().device ? changeDevices(plan(), selection().devices, lock)
                                  : changeRacks(plan(), selection().racks, lock);
    });
}

void RackCommands::blankGaps() const {
    workspace_->applyLong(tr("Fit blanking panels"),
                          [this] { return rackwright::blankGaps(plan(), racksInHand(), workspace_->catalog()); });
}

void RackCommands::nudge(Qt::Key arrow, const RackBoard& board) const {
    if (!selection().device || !selection().rack) {
        return;
    }
    const Dragged dragged{.device = selection().device, .along = selection().devices};
    Relocations relocations = relocationsFor(dragged);
    if (const Result<void> free = checkUnlocked(site(), idsIn(relocations)); !free) {
        workspace_->complain(qs(free.error().message));
        return;
    }
    if (arrow == Qt::Key_Up || arrow == Qt::Key_Down) {
        if (const std::optional<Relocations> moved = nudged(site(), relocations, arrow == Qt::Key_Up)) {
            put(dragged, *moved, false);
        }
        return;
    }
    for (Relocation& relocation : relocations) {
        const Rack* rack = board.beside(*relocation.place.rack, arrow == Qt::Key_Left ? -1 : 1);
        if (rack == nullptr) {
            return;
        }
        // One device alone takes any free units; several keep their pattern or stay.
        relocation.place = relocations.size() == 1 ? aimedAt({relocation}, *rack, site().standards).front().place
                                                   : Place{rack->id, relocation.place.slot};
    }
    put(dragged, relocations, false);
}

} // namespace rackwright
