#include "core/document/blocks/checklist_blocks.h"

#include "core/base/calendar.h"
#include "core/base/format.h"

#include <algorithm>
#include <utility>

namespace rackwright {
namespace {

std::string dueText(const ChecklistItem& item) {
    const Result<Date> day = parseDate(item.answer.due);
    return day ? formatDate(*day) : "";
}

} // namespace

Tone toneOf(const ChecklistItem& item) {
    switch (item.status) {
    case AnswerStatus::Done: return Tone::Good;
    case AnswerStatus::Blocked: return Tone::Bad;
    default: return item.warned ? Tone::Warn : Tone::Neutral;
    }
}

std::string statusOf(const ChecklistItem& item) {
    return std::string(item.warned ? labelOf(Severity::Warning) : labelOf(item.status));
}

Banner checklistBanner(const Checklist& items) {
    const auto count = [&](AnswerStatus status) {
        return static_cast<double>(std::ranges::count(items, status, &ChecklistItem::status));
    };
    const double open = count(AnswerStatus::Open);
    const std::string score =
        formatNumber(count(AnswerStatus::Done)) + " of " +
        formatCount(static_cast<double>(items.size()) - count(AnswerStatus::NotApplicable), "item") + " confirmed";
    const auto warned = static_cast<double>(std::ranges::count(items, true, &ChecklistItem::warned));
    std::string rest = warned > 0 ? formatCount(warned, "has", "have") + " a warning." : "None is left open.";
    if (open > warned) {
        rest = formatCount(open - warned, "is", "are") + " not assessed yet." + (warned > 0 ? " " + rest : "");
    }
    if (const double blockers = count(AnswerStatus::Blocked); blockers > 0) {
        return {Tone::Bad, formatCount(blockers, "blocker") + " must be cleared before installation",
                score + ". " + rest};
    }
    return {open > 0 ? Tone::Warn : Tone::Good, score, rest};
}

std::vector<Block> checklistBlocks(const Checklist& items) {
    const auto unused = [&](std::string Answer::* field) {
        return std::ranges::all_of(items, [&](const ChecklistItem& item) { return (item.answer.*field).empty(); });
    };
    // Empty columns are kept, to be filled in by hand.
    const double owner = unused(&Answer::owner) ? 15 : 27;
    const double due = unused(&Answer::due) ? 12 : 22;
    Table table{
        {{"What must be true", 150 - owner - due}, {"Owner", owner}, {"Due", due}, {"Status", 28, Align::Right}},
        {},
        true};
    std::string area;
    for (const ChecklistItem& item : items) {
        if (item.area != std::exchange(area, item.area)) {
            table.rows.push_back(headingRow(item.area));
        }
        const bool saysSo = !item.computed || item.status == AnswerStatus::Done;
        table.rows.push_back({{formatSentence(item.text), (saysSo ? "" : "From the plan. ") + item.evidence},
                              {item.answer.owner},
                              {dueText(item)},
                              {.text = statusOf(item), .tone = toneOf(item)}});
    }
    return {checklistBanner(items), std::move(table)};
}

std::vector<Block> assignedItemBlocks(Checklist items) {
    std::erase_if(items, [](const ChecklistItem& item) {
        const bool open = item.status == AnswerStatus::Open || item.status == AnswerStatus::Blocked;
        return !open || (item.answer.owner.empty() && item.answer.due.empty());
    });
    if (items.empty()) {
        return {};
    }
    std::ranges::stable_sort(items, {}, [](const ChecklistItem& item) {
        const Result<Date> day = parseDate(item.answer.due);
        return std::pair(!day, day.value_or(Date{}));
    });
    Table table{{{"What must be true", 101}, {"Owner", 33}, {"Due", 22}, {"Status", 22, Align::Right}}, {}, true};
    for (const ChecklistItem& item : items) {
        table.rows.push_back(
            {{formatSentence(item.text)},
             {item.answer.owner},
             {dueText(item)},
             {.text = item.status == AnswerStatus::Open ? "Open" : statusOf(item), .tone = toneOf(item)}});
    }
    return {std::move(table)};
}

} // namespace rackwright
