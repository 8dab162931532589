#pragma once

#include "core/import/inventory/inventory.h"
#include "core/plan/plan.h"

namespace rackwright::inventory {

enum class ChangeKind { Added, Removed, Moved, Changed, Installed };

/// How an import alters one device or rack of a plan that already had equipment.
struct Change {
    ChangeKind kind = ChangeKind::Added;
    std::string name;
    std::string detail;
};

/// How the columns of one table were read.
struct TableReading {
    std::string title;
    /// The program that wrote it, if that is known, and how its file was read.
    std::string source;
    std::string form;

    /// Each heading, or letter, with its field if it has one.
    std::vector<std::pair<std::string, std::optional<Fact>>> columns;
};

/// A plan with an inventory in it, and an account of every row.
struct Import {
    Plan plan;
    /// In the order of their rows, those left out first.
    std::vector<Note> notes;
    Questions questions;
    std::vector<Change> changes;
    /// The racks that the files name.
    std::vector<RackId> racks;
    int devices = 0;
    /// Those with a position.
    int placed = 0;
    int unknownDraws = 0;
    /// The sum of the known draws.
    Power draw;
    /// The devices of an earlier copy that this one no longer lists.
    int missing = 0;
    /// Tables that are read alike appear once.
    std::vector<TableReading> tables;
    /// Devices whose positions are counted from the floor only because nothing says how their racks are numbered.
    std::vector<DeviceId> takenFromFloor;

    int rowsLeftOut() const;
};

/// Puts a device where its position means in a rack that is numbered from the top, or nowhere if that is outside it.
void turnOver(Device& device, int units);

enum class Missing { Remove, Keep };

/// Lays an inventory over a plan's baseline. A device that is already there keeps its id and all that the user gave it,
/// and planned equipment stays where it is. Overlaps are kept, and noted.
Import importInventory(Inventory inventory, const Plan& plan, const Catalog& library,
                       Missing missing = Missing::Remove);

/// Reads files, checks that they are inventories, and imports them.
Result<Import> importFiles(const std::vector<std::string>& paths, const Choices& choices, const Plan& plan,
                           const Catalog& library);

} // namespace rackwright::inventory

namespace rackwright {

template <>
inline constexpr auto namesOf<inventory::ChangeKind> = std::to_array<Named<inventory::ChangeKind>>({
    {inventory::ChangeKind::Added, "added", "Added"},
    {inventory::ChangeKind::Removed, "removed", "Removed"},
    {inventory::ChangeKind::Moved, "moved", "Moved"},
    {inventory::ChangeKind::Changed, "changed", "Changed"},
    {inventory::ChangeKind::Installed, "installed", "Installed"},
});

} // namespace rackwright
