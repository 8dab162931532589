#pragma once

#include "core/plan/fields/field_of.h"
#include "core/plan/project.h"
#include "core/plan/site.h"

#include <string>

namespace rackwright {

/// Whether a circuit is one that North America uses: only it, or others too.
enum class NorthAmerican { No, Perhaps, Surely };
NorthAmerican isNorthAmerican(const Circuit& circuit);

/// The stated code; or else the NEC for any circuit that may be North American, since it allows less.
ElectricalCode codeFor(const Circuit& circuit, StatedCode stated);

/// The current that one line may carry continuously: 80% of the rating under NEC, and all of it under IEC.
Current continuousCurrent(const Circuit& circuit, StatedCode code);

/// What one circuit may carry continuously. Three-phase voltage is line to line.
ApparentPower continuousCapacity(const Circuit& circuit, StatedCode code);

/// What a rack's feeds carry with one source lost, or all of it where there is only one source.
/// A PDU may hold them below what the circuits would.
Power usablePower(const Feeds& feeds, const Standards& standards, const OptionalType& pdu = {});

/// Supplies are wired between two lines where one line to neutral would give them too little voltage.
bool isDelta(const Circuit& circuit);

/// The voltage across one single-phase supply.
Voltage supplyVoltage(const Circuit& circuit);

/// A delta line feeds two legs, whose currents are 60 degrees apart.
Current deltaLine(Current oneLeg, Current otherLeg);

/// Of three wye lines, without harmonics.
Current neutralOf(const std::vector<Current>& lines);

/// The largest departure of a line from their mean, over that mean.
double imbalanceOf(const std::vector<Current>& lines);

/// The rack circuits that are usual in a region; with none, in Europe and North America.
std::vector<Circuit> commonCircuits(std::optional<Region> region = {});

/// A rack's circuit, as a choice among those and `own`. Racks that had no feeds get an A and a B.
FieldOf<RackLimits> circuitField(std::optional<Region> region, const std::optional<Feeds>& own = {});

/// "400 V · 32 A · 3-phase"
std::string circuitText(const Circuit& circuit);

/// "A + B", or "A + B, 4 circuits each".
std::string sourcesText(const Feeds& feeds);

/// The formula behind usablePower, with the figures put in.
std::string usablePowerWorking(const Feeds& feeds, const Standards& standards, const OptionalType& pdu = {});

} // namespace rackwright
