#include "tests/support/editing.h"

#include "core/facility/floor/floor_moves.h"
#include "core/import/paste/device_cells.h"
#include "core/placement/group_drop.h"
#include "core/plan/occupancy.h"
#include "tests/support/dice.h"

namespace rackwright::test {
namespace {

Result<Plan> editDevices(const Plan& plan, const Site& site, Dice& dice) {
    const std::array types{"server-1u-half-width", "chassis-2u-4-node", "server-node", "patch-24-lc-half-u",
                           "reserved"};
    const Shared<Rack> rack = dice.among(allRacks(site));
    const std::vector<Located> devices = allDevices(site);
    if (devices.empty() || dice.below(4) == 0) {
        return addDevice(plan, dice.among(types), {rack->id}, builtInCatalog());
    }
    const DeviceIds chosen = dice.some(devices, [](const Located& found) { return found.device->id; });
    const Relocations relocations = relocationsOf(site, chosen);
    const auto change = [&](const std::function<void(Device&)>& how) {
        return changeDevices(plan, chosen, [&](Device& device) {
            how(device);
            return Result<void>();
        });
    };
    switch (dice.below(9)) {
    case 0: return moveToPlaces(plan, aimedAt(relocations, *rack, site.standards));
    case 1: return copyToPlaces(plan, aimedAt(asCopies(relocations), *rack, site.standards), plan.catalog);
    case 2: return copyToPlaces(plan, besideOriginals(site, asCopies(relocations)), plan.catalog);
    case 3: return moveToPlaces(plan, nudged(site, relocations, dice.below(2) == 0).value_or(Relocations()));
    case 4: return nameDevices(plan, chosen, "{rack}-u{u} “{A}”");
    case 5: return removeDevices(plan, chosen);
    case 6: return change([&](Device& device) { device.locked = dice.below(4) == 0; });
    case 7: return change([&](Device& device) { device.tenant = "O'Neil & " + std::to_string(dice.below(3)); });
    default: return setCell(plan, *chosen.begin(), DeviceColumn::Position, std::to_string(1 + dice.below(42)));
    }
}

Result<Plan> editRacks(const Plan& plan, const Site& site, Dice& dice) {
    const RackIds chosen = dice.some(allRacks(site), [](const Shared<Rack>& rack) { return rack->id; });
    switch (dice.below(6)) {
    case 0: return copyRacks(plan, racksOf(site, chosen), 1, dice.among(site.rooms).id, plan.catalog);
    case 1: return nameRacks(plan, chosen, "R" + std::to_string(dice.below(9)) + "-{01}");
    case 2: return mirrorRacks(plan, chosen);
    case 3: return blankGaps(plan, {*chosen.begin()}, builtInCatalog());
    case 4: return removeRacks(plan, chosen);
    default:
        return changeRacks(plan, chosen, [&](Rack& rack) {
            rack.locked = dice.below(5) == 0;
            rack.ownLimits.numbering = dice.below(2) == 0 ? Numbering::TopDown : Numbering::BottomUp;
            return Result<void>();
        });
    }
}

Result<Plan> editFloor(const Plan& plan, const Site& site, Dice& dice) {
    const FloorPlan floor = floorPlanOf(site, dice.among(site.rooms));
    // Steps of an inch and a third, which no binary or decimal fraction holds exactly.
    const Spot step{(dice.below(400) - 200) * 25.4 * 4 / 3, (dice.below(400) - 200) * 25.4 * 4 / 3};
    if (floor.things.empty() || dice.below(4) == 0) {
        const FloorThing specimen = specimenOf(dice.among(namesOf<ThingKind>).value, site.standards);
        return addThing(plan, floor.room, movedBy({specimen}, step).front());
    }
    const ThingIds chosen = dice.some(floor.things, [](const FloorThing& thing) { return thing.id; });
    Floor walled = floor.floor;
    walled.outline = stretchedTo(floor.outline, 20'000 + step.x, 15'000 + step.y);
    walled.imperial = dice.below(2) == 0;
    RowLayout rows = usualLayout(floor, {});
    rows.pattern.containment = ThingKind::HotAisle;
    switch (dice.below(9)) {
    case 0: return site.rooms.size() < 3 ? addRoom(plan) : removeRoom(plan, floor.room);
    case 1: return setFloor(plan, floor.room, walled);
    case 2: return layOutRows(plan, floor.room, {}, rows);
    case 3: return releaseThings(plan, chosen, dice.among(site.rooms).id);
    case 4: return removeThings(plan, floor.room, chosen);
    case 5: return placeThings(plan, floor.room, turnedBy(thingsOf(floor, chosen), 1));
    default: return placeThings(plan, floor.room, movedBy(thingsOf(floor, chosen), step));
    }
}

std::optional<Located> named(const Site& site, std::string_view name) {
    const std::vector<Located> devices = allDevices(site);
    const auto found = std::ranges::find_if(devices, [&](const Located& one) { return one.device->name == name; });
    return found == devices.end() ? std::nullopt : std::optional(*found);
}

} // namespace

DeviceId deviceNamed(const Plan& plan, std::string_view name) {
    const Site site = siteOf(plan);
    const std::optional<Located> found = named(site, name);
    if (!found) {
        throw std::runtime_error("no device is named " + std::string(name));
    }
    return found->device->id;
}

std::string whereIs(const Plan& plan, std::string_view name) {
    const Site site = siteOf(plan);
    const std::optional<Located> found = named(site, name);
    if (!found || found->rack == nullptr) {
        return found ? "unracked" : "absent";
    }
    return found->rack->name + " " + spanText(*found->device, rulerOf(limitsOf(*found->rack, site.standards)));
}

std::vector<std::string> rackNames(const Plan& plan) {
    std::vector<std::string> names;
    for (const Shared<Rack>& rack : allRacks(siteOf(plan))) {
        names.push_back(rack->name);
    }
    return names;
}

Plan withDeviceAt(const Plan& plan, std::size_t rack, std::string_view type, double position, Face face) {
    return must(addDevice(plan, type, {rackAt(plan, rack), slotAt(position, face)}, builtInCatalog()));
}

Result<Plan> randomEditorEdit(const Plan& plan, std::mt19937& random) {
    Dice dice(random);
    const Site site = siteOf(plan);
    switch (allRacks(site).empty() ? 0 : dice.below(10)) {
    case 0:
    case 1:
    case 2: return randomEdit(plan, random);
    case 3: return editRacks(plan, site, dice);
    case 4:
    case 5: return editFloor(plan, site, dice);
    default: return editDevices(plan, site, dice);
    }
}

} // namespace rackwright::test
