#include "ui/pages/racks/rack_table.h"

#include "core/facility/power/circuit.h"
#include "core/plan/edits/bulk_edits.h"
#include "core/plan/fields/site_fields.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_table.h"

namespace rackwright {

RackTable::RackTable(Workspace& workspace) : Page(workspace), table_(new FieldTable(workspace, tr("Rack table"))) {
    dress(this, Surface::Panel);
    makeColumn(this)->addWidget(table_);
}

void RackTable::refresh() {
    const auto racks = std::make_shared<const std::vector<Shared<Rack>>>(allRacks(workspace().site()));
    const auto standards = std::make_shared<const Standards>(workspace().site().standards);
    const auto writer = [racks](const std::function<Result<void>(Rack&, const std::string&)>& change) {
        return [=](const Plan& plan, const FieldTable::Values& values) {
            RackIds ids;
            std::map<RackId, std::string> byRack;
            for (const auto& [row, value] : values) {
                byRack.emplace(*ids.insert(racks->at(row)->id).first, value);
            }
            return changeRacks(plan, ids, [&](Rack& rack) { return change(rack, byRack.at(rack.id)); });
        };
    };
    std::vector<FieldTable::Column> columns{
        {declare::ofType(FieldType::Text, {"", "Rack"}), [racks](std::size_t row) { return racks->at(row)->name; },
         writer([](Rack& rack, const std::string& name) -> Result<void> {
             rack.name = name;
             return name.empty() ? fail(tr("A rack needs a name").toStdString()) : Result<void>();
         })}};

    FieldsOf<RackLimits> fields{circuitField(workspace().plan().project.region)};
    for (const char* key : {"racks.units", "racks.air_cooling_kw", "racks.liquid_cooling_kw", "racks.max_kg",
                            "racks.pdu", "racks.cabinet", "racks.width_mm", "racks.depth_mm", "racks.cabinet_kg"}) {
        fields.push_back(*findField(rackFields(), key));
    }
    for (const FieldOf<RackLimits>& field : fields) {
        columns.push_back({withItemsOf(workspace().catalog(), field),
                           [racks, read = field.read](std::size_t row) { return read(racks->at(row)->ownLimits); },
                           writer([this, standards, write = field.write,
                                   feeds = field.key == "racks.feeds"](Rack& rack, const std::string& text) {
                               // Another circuit keeps the number of feeds that the rack had.
                               rack.ownLimits.feeds = feeds && !rack.ownLimits.feeds ? limitsOf(rack, *standards).feeds
                                                                                     : rack.ownLimits.feeds;
                               return write(rack.ownLimits, text, workspace().catalog());
                           }),
                           [racks, standards, read = field.read](std::size_t row) {
                               return read(limitsOf(*racks->at(row), *standards));
                           }});
    }
    table_->setColumns(racks->size(), std::move(columns));
}

} // namespace rackwright
