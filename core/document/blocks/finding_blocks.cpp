#include "core/document/blocks/finding_blocks.h"

#include "core/model/base/format.h"
#include "core/model/base/text.h"

namespace rackwright {
namespace {

std::optional<Budget> budgetOf(const Finding& finding) {
    if (!finding.required || finding.unit.empty()) {
        return std::nullopt;
    }
    return Budget{finding.resource, {}, *finding.required, finding.available, finding.unit};
}

std::string waiverText(const Finding& finding) {
    if (finding.waiver) {
        return "Waived by " + finding.waiver->by + ": " + formatSentence(finding.waiver->reason);
    }
    return finding.reopened ? "It was waived, and has worsened since." : "";
}

TableCell figuresCell(const Finding& finding) {
    const std::optional<Budget> budget = budgetOf(finding);
    if (!budget) {
        return {};
    }
    return {budget->requiredText(),
            budget->available ? "of " + budget->availableText() + "; " + budget->marginText() : "no limit given"};
}

std::string noteOn(const Finding& finding) {
    std::string note = finding.waiver ? "" : formatSentence(finding.action);
    for (const std::string& part :
         {waiverText(finding), finding.formula.empty() ? "" : "Working: " + formatSentence(finding.formula),
          finding.source.empty() ? "" : "Source: " + formatSentence(std::string(finding.source))}) {
        note += part.empty() || note.empty() ? part : " " + part;
    }
    return note;
}

} // namespace

std::string statusOf(const Finding& finding) {
    return std::string(finding.waiver ? "Waived" : labelOf(finding.severity));
}

Tone toneOf(const Finding& finding) {
    return finding.waiver ? Tone::Neutral : toneOf(finding.severity);
}

std::string figuresOf(const Finding& finding) {
    const std::optional<Budget> budget = budgetOf(finding);
    return budget && budget->available ? budget->ratioText() : "";
}

Working workingOf(const Finding& finding) {
    Working working;
    if (const std::optional<Budget> budget = budgetOf(finding)) {
        working = {{"Required", budget->requiredText()},
                   {"Available", budget->availableText()},
                   {"Margin", budget->marginText()}};
    }
    working.insert(
        working.end(),
        {{"Formula", finding.formula}, {"Source", std::string(finding.source)}, {"Waiver", waiverText(finding)}});
    std::erase_if(working, [](const Step& step) { return step.value.empty(); });
    return working;
}

std::vector<Block> findingsBlocks(const std::vector<FindingGroup>& groups) {
    if (groups.empty()) {
        return {Paragraph{"The rules found nothing."}};
    }
    Table table{{{"#", 10},
                 {"Status", 29},
                 {"Where", 26},
                 {"Finding, and what would clear it", 90},
                 {"Required", 26, Align::Right}}};
    for (const FindingGroup& group : groups) {
        const Finding& finding = group.first();
        table.rows.push_back({{std::to_string(table.rows.size() + 1)},
                              {.text = statusOf(finding), .tone = toneOf(finding)},
                              {group.where(6)},
                              {formatSentence(finding.message), noteOn(finding)},
                              figuresCell(finding)});
    }
    return {Paragraph{"An error must be cleared before installation. A warning is a risk to accept or remove. "
                      "What is not assessed is not a pass."},
            std::move(table)};
}

} // namespace rackwright
