#pragma once

#include "core/plan/limits.h"

#include <array>

namespace rackwright {

enum class Outlet { C13, C19 };

/// What one circuit offers through its rack PDU, or bare where none is named.
struct CircuitLimits {
    /// On each line, continuously.
    Current line;
    /// Branch b is on leg b modulo the phases. With no breakers known, each leg is one branch.
    int branches = 1;
    std::optional<Current> branch;
    /// In all, by Outlet.
    std::optional<std::array<int, 2>> outlets;
    /// Its maker gives its breakers, or says that it has none.
    bool breakersKnown = false;
    bool northAmerican = false;

    Current ratingOf(Outlet outlet) const;
    int outletsOn(int index, Outlet outlet) const;
};

/// A PDU that does not suit the circuit is left out.
CircuitLimits circuitLimitsOf(const Circuit& circuit, const OptionalType& pdu, StatedCode code);

/// Whether the PDU's plug suits the circuit in phases, volts and amps.
bool suits(const Equipment& pdu, const Circuit& circuit);

/// The IEC 60309 connectors of 60 and 63 A are alike, as are those of 30 and 32 A, and of 16 and 20 A.
bool sameConnector(Current one, Current other);

/// The circuit that a PDU plugs into, if the catalog says.
std::optional<Circuit> circuitOf(const Equipment& pdu);

/// The outlet that a single-phase supply's cord takes; none if its inlet is not known.
std::optional<Outlet> outletFor(const Supplies& supplies);

/// The rating in an inlet such as "IEC 60309 60 A".
std::optional<Current> connectorRating(const Supplies& supplies);

} // namespace rackwright
