#include "core/facility/rules/code_rules.h"

#include "core/base/format.h"
#include "core/facility/power/circuit.h"

namespace rackwright {

Findings checkCode(const Circuit& circuit, StatedCode code, const Subject& subject) {
    constexpr std::string_view source = "NFPA 70, 210.20(A) and 215.3";
    const NorthAmerican region = isNorthAmerican(circuit);
    const std::string derated = formatCurrent(continuousCurrent(circuit, ElectricalCode::Nec));
    if (!code && region != NorthAmerican::No) {
        return {
            raised(Severity::NotAssessed, Resource::Power, subject,
                   {"power.code-assumed",
                    "No electrical code is stated, so the NEC is assumed for " + circuitText(circuit) +
                        ", which may then carry " + derated,
                    "State the site's electrical code", "80% of the breaker's rating for a continuous load", source})};
    }
    if (code == ElectricalCode::Iec && region == NorthAmerican::Surely) {
        return {
            raised(Severity::Warning, Resource::Power, subject,
                   {"power.code",
                    "The plan lets " + circuitText(circuit) +
                        " carry its whole rating, but that is a North American circuit, where the limit is " + derated,
                    "Set the site's code to NEC, or confirm that the breakers are rated for 100%",
                    "80% of the breaker's rating for a continuous load", source})};
    }
    return {};
}

} // namespace rackwright
