#include "core/assess/doubt_findings.h"

#include "core/findings/raising.h"

namespace rackwright {

Findings checkDoubts(const Plan& plan) {
    Findings findings;
    for (const OpenQuestion& doubt : plan.doubts) {
        findings.push_back(
            raised({doubt.source},
                   {.rule = rules::importQuestion,
                    .message = doubt.message(),
                    .action = "Import the file again and answer the question, or waive this to accept the reading",
                    .instance = doubt.id()}));
    }
    return findings;
}

} // namespace rackwright
