#include "ui/pages/racks/rack_clipboard.h"

#include "core/import/paste/device_cells.h"
#include "core/placement/group_drop.h"
#include "core/store/plan/plan_file.h"
#include "ui/pages/racks/rack_commands.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/form.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QTemporaryDir>

namespace rackwright {
namespace {

constexpr const char* planFormatName = "application/x-rackwright-plan";
/// "racks", "devices", or "cut" for devices that wait to be moved.
constexpr const char* contentsFormatName = "application/x-rackwright-contents";

Result<QByteArray> bytesOf(const Plan& plan, const Progress& progress) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("clipboard.rackplan"));
    if (!folder.isValid()) {
        return fail("Nothing was copied: " + folder.errorString().toStdString());
    }
    return savePlan(plan, file.fileName(), progress).and_then([&]() -> Result<QByteArray> {
        return file.open(QIODevice::ReadOnly) ? Result<QByteArray>(file.readAll())
                                              : fail(file.errorString().toStdString());
    });
}

Result<Plan> planIn(const QByteArray& bytes) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("clipboard.rackplan"));
    if (!folder.isValid() || !file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()) {
        return fail("Nothing was pasted: there is no room for a temporary file");
    }
    return loadPlan(file.fileName());
}

std::unique_ptr<QMimeData> clippingOf(Workspace& workspace, const QByteArray& contents) {
    const Selection& selection = workspace.selection();
    Result<QByteArray> bytes;
    std::string cells;
    const bool waited =
        workspace.waitFor(RackCommands::tr("Copy"), [&, notation = localNotation()](const Progress& progress) {
            const Plan excerpt = excerptOf(workspace.plan(), selection.racks, selection.devices);
            bytes = bytesOf(excerpt, progress);
            std::vector<Located> devices = listDevices(workspace.site(), "", {});
            std::erase_if(devices, [&](const Located& found) {
                return !selection.devices.contains(found.device->id) &&
                       (found.rack == nullptr || !selection.racks.contains(found.rack->id));
            });
            cells = tabbedText(devices, workspace.site().standards, notation);
        });
    if (waited && !bytes) {
        workspace.complain(qs(bytes.error().message));
    }
    if (!waited || !bytes) {
        return nullptr;
    }
    auto data = std::make_unique<QMimeData>();
    data->setData(planFormatName, *bytes);
    data->setData(contentsFormatName, contents);
    data->setText(qs(cells));
    return data;
}

DeviceIds idsOf(const std::vector<Located>& devices) {
    DeviceIds ids;
    std::ranges::transform(devices, std::inserter(ids, ids.end()),
                           [](const Located& found) { return found.device->id; });
    return ids;
}

/// Swaps what was cut for the very same devices, if they all still wait in this plan.
bool reclaim(Relocations& relocations, const Site& site) {
    const auto swap = [&](Device& device) {
        const auto waiting = std::ranges::lower_bound(site.unracked, device.id, {}, &Device::id);
        if (waiting == site.unracked.end() || waiting->id != device.id || waiting->name != device.name ||
            waiting->type != device.type) {
            return false;
        }
        const std::optional<Slot> slot = device.slot;
        device = *waiting;
        device.slot = slot;
        return true;
    };
    return std::ranges::all_of(relocations, [&](Relocation& relocation) {
        return swap(relocation.device) && std::ranges::all_of(relocation.children, swap);
    });
}

Result<Plan> pasteDevices(const Workspace& workspace, const Plan& clipping, bool wereCut, const RackIds& targets) {
    const Site& site = workspace.site();
    const std::vector<Shared<Rack>> racks = racksOf(site, targets);
    if (racks.empty()) {
        return fail(RackCommands::tr("Select the rack to paste into").toStdString());
    }
    const Relocations originals = relocationsOf(clipping.baseline, idsOf(allDevices(clipping.baseline)));
    if (Relocations same = originals; wereCut && racks.size() == 1 && reclaim(same, site)) {
        return moveToPlaces(workspace.plan(), aimedAt(same, *racks.front(), site.standards));
    }
    Relocations copies;
    for (const Shared<Rack>& rack : racks) {
        std::ranges::move(aimedAt(asCopies(originals), *rack, site.standards), std::back_inserter(copies));
    }
    return copyToPlaces(workspace.plan(), std::move(copies), clipping.catalog);
}

