#include "core/document/blocks/budget_rows.h"

namespace rackwright {

Table emptyBudgetTable(std::string subject) {
    return {{{std::move(subject), 52},
             {"Required", 27, Align::Right},
             {"Available", 27, Align::Right},
             {"", 30},
             {"Result", 42, Align::Right}},
            {},
            true};
}

void addBudgetRow(Table& table, const Budget& budget, std::string note) {
    table.rows.push_back({{budget.label, std::move(note)},
                          {budget.requiredCell()},
                          {budget.availableCell()},
                          {.bar = TableCell::Bar{budget.share(), inkOf(budget.state())}},
                          {.text = budget.marginText(), .tone = toneOf(budget.state())}});
}

Table factsTable(const Working& facts, double labelWidth) {
    Table table{{{"", labelWidth}, {"", figureWidth - labelWidth}}, {}, true};
    for (const Step& fact : facts) {
        table.rows.push_back({{.note = fact.label}, {fact.value}});
    }
    return table;
}

Table pairedFactsTable(Working facts, double labelWidth) {
    const double valueWidth = figureWidth / 2 - labelWidth;
    Table table{{{"", labelWidth}, {"", valueWidth}, {"", labelWidth}, {"", valueWidth}}, {}, true};
    const std::size_t half = (facts.size() + 1) / 2;
    facts.resize(half * 2);
    for (std::size_t row = 0; row < half; ++row) {
        table.rows.push_back({{.note = facts[row].label},
                              {facts[row].value},
                              {.note = facts[row + half].label},
                              {facts[row + half].value}});
    }
    return table;
}

} // namespace rackwright
