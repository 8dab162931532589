#include "core/document/blocks/works_blocks.h"

#include "core/assess/costs/works.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/document/blocks/cost_blocks.h"
#include "core/document/blocks/wording.h"
#include "core/document/blocks/work_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rackwright {
namespace {

using Cause = cost::Need::Cause;

struct CauseWords {
    Cause cause;
    const char* label;
    const char* share;
};

constexpr std::array<CauseWords, 3> causes{{{Cause::Planned, "Planned", " is planned"},
                                            {Cause::Error, "To clear an error", " clears errors"},
                                            {Cause::Warning, "To clear a warning", " clears warnings"}}};

const char* reasonFor(const cost::Need& need) {
    return std::ranges::find(causes, need.cause, &CauseWords::cause)->label;
}

/// ", of which $400 clears errors and $900 clears warnings", where there is more than one cause.
std::string sharesOf(const cost::Bill& works) {
    std::vector<std::string> shares;
    for (const CauseWords& words : causes) {
        Money sum;
        for (const cost::BillLine& line : works.lines) {
            sum += line.need.cause == words.cause ? line.amount.value_or(Money{}) : Money{};
        }
        if (sum > Money{}) {
            shares.push_back(works.currency.exact(sum) + words.share);
        }
    }
    return shares.size() > 1 ? ", of which " + listed(shares) : "";
}

/// The few that make up most of the cost.
Table dearestOf(const cost::Bill& works) {
    constexpr std::size_t most = 3;
    Table table{{{"Main works", 104},
                 {"Quantity", 22, Align::Right},
                 {"Lead time", 24, Align::Right},
                 {"Cost", 28, Align::Right}},
                {},
                true};
    std::vector<cost::BillLine> lines = works.lines;
    std::ranges::stable_sort(lines, std::greater(), &cost::BillLine::amount);
    for (const cost::BillLine& line : std::span(lines).first(std::min(most, lines.size()))) {
        if (line.amount) {
            table.rows.push_back({{line.need.name, line.need.note},
                                  {cell::number(line.need.quantity)},
                                  {weeksText(line.need.leadWeeks)},
                                  {cell::exact(works.currency, line.amount)}});
        }
    }
    return table;
}

std::string summaryOf(const cost::Bill& works) {
    std::optional<double> longest;
    std::vector<std::string> planned;
    for (const cost::BillLine& line : works.lines) {
        longest = std::max(longest, line.need.leadWeeks);
        if (line.need.cause == Cause::Planned) {
            planned.push_back(line.need.name + " × " + formatNumber(line.need.quantity));
        }
    }
    constexpr std::size_t mostNamed = 4;
    if (planned.size() > mostNamed) {
        const std::string rest = "and " + formatNumber(static_cast<double>(planned.size() - mostNamed + 1)) + " more";
        planned.resize(mostNamed);
        planned.back() = rest;
    }
    const std::string relied =
        planned.empty()
            ? ""
            : "This verdict relies on works that are planned and not yet done: " + joined(planned, "; ") + ". ";
    if (works.total() <= Money{}) {
        return relied + "The works need a quotation.";
    }
    return relied + fmt::format("The works come to {} {} before tax{}. The longest known lead time is {}.",
                                works.unpriced() > 0 ? "at least" : "about", works.currency.exact(works.total()),
                                sharesOf(works), lowered(weeksText(longest)));
}

} // namespace

WorksAccount worksAccountOf(const Plan& plan, const Evaluation& evaluation) {
    const Works changes = facilityChanges(plan, evaluation);
    const cost::Bill works = cost::worksBillOf(changes.needs, plan.costs, cost::Terms(plan.costs));
    if (works.lines.empty()) {
        return {};
    }
    Table table = billTable(works);
    table.columns.front().title = "Reason";
    for (std::size_t index = 0; index < works.lines.size(); ++index) {
        table.rows[index].front() = {reasonFor(works.lines[index].need)};
    }
    return {{Paragraph{summaryOf(works)}, dearestOf(works)},
            {Heading{"Cost of the works required"}, std::move(table),
             Paragraph{"Estimates are planning allowances, not quotations. Surveys, studies and permits are left out.",
                       true}},
            decisionOn(works, plan.baseline, changes)};
}

std::vector<Block> unplannedWorksBlocks(const Plan& plan, const Evaluation& evaluation) {
    Table table{{{"Reason", 24}, {"Work", 134}, {"Quantity", 20, Align::Right}}, {}, true};
    for (const cost::Need& need : requiredWorks(plan, evaluation).needs) {
        table.rows.push_back({{reasonFor(need)}, {need.name, need.note}, {cell::number(need.quantity)}});
    }
    if (table.rows.empty()) {
        return {};
    }
    return {Heading{"Works to settle first"},
            Paragraph{"Open findings call for these, and the audit prices them. This option does not plan them yet, so "
                      "the rest of this pack leaves them out.",
                      true},
            std::move(table)};
}

} // namespace rackwright
