#include "core/facility/rules/code_rules.h"

#include "core/base/format.h"
#include "core/facility/power/circuit.h"

namespace rackwright {

Findings checkCode(const Circuit& circuit, StatedCode code, const Subject& subject) {

    const NorthAmerican region = isNorthAmerican(circuit);
    const std::string derated = formatCurrent(continuousCurrent(circuit, ElectricalCode::Nec));
    if (!code && region != NorthAmerican::No) {
        return {
            raised(subject, {rules::powerCodeAssumed,
                             "No electrical code is stated, so the NEC is assumed for " + circuitText(circuit) +
                                 ", which may then carry " + derated,
                             "State the site's electrical code", "80% of the breaker's rating for a continuous load"})};
    }
    if (code == ElectricalCode::Iec && region == NorthAmerican::Surely) {
        return {
            raised(subject,
                   {rules::powerCode,
                    "The plan lets " + circuitText(circuit) +
                        " carry its whole rating, but that is a North American circuit, where the limit is " + derated,
                    "Set the site's code to NEC, or confirm that the breakers are rated for 100%",
                    "80% of the breaker's rating for a continuous load"})};
    }
    return {};
}

} // namespace rackwright
