#include "core/export/files/plan_tables.h"

#include "core/assess/summary.h"
#include "core/import/inventory/table.h"
#include "core/network/role_text.h"
#include "core/plan/occupancy.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/catalog/item_editing.h"

#include <set>

namespace rackwright::exports {
namespace {

using inventory::Fact;

/// Each with the unit that its heading names. The first twelve are always written.
constexpr std::size_t usualColumns = 12;
constexpr auto columns = std::to_array<std::pair<Fact, std::string_view>>({
    {Fact::Room, ""},         {Fact::Rack, ""},         {Fact::Position, ""},     {Fact::Height, "U"},
    {Fact::Face, ""},         {Fact::Name, ""},         {Fact::Manufacturer, ""}, {Fact::Model, ""},
    {Fact::Power, "W"},       {Fact::Weight, "kg"},     {Fact::Depth, ""},        {Fact::Status, ""},
    {Fact::Role, ""},         {Fact::Serial, ""},       {Fact::AssetTag, ""},     {Fact::Tenant, ""},
    {Fact::Notes, ""},        {Fact::Gpus, ""},         {Fact::Measured, "W"},    {Fact::MeasuredBasis, ""},
    {Fact::Cap, "W"},         {Fact::Cords, ""},        {Fact::Tier, ""},         {Fact::Phase, ""},
    {Fact::Half, ""},         {Fact::Bay, ""},          {Fact::RackHeight, "U"},  {Fact::RackCooling, "kW"},
    {Fact::RackLoad, "kg"},   {Fact::RackWeight, "kg"}, {Fact::RackPhase, ""},    {Fact::Numbering, ""},
    {Fact::Feeds, ""},        {Fact::Circuits, ""},     {Fact::Volts, ""},        {Fact::Amps, ""},
    {Fact::Phases, ""},       {Fact::Code, ""},         {Fact::PowerFactor, ""},  {Fact::CatalogId, ""},
    {Fact::CatalogEntry, ""},
});

class InventoryRows {
public:
    InventoryRows(const Plan& plan, const RowReader& read) : plan_(plan), site_(siteOf(plan)), read_(read) {}

    void write() {
        for (const Room& room : site_.rooms) {
            for (const Shared<Rack>& rack : room.racks) {
                const Row shared = rowOf(room, *rack);
                for (const Device& device : rack->devices) {
                    add(shared, &device);
                }
                if (rack->devices.empty()) {
                    add(shared, nullptr);
                }
            }
        }
        for (const Device& device : site_.unracked) {
            add({}, &device);
        }
    }

private:
    using Row = std::array<CellValue, namesOf<Fact>.size()>;

    static CellValue& at(Row& row, Fact field) { return row.at(static_cast<std::size_t>(field)); }
    static CellValue positive(int count) { return count > 0 ? CellValue(static_cast<double>(count)) : CellValue(); }

    Row rowOf(const Room& room, const Rack& rack) const {
        const RackLimits limits = limitsOf(rack, site_.standards);
        Row row;
        at(row, Fact::Room) = text(room.name);
        at(row, Fact::Rack) = text(rack.name);
        at(row, Fact::RackHeight) = number(limits.units);
        at(row, Fact::RackCooling) = number(limits.airCooling, inKilowatts);
        at(row, Fact::RackLoad) = number(limits.maxLoad, inKilograms);
        at(row, Fact::RackPhase) = positive(rack.phase);
        at(row, Fact::RackWeight) = limits.cabinetMass ? CellValue(inKilograms(*limits.cabinetMass)) : CellValue();
        at(row, Fact::Numbering) = text(limits.numbering ? keyOf(*limits.numbering) : "");
        if (const std::optional<Feeds>& feeds = limits.feeds) {
            const Circuit& circuit = feeds->circuit;
            at(row, Fact::Feeds) = positive(feeds->sources);
            at(row, Fact::Circuits) = positive(feeds->circuitsPerSource);
            at(row, Fact::Volts) = inVolts(circuit.voltage);
            at(row, Fact::Amps) = inAmperes(circuit.rating);
            at(row, Fact::Phases) =
                circuit.wiring ? text(std::to_string(circuit.phases) + " " + std::string(keyOf(*circuit.wiring)))
                               : positive(circuit.phases);
            at(row, Fact::Code) = text(site_.standards.code ? labelOf(*site_.standards.code) : "");
            at(row, Fact::PowerFactor) = site_.standards.powerFactor;
        }
        return row;
    }

    void addType(Row& row, const Equipment& type) {
        at(row, Fact::Manufacturer) = text(type.info.vendor);
        at(row, Fact::Model) = text(type.info.model);
        at(row, Fact::Depth) = text(type.chassis.fullDepth ? "yes" : "no");
        at(row, Fact::Gpus) = positive(type.accelerators());
        at(row, Fact::CatalogId) = text(type.info.id);
        // A type that is not built in travels with its first device.
        if (const Catalog item = itemOf(plan_.catalog, type.info.id);
            written_.insert(type.info.id).second && item != itemOf(builtInCatalog(), type.info.id)) {
            at(row, Fact::CatalogEntry) = catalogToJson(withWhatTheyNeed(item, plan_.catalog));
        }
    }

