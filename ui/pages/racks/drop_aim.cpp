#include "ui/pages/racks/drop_aim.h"

#include "ui/pages/racks/rack_commands.h"

#include <span>

namespace rackwright {
namespace {

std::span<const RackBoard::Stand> standsOf(const RackBoard& board, RackId rack) {
    return {board.standOf(rack), board.faces};
}

std::optional<Slot> slotUnder(Device device, const RackBoard::Stand& stand, const Standards& standards, double grip,
                              Spot spot) {
    const Spot local = spot - stand.corner;
    // A full-depth device keeps the way it faces, whichever side it is dragged from.
    const Face face = device.type->chassis.fullDepth ? device.slot.value_or(Slot{}).face : stand.geometry.face();
    device.slot = snappedSlot(device, *stand.rack, standards,
                              stand.geometry.unitsAt(local.y) - grip * inRackUnits(device.height()), face);
    if (device.slot && device.type->chassis.halfWidth) {
        device.slot->side = stand.geometry.sideAt(local.x);
    }
    const std::optional<Slot> firstFree = device.slot;
    const Device* chassis = chassisOf(device, *stand.rack);
    for (int bay = 1; chassis != nullptr && bay <= chassis->type->chassis.bays; ++bay) {
        device.slot->bay = bay;
        if (stand.geometry.boxOf(device, *stand.rack).contains(local.x, local.y)) {
            return device.slot;
        }
    }
    return firstFree;
}

/// False if some would be beyond the first or the last rack.
bool keepInStep(Relocations& relocations, const RackBoard& board, const Place& target) {
    const Place origin = std::exchange(relocations.front().place, target);
    const HalfUnits rise = origin.slot && target.slot ? target.slot->bottom - origin.slot->bottom : HalfUnits{};
    for (Relocation& relocation : std::span(relocations).subspan(1)) {
        const Rack* rack = origin.rack
                               ? board.beside(*relocation.place.rack, board.stepsBetween(*origin.rack, *target.rack))
                               : nullptr;
        if (rack == nullptr) {
            return false;
        }
        relocation.place.rack = rack->id;
        if (relocation.place.slot) {
            relocation.place.slot->bottom += rise;
        }
    }
    return true;
}

void addGaps(Drawing& overlay, const RackBoard& board, const Relocations& leaving) {
    for (const Relocation& relocation : leaving) {
        for (const RackBoard::Stand& stand :
             relocation.place.rack ? standsOf(board, *relocation.place.rack) : std::span<const RackBoard::Stand>()) {
            overlay.add(Patch{stand.geometry.boxOf(relocation.device, *stand.rack).moved(stand.corner), Ink::Track, 0.5,
                              Ink::Faint, 0.25, true});
        }
    }
}

void addGhosts(DropAim& aim, const RackBoard& board, const Standards& standards) {
    for (const Relocation& relocation : aim.relocations) {
        const Device device = relocation.unpacked().front();
        for (const RackBoard::Stand& stand : standsOf(board, *relocation.place.rack)) {
            aim.overlay.place(drawGhost(device, stand.geometry.boxOf(device, *stand.rack), aim.tone(),
                                        rulerOf(limitsOf(*stand.rack, standards))),
                              stand.corner.x, stand.corner.y);
        }
    }
}

void addMeters(Drawing& overlay, const RackBoard& board, const Rack& after, const Standards& standards) {
    const RackBoard::Stand& stand = *board.standOf(after.id);
    const RackBudgets before = budgetsOf(*stand.rack, standards);
    const Box area = stand.geometry.meters().moved(stand.corner);
    overlay.add(Patch{area.inset(-0.5, -0.2), Ink::Canvas});
    overlay.place(drawMeters(budgetsOf(after, standards), &before), area.x, area.y);
}

} // namespace

Tone DropAim::tone() const {
    switch (preview.outcome) {
    case DropPreview::Outcome::Fits: return Tone::Good;
    case DropPreview::Outcome::NotAssessed: return Tone::Neutral;
    case DropPreview::Outcome::Unwise: return Tone::Warn;
    default: return Tone::Bad;
    }
}

DropAim aimDrop(const Site& site, const Evaluation& evaluation, std::string_view tenant, const RackBoard& board,
                const Relocations& carried, double grip, bool copy, Spot spot) {
    DropAim aim;
    if (!copy) {
        addGaps(aim.overlay, board, carried);
    }
    const RackBoard::Stand* stand = board.standAt(spot);
    if (stand == nullptr || carried.empty()) {
        constexpr double margin = 14;
        const RackGeometry usual(defaultRackUnits);
        // Only what is in no rack, so that a device that slips from the hand stays where it was.
        aim.inTheOpen = !carried.empty() && racksIn(carried).empty() &&
                        std::ranges::none_of(board.rows, [&](const RackBoard::Row& row) {
                            return row.box.inset(-margin, -margin).contains(spot.x, spot.y);
                        });
        if (aim.inTheOpen) {
            aim.ghost = usual.cabinet().moved(spot - usual.cabinet().middle());
            aim.overlay.add(Patch{aim.ghost, Ink::Wash, 1.1, Ink::Accent, 0.5, true});
        }
        return aim;
    }
    aim.relocations = copy ? asCopies(carried) : carried;
    const Place target{stand->rack->id, slotUnder(aim.relocations.front().device, *stand, site.standards, grip, spot)};
    const auto refuse = [&](const QString& headline, const std::string& cause) {
        aim.preview = {DropPreview::Outcome::Blocked, {}, headline.toStdString(), cause};
    };
    const auto locked = std::ranges::find_if(carried, [&](const Relocation& relocation) {
        return !copy && (relocation.device.locked ||
                         (relocation.place.rack && board.standOf(*relocation.place.rack)->rack->locked));
    });
    if (!keepInStep(aim.relocations, board, target)) {
        aim.relocations.erase(aim.relocations.begin() + 1, aim.relocations.end());
        refuse(RackCommands::tr("No room here"),
               RackCommands::tr("Some of the selection would be in no rack").toStdString());
    } else if (locked != carried.end()) {
        refuse(RackCommands::tr("It cannot be moved"), checkUnlocked(site, {locked->device.id}).error().message);
    } else {
        GroupPreview group = previewRelocations(site, aim.relocations, copy ? RackIds() : racksIn(carried));
        holdToSharedLimits(group, evaluation.site, *evaluation.facility);
        holdToPlacingRules(group, site, aim.relocations, tenant);
        aim.changes = drawChanges(site, group);
        aim.preview = std::move(group.worst);
        for (const auto& [id, after] : group.racks) {
            addMeters(aim.overlay, board, after, site.standards);
        }
    }
    aim.ghost = stand->geometry.boxOf(aim.relocations.front().unpacked().front(), *stand->rack).moved(stand->corner);
    addGhosts(aim, board, site.standards);
    return aim;
}

} // namespace rackwright
