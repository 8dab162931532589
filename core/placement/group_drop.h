#pragma once

#include "core/facility/facility.h"
#include "core/placement/drop_preview.h"
#include "core/plan/edits/bulk_edits.h"

namespace rackwright {

/// What would follow from putting several devices down at once.
struct GroupPreview {
    /// Of the rack that comes out worst.
    DropPreview worst;
    /// Each rack that would gain or lose something, as it would be.
    std::map<RackId, Rack> racks;
};

/// Every parcel has a rack, and a slot unless it takes no units. `origins` are the racks that they leave, if any.
GroupPreview previewRelocations(const Site& site, const Relocations& relocations, const RackIds& origins);

/// Marks a drop that its racks take as over budget, if it would overload a room or the plant. `facility` is the site's.
void holdToSharedLimits(GroupPreview& preview, const Site& site, const Facility& facility);

/// Marks a drop that is within every limit as unwise, if it is top-heavy or in another tenant's rack.
void holdToPlacingRules(GroupPreview& preview, const Site& site, const Relocations& relocations,
                        std::string_view tenant);

/// A line for each rack whose draw would change, gainers first: "A02 draws 10.2 → 20.4 kW". The first few only.
std::string drawChanges(const Site& site, const GroupPreview& preview);

/// The racks that would take all of these devices without an error there, in their room or in the plant, in the site's
/// order. `tenant` is whose they are unless they say.
std::vector<Shared<Rack>> racksThatTake(const Site& site, const Relocations& relocations, std::string_view tenant = {});

/// Adds copies of a device, which may be in no plan yet, until each rack is at one of its limits.
Result<Plan> fillRacks(const Plan& plan, const RackIds& racks, const Relocation& model, const Catalog& catalog);

/// Aims devices at a rack: each at its own units where those are free, and otherwise at any free ones.
Relocations aimedAt(Relocations relocations, Rack rack, const Standards& standards);

/// With ids that nothing in a plan has, so that the originals are in their way.
Relocations asCopies(Relocations relocations);

/// Aims each at the nearest free units above its own, or else below.
Relocations besideOriginals(const Site& site, Relocations relocations);

/// Copies them beside their originals. If there is no space for that, they go wherever the racks' limits allow.
Result<Plan> copyNearOriginals(const Plan& plan, const Site& site, Relocations relocations);

/// All moved up or down by the least at which none is blocked; none if there is no such step.
std::optional<Relocations> nudged(const Site& site, Relocations relocations, bool upwards);

RackIds racksIn(const Relocations& relocations);

} // namespace rackwright
