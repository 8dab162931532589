#include "core/placement/drop_preview.h"

#include "core/base/text.h"
#include "core/placement/placement.h"
#include "core/plan/occupancy.h"

namespace rackwright {
namespace {

Rack without(DeviceId device, Rack rack) {
    std::erase_if(rack.devices, [device](const Device& other) { return other.id == device; });
    return rack;
}

} // namespace

DropPreview previewDrop(const Device& device, const Rack& rack, const Standards& standards) {
    if (const Result<void> room = checkRoomFor(device, rack, standards); !room) {
        return {DropPreview::Outcome::Blocked, budgetsOf(rack, standards), "No room here", room.error().message};
    }
    Rack fuller = without(device.id, rack);
    insertInOrder(fuller.devices, device);
    DropPreview preview{.after = budgetsOf(fuller, standards)};
    if (const Findings errors = errorsWith(device, fuller, preview.after); !errors.empty()) {
        preview.outcome = DropPreview::Outcome::OverBudget;
        preview.headline = "Over the " + lowered(labelOf(errors.front().resource)) + " budget";
        preview.detail = errors.front().message;
        return preview;
    }
    for (const Budget& budget : {preview.after.power, preview.after.air, preview.after.weight}) {
        const bool assessed = budget.state() != BudgetState::NotAssessed;
        preview.outcome = assessed ? preview.outcome : DropPreview::Outcome::NotAssessed;
        preview.detail += (preview.detail.empty() ? "" : "\n") + budget.label + ": " +
                          (assessed ? budget.marginText() : lowered(budget.marginText()));
    }
    preview.headline = (preview.outcome == DropPreview::Outcome::Fits ? "Fits at " : "Space at ") +
                       spanText(device, rulerOf(preview.after.limits)) + " in " + rack.name;
    return preview;
}

} // namespace rackwright
