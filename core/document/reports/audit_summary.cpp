#include "core/document/reports/audit_parts.h"

#include "core/document/blocks/budget_rows.h"
#include "core/document/drawings/rack_chart.h"
#include "core/model/base/format.h"
#include "core/model/base/text.h"
#include "core/planner/fit_today.h"
#include "core/planner/summary.h"

#include <algorithm>

namespace rackwright {
namespace {

std::string speedText(const FitToday& today) {
    if (today.count == 0) {
        return {};
    }
    if (!today.fullSpeed) {
        return " Whether they keep full speed with a feed lost is not assessed.";
    }
    if (today.fullSpeed == 0) {
        return " None keeps full speed with a feed lost.";
    }
    return " " + (today.fullSpeed == today.count ? "All" : formatNumber(*today.fullSpeed)) +
           " keep full speed with a feed lost.";
}

Banner verdictBanner(const Plan& plan, const Evaluation& evaluation) {
    const Headline headline = headlineOf(evaluation);
    Banner banner{toneOf(evaluation.verdict), headline.title, headline.detail};
    const std::optional<FitToday> today = fitToday(plan, evaluation);
    if (!today) {
        return banner;
    }
    const std::string share =
        formatNumber(today->count) + " of " + formatNumber(today->planned) + " " + today->type->info.model + " fit";
    const std::string binds = today->limit ? std::string(labelOf(*today->limit)) + " binds. " : "";
    if (today->limit && evaluation.verdict == Verdict::NotReady) {
        banner.title = "Not ready: " + share + " today";
        banner.detail = binds + headline.detail + speedText(*today);
    } else {
        banner.detail = share + (today->partial ? " the stated limits of" : "") + " the site as it stands" +
                        (today->limit ? ", and the rest once the planned works are done." : ".") + speedText(*today) +
                        " " + headline.detail;
    }
    return banner;
}

std::string tradeFor(const Finding& finding) {
    switch (finding.resource) {
    case Resource::Power: return "Electrical";
    case Resource::AirCooling:
    case Resource::LiquidCooling: return "Mechanical";
    case Resource::Weight: return "Structural";
    case Resource::Network:
    case Resource::Storage: return "IT";
    default: return finding.subject.workload ? "IT" : "Facilities";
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
                                  {tradeFor(finding)}});
        } else if (!finding.waiver) {
            ++more;
        }
    }
    if (table.rows.empty()) {
        return {};
    }
    std::vector<Block> blocks{Heading{"Works and checks required"}, std::move(table)};
    if (more > 0) {
        blocks.emplace_back(Paragraph{formatCount(more, "more is", "more are") + " listed under Findings.", true});
    }
    return blocks;
}

} // namespace

std::vector<Block> auditSummary(const Plan& plan, const Evaluation& evaluation, const std::vector<Block>& worksCost) {
    Table budgets = emptyBudgetTable();
    budgets.compact = true;
    for (const Budget& budget : budgetTable(evaluation)) {
        addBudgetRow(budgets, budget);
    }
    std::vector<Block> blocks{verdictBanner(plan, evaluation),
                              Heading{"Budgets at maximum draw, in the worst single failure"}, std::move(budgets)};
    append(blocks, worksBlocks(evaluation, 5));
    append(blocks, worksCost);
    if (evaluation.load.devices > 0) {
        append(blocks, {Heading{"Load by rack"}, Figure{drawLoadChart(evaluation)}});
    }
    return blocks;
}

} // namespace rackwright