/// Zones and workloads are known by id, which means nothing in another plan.
Plan withoutForeignIds(Plan clipping, const Plan& plan) {
    if (clipping.project == plan.project && clipping.workloads == plan.workloads) {
        return clipping;
    }
    Draft draft(std::move(clipping));
    draft.site().rooms.front().racks = racksFor({.rack = draft.site().standards.rack}, draft.site());
    draft.changeRacks([](const Rack&) { return true; }, [](Rack& rack) { rack.zone.reset(); });
    draft.changeDevices(idsOf(allDevices(draft.site())), [](Device& device) { device.workload.reset(); });
    return std::move(draft).finish();
}

} // namespace

bool copySelection(Workspace& workspace) {
    std::unique_ptr<QMimeData> data = clippingOf(workspace, workspace.selection().device ? "devices" : "racks");
    if (!data) {
        return false;
    }
    QGuiApplication::clipboard()->setMimeData(data.release());
    workspace.announce(RackCommands::tr("Copied %1").arg(RackCommands(workspace).selectionName()));
    return true;
}

void cutSelection(Workspace& workspace) {
    const Selection chosen = workspace.selection();
    std::unique_ptr<QMimeData> data = clippingOf(workspace, chosen.device ? "cut" : "racks");
    const auto cut = [&]() -> Result<Plan> {
        if (chosen.device) {
            Relocations relocations = relocationsOf(workspace.site(), chosen.devices);
            for (Relocation& relocation : relocations) {
                relocation.place = {};
            }
            return moveToPlaces(workspace.plan(), std::move(relocations));
        }
        const DeviceIds held = idsOf(allDevices(excerptOf(workspace.plan(), chosen.racks, {}).baseline));
        return removeRacks(workspace.plan(), chosen.racks).and_then([&](const Plan& plan) {
            return held.empty() ? plan : removeDevices(plan, held);
        });
    };
    const QString name = RackCommands(workspace).selectionName();
    if (data && workspace.applyLong(RackCommands::tr("Cut %1").arg(name), cut)) {
        QGuiApplication::clipboard()->setMimeData(data.release());
        workspace.announce((chosen.device
                                ? RackCommands::tr("Cut %1. Until it is pasted, it stays in the plan, not racked")
                                : RackCommands::tr("Cut %1, with all that it held"))
                               .arg(name));
    }
}

void pasteClipboard(Workspace& workspace) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data == nullptr) {
        workspace.complain(RackCommands::tr("There is nothing to paste"));
        return;
    }
    const RackCommands commands(workspace);
    const QByteArray contents = data->data(contentsFormatName);
    const auto paste = [&, bytes = data->data(planFormatName), text = data->text().toStdString(),
                        notation = localNotation()] {
        if (bytes.isEmpty()) {
            return pasteCells(workspace.plan(), text, {}, workspace.catalog(), notation);
        }
        return planIn(bytes).and_then([&](const Plan& read) {
            const Plan clipping = withoutForeignIds(read, workspace.plan());
            return contents == "racks"
                       ? copyRacks(workspace.plan(), racksFor(workspace.site().standards, clipping.baseline), 1,
                                   commands.roomInHand(), clipping.catalog)
                       : pasteDevices(workspace, clipping, contents == "cut", commands.racksInHand());
        });
    };
    if (const std::int64_t lastId = workspace.plan().lastId; workspace.applyLong(RackCommands::tr("Paste"), paste)) {
        commands.selectNew(lastId);
    }
}

} // namespace rackwright
