#include "core/assess/doubt_findings.h"

#include "core/facility/rules/raising.h"

namespace rackwright {

Findings checkDoubts(const Plan& plan) {
    Findings findings;
    for (const OpenQuestion& doubt : plan.doubts) {
        findings.push_back(
            raised(Severity::NotAssessed, Resource::Other, {doubt.source},
                   {std::string_view("import.question"), doubt.message(),
                    "Import the file again and answer the question, or waive this to accept the reading"}));
    }
    return findings;
}

} // namespace rackwright
