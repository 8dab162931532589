#include "core/export/files/bill_workbook.h"

#include "core/document/blocks/cost_blocks.h"
#include "core/export/files/grid.h"

namespace rackwright {
namespace {

using exports::Grid;
using exports::number;
using exports::text;

Grid linesOf(const cost::Bill& bill) {
    const std::string in = " (" + bill.currency.code + ")";
    Grid grid{"Bill of materials",
              {"Category", "Id", "Item", "Quantity", "List price" + in, "Discount", "Unit price" + in, "Amount" + in,
               "Price basis", "Lead time (weeks)", "Note"}};
    for (const cost::BillLine& line : bill.lines) {
        const cost::Need& need = line.need;
        grid.rows.push_back({text(labelOf(need.category)), text(need.id), text(need.name),
                             static_cast<double>(need.quantity), number(line.listPrice, inWholeUnits),
                             line.discount > 0 ? exports::Value(line.discount) : exports::Value(),
                             number(line.unitPrice, inWholeUnits), number(line.amount, inWholeUnits),
                             text(basisText(line)), number(need.leadWeeks), text(need.note)});
    }
    std::vector<exports::Value>& total = grid.rows.emplace_back(grid.headings.size());
    total[2] = text(bill.unpriced() > 0 ? "Total, incomplete" : "Total");
    total[7] = inWholeUnits(bill.total());
    return grid;
}

Grid summaryOf(const cost::Bill& bill, const Plan& plan) {
    const Option* option = activeOptionOf(plan);
    Grid grid{"Summary", {"Project", plan.project.name}};
    for (const auto& [label, value] : {std::pair("Client", plan.project.client),
                                       {"Prepared by", plan.project.preparedBy},
                                       {"Revision", plan.project.revision},
                                       {"Option", option != nullptr ? option->name : "As it stands"}}) {
        if (!value.empty()) {
            grid.rows.push_back({text(label), text(value)});
        }
    }
    for (const Named<cost::Category>& category : namesOf<cost::Category>) {
        if (const Money amount = bill.totalOf(category.value); amount > Money{}) {
            grid.rows.push_back({text(category.label), inWholeUnits(amount)});
        }
    }
    grid.rows.push_back({text(bill.unpriced() > 0 ? "Total, incomplete" : "Total"), inWholeUnits(bill.total())});
    grid.rows.push_back({text("Note"), text(billNote(bill).text)});
    return grid;
}

} // namespace

Result<void> writeBillWorkbook(const cost::Bill& bill, const Plan& plan, const QString& path) {
    return exports::writeXlsx({linesOf(bill), summaryOf(bill, plan)}, path);
}

} // namespace rackwright
