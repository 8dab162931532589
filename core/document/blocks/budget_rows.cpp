#include "core/document/blocks/budget_rows.h"

#include <algorithm>

namespace rackwright {

Table emptyBudgetTable(std::string subject) {
    return {{{std::move(subject), 52},
             {"Required", 27, Align::Right},
             {"Available", 27, Align::Right},
             {"", 30},
             {"Result", 42, Align::Right}}};
}

void addBudgetRow(Table& table, const Budget& budget, std::string note) {
    table.rows.push_back({{budget.label, std::move(note)},
                          {budget.requiredText()},
                          {budget.availableText()},
                          {.bar = TableCell::Bar{budget.share(), inkOf(budget.state())}},
                          {.text = budget.marginText(), .tone = toneOf(budget.state())}});
}

Table factsTable(const Working& facts) {
    Table table{{{"", 48}, {"", 130}}, {}, true};
    for (const Step& fact : facts) {
        table.rows.push_back({{.note = fact.label}, {fact.value}});
    }
    return table;
}

void addChapter(Document& document, std::string title, std::vector<Block> blocks) {
    if (blocks.empty()) {
        return;
    }
    if (const auto* first = std::get_if<Heading>(&blocks.front()); first != nullptr && first->text == title) {
        blocks.erase(blocks.begin());
    }
    document.add(Heading{std::move(title), Heading::Level::Chapter});
    append(document.blocks, std::move(blocks));
}

void append(std::vector<Block>& blocks, std::vector<Block> more) {
    std::ranges::move(more, std::back_inserter(blocks));
}

} // namespace rackwright
