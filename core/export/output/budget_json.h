#pragma once

#include "core/export/output/json_values.h"
#include "core/findings/budget.h"

// Private to this folder.
namespace rackwright::json {

inline Json of(const Budget& budget) {
    return {{"name", budget.label},
            {"resource", keyOf(budget.resource)},
            {"required", figure(budget.required)},
            {"available", figure(budget.available)},
            {"unit", budget.unit},
            {"incomplete", budget.partial}};
}

inline Json of(const Finding& finding) {
    return {{"rule", finding.rule->id},
            {"severity", keyOf(finding.severity)},
            {"resource", keyOf(finding.resource)},
            {"subject", finding.subject.name},
            {"message", finding.message},
            {"action", finding.action},
            {"required", figure(finding.required)},
            {"available", figure(finding.available)},
            {"unit", textOrNull(finding.unit)},
            {"waived", finding.waiver.has_value()},
            {"margin", figure(finding.margin())},
            {"formula", textOrNull(finding.formula)},
            {"source", textOrNull(finding.source)},
            {"waiver", finding.waiver ? Json{{"by", finding.waiver->by}, {"reason", finding.waiver->reason}} : Json()}};
}

} // namespace rackwright::json