    static void addDevice(Row& row, const Device& device) {
        at(row, Fact::Name) = text(device.name);
        at(row, Fact::Height) = device.heightAssumed() ? CellValue() : inRackUnits(device.height());
        at(row, Fact::Power) = number(device.ownDraw ? device.ownDraw : device.type->draw.sustained, inWatts);
        at(row, Fact::Weight) = number(device.mass(), inKilograms);
        at(row, Fact::Tenant) = text(device.tenant);
        at(row, Fact::Cords) = text(cordsText(device.cords));
        at(row, Fact::Tier) = text(roleText(device));
        at(row, Fact::Phase) = positive(device.phase);
        at(row, Fact::Cap) = device.cap ? inWatts(device.cap->limit) : CellValue();
        if (device.slot) {
            at(row, Fact::Position) = positionOf(*device.slot);
            at(row, Fact::Face) = text(labelOf(device.slot->face));
            at(row, Fact::Half) = text(device.type->chassis.halfWidth ? keyOf(device.slot->side) : "");
            at(row, Fact::Bay) = positive(device.slot->bay);
        }
        const DeviceRecord record = device.record ? **device.record : DeviceRecord{};
        at(row, Fact::Status) = text(device.planned() ? "Planned" : record.status);
        at(row, Fact::Role) = text(record.role);
        at(row, Fact::Serial) = text(record.serial);
        at(row, Fact::AssetTag) = text(record.assetTag);
        at(row, Fact::Notes) = text(record.notes);
        if (device.measured) {
            at(row, Fact::Measured) = inWatts((*device.measured)->peak);
            at(row, Fact::MeasuredBasis) = text((*device.measured)->basis);
        }
    }

    void add(Row row, const Device* device) {
        if (device != nullptr) {
            addType(row, *device->type);
            addDevice(row, *device);
        }
        TableRow values;
        values.reserve(columns.size());
        for (const auto& [field, unit] : columns) {
            CellValue& value = at(row, field);
            if (const ShownUnit shown = site_.standards.shownIn.unit(unit); shown.name != unit && value.number) {
                value.number = withoutNoise(shown.of(*value.number));
            }
            values.push_back({std::move(value)});
        }
        read_(values);
    }

    const Plan& plan_;
    Site site_;
    const RowReader& read_;
    std::set<std::string> written_;
};

CellValue thousandths(std::optional<double> figure) {
    return figure ? CellValue(std::round(*figure * 1000) / 1000) : CellValue();
}

CellValue thousandths(std::optional<double> figure, ShownUnit unit) {
    return thousandths(figure ? std::optional(unit.of(*figure)) : std::nullopt);
}

Table rackLoads(const Evaluation& evaluation) {
    const std::string weight(evaluation.shownIn().unit("kg").name);
    // No heading here is one of an inventory's, so an import leaves this sheet alone.
    Table table =
        tableNamed("Rack loads", {"Where", "Devices in it", "Drawn (kW)", "Feeds carry (kW)", "Heat to air (kW)",
                                  "Air limit (kW)", "Equipment (" + weight + ")", "Weight limit (" + weight + ")",
                                  "Units used", "Units offered", "Unknown draws"});
    const std::vector<Room>& rooms = evaluation.site.rooms;
    auto assessment = evaluation.racks.begin();
    for (const Room& room : rooms) {
        for (const Shared<Rack>& rack : room.racks) {
            const RackBudgets& budgets = (*assessment++)->budgets;
            std::vector<CellValue> row{text((rooms.size() > 1 ? room.name + " / " : "") + rack->name),
                                       thousandths(budgets.load.devices)};
            for (const Budget* budget : {&budgets.power, &budgets.air, &budgets.weight, &budgets.space}) {
                const ShownUnit unit = budget->shownIn.unit(budget->unit);
                row.insert(row.end(), {thousandths(budget->required, unit), thousandths(budget->available, unit)});
            }
            row.push_back(thousandths(budgets.load.unknownDraws));
            table.add(std::move(row));
        }
    }
    return table;
}

Table siteBudgets(const Evaluation& evaluation) {
    Table table = tableNamed("Budgets", {"Resource", "Required", "Available", "Measured in", "Result"});
    for (const Budget& budget : budgetTable(evaluation)) {
        const ShownUnit unit = budget.shownIn.unit(budget.unit);
        table.add({text(budget.label), thousandths(budget.required, unit), thousandths(budget.available, unit),
                   text(unit.name), text(budget.marginText())});
    }
    table.add({text("Verdict"), {}, {}, {}, text(labelOf(evaluation.verdict))});
    return table;
}

Table findingRows(const Evaluation& evaluation) {
    constexpr std::size_t mostNamed = 40;
    Table table = tableNamed("Findings", {"Severity", "Where", "Finding", "Required", "Available", "Measured in",
                                          "What to do", "Accepted by", "Check"});
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& finding = group.first();
        const ShownUnit unit = unitsOf(finding, evaluation.shownIn()).unit(finding.unit);
        table.add({text(labelOf(finding.severity)), text(group.where(mostNamed)), text(finding.message),
                   thousandths(finding.required, unit), thousandths(finding.available, unit), text(unit.name),
                   text(finding.action), text(finding.waiver ? finding.waiver->by : ""),
                   text(std::string(finding.rule->id))});
    }
    return table;
}

} // namespace

Table inventoryTable(const Plan& plan) {
    Table table{.name = "Inventory", .moreRows = [plan](const RowReader& read) { InventoryRows(plan, read).write(); }};
    for (const auto& [fact, unit] : columns) {
        table.columns.push_back(
            {std::string(labelOf(fact)) +
             (unit.empty() ? "" : " (" + std::string(plan.baseline.standards.shownIn.unit(unit).name) + ")")});
    }
    return withoutEmptyColumns(std::move(table), usualColumns);
}

std::vector<Table> workbookTables(const Plan& plan) {
    const Evaluation evaluation = evaluate(plan);
    return {inventoryTable(plan), rackLoads(evaluation), siteBudgets(evaluation), findingRows(evaluation)};
}

} // namespace rackwright::exports
