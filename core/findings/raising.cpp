#include "core/findings/raising.h"

#include "core/base/format.h"

#include <algorithm>

namespace rackwright {
namespace {

/// Only the first, so that a name further on is never taken for a mark.
void fillIn(std::string& text, std::string_view mark, const std::string& figure) {
    if (const std::size_t at = text.find(mark); at != std::string::npos) {
        text.replace(at, mark.size(), figure);
    }
}

} // namespace

Finding raised(Subject subject, Wording wording) {
    const Rule& rule = wording.rule;
    Finding finding{.rule = &rule,
                    .severity = wording.milder ? rule.milder.value() : rule.severity,
                    .resource = rule.resource,
                    .subject = std::move(subject),
                    .message = std::move(wording.message),
                    .action = std::move(wording.action),
                    .formula = std::move(wording.formula),
                    .source = rule.source,
                    .fixes = rule.fixes,
                    .instance = std::move(wording.instance),
                    .extent = wording.extent};
    std::erase_if(finding.fixes, [&](Fix fix) { return std::ranges::count(wording.unsuited, fix) > 0; });
    return finding;
}

Finding raised(const Budget& budget, Subject subject, Wording wording) {
    fillIn(wording.message, "{0}", budget.requiredText());
    fillIn(wording.message, "{1}", budget.availableText());
    Finding finding = raised(std::move(subject), std::move(wording));
    finding.resource = budget.resource;
    finding.required = budget.required;
    finding.available = budget.available;
    finding.unit = budget.unit;
    return finding;
}

std::string lessHeadroom(std::optional<double> headroom) {
    return headroom.value_or(0) > 0 ? ", less " + formatPercent(*headroom) + " headroom" : "";
}

void append(Findings& findings, Findings more) {
    std::ranges::move(more, std::back_inserter(findings));
}

} // namespace rackwright
