#include "core/plan/edits/rows.h"
#include "ui/pages/racks/rack_commands.h"

namespace rackwright {
namespace {

DeviceIds devicesWhere(const Site& site, const std::function<bool(const Located&)>& chosen) {
    DeviceIds ids;
    for (const Located& found : allDevices(site)) {
        if (chosen(found)) {
            ids.insert(ids.end(), found.device->id);
        }
    }
    return ids;
}

RackIds racksWhere(const Site& site, const std::function<bool(const Rack&)>& chosen) {
    RackIds ids;
    for (const Shared<Rack>& rack : allRacks(site)) {
        if (chosen(*rack)) {
            ids.insert(rack->id);
        }
    }
    return ids;
}

} // namespace

void RackCommands::selectNeighbour(Qt::Key arrow, const RackBoard& board, bool extend) const {
    const Selection before = selection();
    if (board.stands.empty()) {
        return;
    }
    if (arrow == Qt::Key_Left || arrow == Qt::Key_Right || !before.rack) {
        if (const Rack* rack = before.rack ? board.beside(*before.rack, arrow == Qt::Key_Left ? -1 : 1)
                                           : &*board.stands.front().rack) {
            workspace_->selectRacks(extend ? before.racks : RackIds(), rack->id);
        }
        return;
    }
    // The rack itself comes before its top device.
    std::vector<std::optional<DeviceId>> order{std::nullopt};
    for (const Device* device : fromTheTop(*findRack(site(), *before.rack))) {
        order.emplace_back(device->id);
    }
    const auto current = std::ranges::find(order, before.device) - order.begin();
    const auto next = (current + (arrow == Qt::Key_Up ? -1 : 1) + std::ssize(order)) % std::ssize(order);
    if (const std::optional<DeviceId> device = order[static_cast<std::size_t>(next)]) {
        workspace_->selectDevices(extend ? before.devices : DeviceIds(), device);
    } else if (!extend) {
        workspace_->selectRack(before.rack);
    }
}

void RackCommands::selectAll() const {
    DeviceIds inside;
    const auto gather = [&](const Progress&) {
        const RackIds racks = racksInHand();
        inside = devicesWhere(
            site(), [&](const Located& found) { return found.rack != nullptr && racks.contains(found.rack->id); });
    };
    if (!workspace_->waitFor(tr("Select all"), gather)) {
        return;
    }
    if (inside.empty() || inside == selection().devices) {
        workspace_->selectRacks(racksWhere(site(), [](const Rack&) { return true; }), selection().rack);
    } else {
        workspace_->selectDevices(std::move(inside), selection().device);
    }
}

void RackCommands::selectAlike() const {
    const std::string type = findDevice(site(), *selection().device)->device->type->info.id;
    workspace_->selectDevices(
        devicesWhere(site(), [&](const Located& found) { return found.device->type->info.id == type; }),
        selection().device);
}

void RackCommands::selectRow() const {
    for (const RackRow& row : rowsOf(*findRoom(site(), roomInHand()))) {
        RackIds racks;
        std::ranges::transform(row.racks, std::inserter(racks, racks.end()), &Rack::id);
        if (racks.contains(*selection().rack)) {
            workspace_->selectRacks(racks, selection().rack);
            return;
        }
    }
}

void RackCommands::selectNew(std::int64_t lastId) const {
    if (const RackIds racks = racksWhere(site(), [&](const Rack& rack) { return rack.id.value > lastId; });
        !racks.empty()) {
        workspace_->selectRacks(racks);
    } else if (plan().lastId > lastId) {
        workspace_->selectDevices(
            devicesWhere(site(), [&](const Located& found) { return found.device->id.value > lastId; }));
    }
}

} // namespace rackwright
