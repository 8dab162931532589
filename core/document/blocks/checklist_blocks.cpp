#include "core/document/blocks/checklist_blocks.h"

#include "core/cost/calendar.h"
#include "core/model/base/format.h"

#include <algorithm>

namespace rackwright {

Tone toneOf(AnswerStatus status) {
    return status == AnswerStatus::Done ? Tone::Good : (status == AnswerStatus::Blocked ? Tone::Bad : Tone::Neutral);
}

Banner checklistBanner(const Checklist& items) {
    const auto count = [&](AnswerStatus status) {
        return static_cast<double>(std::ranges::count(items, status, &ChecklistItem::status));
    };
    const double open = count(AnswerStatus::Open);
    const std::string score =
        formatNumber(count(AnswerStatus::Done)) + " of " +
        formatCount(static_cast<double>(items.size()) - count(AnswerStatus::NotApplicable), "item") + " confirmed";
    const std::string rest =
        open > 0 ? formatCount(open, "is", "are") + " not assessed, which is never a pass." : "None is left open.";
    if (const double blockers = count(AnswerStatus::Blocked); blockers > 0) {
        return {Tone::Bad, formatCount(blockers, "blocker") + ", and one outweighs any score", score + ". " + rest};
    }
    return {open > 0 ? Tone::Warn : Tone::Good, score, rest};
}

std::vector<Block> checklistBlocks(const Checklist& items) {
    std::vector<Block> blocks{checklistBanner(items)};
    std::string area;
    for (const ChecklistItem& item : items) {
        if (item.area != std::exchange(area, item.area)) {
            blocks.emplace_back(
                Table{{{item.area, 100}, {"Owner", 25}, {"Due", 22}, {"Status", 33, Align::Right}}, {}, true});
        }
        const Result<cost::Date> due = cost::parseDate(item.answer.due);
        std::get<Table>(blocks.back())
            .rows.push_back({{formatSentence(item.text), (item.computed ? "From the plan. " : "") + item.evidence},
                             {item.answer.owner},
                             {due ? cost::formatDate(*due) : ""},
                             {.text = std::string(labelOf(item.status)), .tone = toneOf(item.status)}});
    }
    return blocks;
}

} // namespace rackwright
