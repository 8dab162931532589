#include "core/document/blocks/finding_blocks.h"

#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/document/blocks/wording.h"

namespace rackwright {
namespace {

std::optional<Budget> budgetOf(const Finding& finding, Units units) {
    if (!finding.required || finding.unit.empty()) {
        return std::nullopt;
    }
    return Budget{finding.resource, {},    *finding.required,      finding.available,
                  finding.unit,     false, unitsOf(finding, units)};
}

std::string waiverText(const Finding& finding) {
    if (finding.waiver) {
        return "Waived by " + finding.waiver->by + ": " + formatSentence(finding.waiver->reason);
    }
    return finding.reopened ? "It was waived, and has worsened since." : "";
}

TableCell figuresCell(const Finding& finding, Units units) {
    const std::optional<Budget> budget = budgetOf(finding, units);
    if (!budget) {
        return {};
    }
    if (!budget->available) {
        return {budget->requiredCell(), "no limit given"};
    }
    // "1 supplies short" is no English, and the finding says it better.
    return {budget->requiredCell(), finding.unit == "supplies"
                                        ? formatNumber(*budget->available) + " left"
                                        : "against " + budget->availableText() + ": " + budget->marginText()};
}

std::string noteOn(const Finding& finding, Units units) {
    std::string note = finding.waiver ? "" : formatSentence(finding.action);
    for (const std::string& part :
         {waiverText(finding),
          finding.formula.empty() ? "" : "Working: " + formatSentence(inShownUnits(units, finding.formula)),
          finding.source.empty() ? "" : "Source: " + formatSentence(std::string(finding.source))}) {
        note += part.empty() || note.empty() ? part : " " + part;
    }
    return note;
}

std::string titleOfStatus(const Finding& finding) {
    if (finding.waiver) {
        return "Waived";
    }
    switch (finding.severity) {
    case Severity::Error: return withSign(Tone::Bad, "Errors, which must be cleared before installation");
    case Severity::Warning: return withSign(Tone::Warn, "Warnings, which are risks to remove or to accept");
    default: return withSign(Tone::Neutral, "Checks that could not be assessed");
    }
}

} // namespace

std::string statusOf(const Finding& finding) {
    return std::string(finding.waiver ? "Waived" : labelOf(finding.severity));
}

Tone toneOf(const Finding& finding) {
    return finding.waiver ? Tone::Neutral : toneOf(finding.severity);
}

std::string titleOf(Fix fix, const FindingGroup& group) {
    const std::string where = group.where(1);
    switch (fix) {
    case Fix::AddFeeds: return "Add feeds for " + where;
    case Fix::LargerCircuits: return "Use larger circuits for " + where;
    case Fix::RebalanceCords: return "Rebalance the cords of " + where;
    case Fix::MoveDevice: return group.first().subject.device ? "Move " + where : "Move equipment out of " + where;
    case Fix::PlaceUnracked: return "Find a rack for " + where;
    case Fix::AddModule: return "Add modules to " + where;
    case Fix::AddCooler: return "Add a cooler for " + where;
    case Fix::AddCdu: break;
    }
    return "Add a CDU for " + where;
}

std::string figuresOf(const Finding& finding, Units units) {
    const std::optional<Budget> budget = budgetOf(finding, units);
    return budget && budget->available ? budget->ratioText() : "";
}

Working workingOf(const Finding& finding, Units units) {
    Working working;
    if (const std::optional<Budget> budget = budgetOf(finding, units)) {
        working = {{"Required", budget->requiredText()},
                   {"Available", budget->availableText()},
                   {"Margin", budget->marginText()}};
    }
    working.insert(working.end(), {{"Formula", inShownUnits(units, finding.formula)},
                                   {"Source", std::string(finding.source)},
                                   {"Waiver", waiverText(finding)}});
    std::erase_if(working, [](const Step& step) { return step.value.empty(); });
    return working;
}

std::vector<Block> findingsBlocks(const Evaluation& evaluation) {
    std::vector<FindingGroup> groups = evaluation.findings;
    std::erase_if(groups, [](const FindingGroup& group) { return lacksFigure(group.first()); });
    const Units units = evaluation.shownIn();
    if (groups.empty()) {
        return {Paragraph{evaluation.findings.empty() ? "The checks found nothing."
                                                      : "Apart from the missing data, the checks found nothing."}};
    }
    Table table{
        {{"#", 9}, {"Where, and who", 27}, {"Finding, and what would clear it", 116}, {"Required", 26, Align::Right}},
        {},
        true};
    std::string status;
    int number = 0;
    for (const FindingGroup& group : groups) {
        const Finding& finding = group.first();
        if (const std::string title = titleOfStatus(finding); title != std::exchange(status, title)) {
            table.rows.push_back(headingRow(title));
        }
        table.rows.push_back({{std::to_string(++number)},
                              {group.where(6), finding.waiver ? std::string(labelOf(finding.severity))
                                                              : std::string(labelOf(finding.rule->trade))},
                              {formatSentence(finding.message), noteOn(finding, units)},
                              figuresCell(finding, units)});
    }
    return {std::move(table)};
}

} // namespace rackwright
