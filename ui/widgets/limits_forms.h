#pragma once

#include "ui/widgets/field_rows.h"

// The rows that edit a site's limits. The facility's pages and the rack inspector share them.
namespace rackwright {

/// The limits of one rack, or with no id of every rack that does not state its own.
FieldTarget<RackLimits> rackLimitsOf(Workspace& workspace, std::optional<RackId> rack);
FieldTarget<RackLimits> zoneLimitsOf(Workspace& workspace, ZoneId zone);
FieldTarget<Standards> standardsOf(Workspace& workspace);
/// With no id, or one that is gone, of the first room.
FieldTarget<RoomLimits> roomLimitsOf(Workspace& workspace, std::optional<RoomId> room = {});

/// A room's name, IT power and cooling.
void addRoomRows(Form& form, Workspace& workspace, std::optional<RoomId> room = {});

/// The electrical code and the power factor.
void addCodeRows(Form& form, Workspace& workspace);

/// The height, cooling and load of racks.
void addRackRows(Form& form, Workspace& workspace, const FieldTarget<RackLimits>& racks);

void addFeedRows(Form& form, Workspace& workspace, const FieldTarget<RackLimits>& racks);

/// The power cap of some devices and, where there is one of them, its cords. They must be in the plan.
void addDevicePowerRows(Form& form, Workspace& workspace, const std::vector<DeviceId>& devices);

/// Those of `keys`, as they read where they are not edited.
template <class Owner>
Working factsOf(const Workspace& workspace, const FieldsOf<Owner>& fields, const Owner& owner,
                const std::vector<std::string_view>& keys) {
    Working facts;
    for (const std::string_view key : keys) {
        const FieldOf<Owner>& field = *findField(fields, key);
        const std::string value = field.read(owner);
        const std::string shown = value.empty()
                                      ? field.shownDefault(workspace.units())
                                      : withItemsOf(workspace.catalog(), field).shown(value, workspace.units());
        facts.push_back({field.label, shown.empty() ? "Not stated" : shown});
    }
    return facts;
}

/// The site's feeds, what they carry, and its electrical code.
Working feedFacts(const Standards& standards);

} // namespace rackwright
