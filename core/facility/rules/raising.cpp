#include "core/facility/rules/raising.h"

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

Subject subjectOf(const Room& room) {
    return {.name = room.name, .room = room.id};
}

Subject subjectOf(const Rack& rack) {
    return {.name = rack.name, .rack = rack.id};
}

Subject subjectOf(const Device& device, const Rack& rack) {
    return {.name = device.name, .rack = rack.id, .device = device.id};
}

Subject subjectOf(const Plant& unit) {
    return {.name = unit.name, .plant = unit.id};
}

Finding raised(Severity severity, Resource resource, Subject subject, Wording wording) {
    return {.rule = std::string(wording.rule),
            .severity = severity,
            .resource = resource,
            .subject = std::move(subject),
            .message = std::move(wording.message),
            .action = std::move(wording.action),
            .formula = std::move(wording.formula),
            .source = wording.source,
            .fixes = std::move(wording.fixes)};
}

Finding raised(Severity severity, const Budget& budget, Subject subject, Wording wording) {
    fillIn(wording.message, "{0}", budget.requiredText());
    fillIn(wording.message, "{1}", budget.availableText());
    Finding finding = raised(severity, budget.resource, std::move(subject), std::move(wording));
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
