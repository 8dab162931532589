#include "core/assess/summary.h"
#include "core/base/format.h"
#include "core/design/fit_today.h"
#include "core/document/blocks/budget_rows.h"
#include "core/document/blocks/wording.h"
#include "core/document/drawings/rack_chart.h"
#include "core/document/drawings/room_picture.h"
#include "core/document/reports/audit_parts.h"
#include "core/findings/rules.h"

#include <algorithm>

namespace rackwright {
namespace {

Banner verdictBanner(const Plan& plan, const Evaluation& evaluation) {
    const Headline headline = headlineOf(evaluation);
    Banner banner{toneOf(evaluation.verdict), headline.title, headline.detail};
    const std::optional<FitToday> today = fitToday(plan, evaluation);
    if (!today) {
        return banner;
    }
    const std::string share =
        formatNumber(today->count) + " of " + formatNumber(today->planned) + " " + today->type->info.model + " fit";
    const std::string speed = fullSpeedSentence(today->count, today->fullSpeed);
    const std::string binds = today->limit ? std::string(labelOf(*today->limit)) + " is the limit. " : "";
    if (today->limit && evaluation.verdict == Verdict::NotReady) {
        banner.title = "Not ready: " + share + " today";
        banner.detail = binds + headline.detail + speed;
    } else {
        banner.detail = share + (today->partial ? " the stated limits of" : "") + " the site as it stands" +
                        (today->limit ? ", and the rest once the planned works are done." : ".") + speed + " " +
                        headline.detail;
    }
    return banner;
}

/// Enough power is no use to a device that loses the supplies that it needs.
void addSuppliesRow(Table& budgets, const Evaluation& evaluation) {
    for (const Rule* rule : {&rules::powerDown, &rules::powerDegraded}) {
        const auto group = std::ranges::find_if(evaluation.findings, [&](const FindingGroup& each) {
            return each.first().rule == rule && each.first().required && each.first().available;
        });
        if (group != evaluation.findings.end()) {
            const Finding& finding = group->first();
            budgets.rows.push_back(
                {{"Power supplies with a feed lost (" + group->where(1) + ")"},
                 {cell::number(*finding.required)},
                 {cell::number(*finding.available)},
                 {.bar = TableCell::Bar{1, Ink::WarnFill}},
                 {.text = finding.rule == &rules::powerDown ? "Stops" : "Runs slowed", .tone = Tone::Warn}});
            return;
        }
    }
}

std::vector<Block> worksBlocks(const Evaluation& evaluation, std::size_t most) {
    Table table{{{"#", 7}, {"Action", 115}, {"For", 34}, {"Owner", 22}}, {}, true};
    double more = 0;
    for (const FindingGroup& group : evaluation.findings) {
        const Finding& finding = group.first();
        if (!finding.waiver && table.rows.size() < most) {
            table.rows.push_back({{std::to_string(table.rows.size() + 1)},
                                  {formatSentence(finding.action)},
                                  {group.where(1)},
                                  {std::string(labelOf(finding.rule->trade))}});
        } else if (!finding.waiver) {
            ++more;
        }
    }
    if (table.rows.empty()) {
        return {};
    }
    std::vector<Block> blocks{Heading{"Works and checks required"}, std::move(table)};
    if (more > 0) {
        blocks.emplace_back(Paragraph{
            formatCount(more, "more is", "more are") + " listed under Missing data and under Findings.", true});
    }
    return blocks;
}

} // namespace

std::vector<Block> auditSummary(const Plan& plan, const Evaluation& evaluation, const WorksAccount& works) {
    Table budgets = emptyBudgetTable();
    std::vector<Budget> limits = budgetTable(evaluation);
    std::ranges::stable_sort(limits, std::greater(), [](const Budget& budget) {
        return std::tuple(budget.state() == BudgetState::Over, budget.state() != BudgetState::NotAssessed,
                          budget.share());
    });
    for (const Budget& budget : limits) {
        addBudgetRow(budgets, budget);
    }
    addSuppliesRow(budgets, evaluation);
    Banner verdict = verdictBanner(plan, evaluation);
    if (!works.decision.empty()) {
        verdict = {verdict.tone, works.decision, formatSentence(verdict.title) + " " + verdict.detail};
    }
    std::vector<Block> blocks{verdict,
                              Heading{"The tightest limits first, at maximum draw and in the worst single failure"},
                              std::move(budgets)};
    append(blocks, worksBlocks(evaluation, 5));
    append(blocks, works.summary);

    if (evaluation.load.devices > 0) {
        append(blocks, {Heading{"Load by rack"}, Figure{drawLoadChart(evaluation), 0.6}});
    }
    append(blocks, roomPictures(evaluation.site, evaluation.racks.size() > 1 ? 1 : 0, 105));
    return blocks;
}

} // namespace rackwright
